"""A multigrid preconditioner, for graphs that would fill in if they were factored.

Iteration alone is slow to carry a response across a graph, or out of a tight clump of points. Both
take only a few steps on a coarser graph, whose nodes are such clumps.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from .linear import FEW_ROWS, scaled_laplacian
from .merging import merge_nodes

#: The share of a Jacobi step that is taken. A whole one would not damp the fastest modes.
_DAMPING = 0.7


@dataclass(frozen=True)
class _Level:
    """A normalised Laplacian, and the orthonormal columns that span the next level."""

    Q: sparse.csr_array
    diagonal: np.ndarray
    expansion: sparse.csr_array
    restriction: sparse.csc_array


class Multigrid:
    """Ever coarser copies of the normalised Laplacian of W, down to one node for each component.

    The copies do not depend on the shift s of Q + sI, so they serve every γ, τ and P.
    """

    def __init__(self, W: sparse.csr_array, degrees: np.ndarray) -> None:
        self._levels: list[_Level] = []
        volumes = degrees
        while (ties := W @ np.ones(len(volumes))).any():
            diagonal = ties / volumes
            Q = scaled_laplacian(W, volumes**-0.5, diagonal)
            merged, W = merge_nodes(W, volumes, ties > 0)
            totals = np.bincount(merged, volumes)
            starts = np.arange(len(merged) + 1, dtype=np.int32)
            expansion = sparse.csr_array((np.sqrt(volumes / totals[merged]), merged, starts))
            self._levels.append(_Level(Q, diagonal, expansion, expansion.T))
            volumes = totals

    def __call__(self, rows: np.ndarray, shifts: np.ndarray) -> np.ndarray:
        """Return roughly (Q + sI)⁻¹b for each row b and its shift s. The map is symmetric."""
        if len(rows) <= FEW_ROWS:
            return np.array([self._cycle(*each, 0) for each in zip(rows, shifts, strict=True)])
        return self._cycle(rows.T.copy(), shifts, 0).T.copy()

    def _cycle(self, b: np.ndarray, shift: np.ndarray, depth: int) -> np.ndarray:
        """Smooth, correct on the next level, and smooth again. ``b`` is a vector or columns."""
        if depth == len(self._levels):
            return b / shift
        level = self._levels[depth]
        step = _DAMPING / np.add.outer(level.diagonal, shift)
        x = step * b
        coarse = level.restriction @ (b - level.Q @ x - shift * x)
        x += level.expansion @ self._cycle(coarse, shift, depth + 1)
        x += step * (b - level.Q @ x - shift * x)
        return x

"""Conjugate gradients with a multilevel preconditioner, where factoring costs too much.

Iteration alone is slow to carry a response across a graph, or out of a tight clump of points. Both
take only a few steps on a coarser graph, whose nodes are such clumps.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..core.memo import Report
from .conjugate_gradients import Iteration, conjugate_gradients
from .factorisation import Factor, scaled_laplacian
from .merging import merge_nodes

#: A level leaves out this share of what the finer one has done. All of it could leave nothing.
_OVERLAP = 0.9
#: Keeps the coarsest graph definite in spite of rounding.
_LEAST_SHIFT = 1e-13
#: Single precision is quicker, and enough for a tolerance and a diagonal of at least this size.
_SINGLE = 1e-4


@dataclass(frozen=True)
class _Level:
    """The diagonal of a level's Laplacian, and the orthonormal vectors that span the next level."""

    diagonal: np.ndarray
    expansion: sparse.csr_array
    restriction: sparse.csr_array

    def average(self, values: np.ndarray) -> np.ndarray:
        """Return what a diagonal matrix becomes on the next level."""
        return np.bincount(self.expansion.indices, self.expansion.data**2 * values)


class Multigrid:
    """Coarser copies of the graph W, whose normalised Laplacian is Q, to ``coarsest`` nodes.

    The copies depend on the graph alone, so they serve every label, γ, τ and P. In many dimensions
    a coarse copy has nearly as many edges as the graph, so the preconditioner multiplies by none of
    them: it adds up one Jacobi step from each level, and an exact solve from the last.
    """

    def __init__(
        self, W: sparse.csr_array, degrees: np.ndarray, Q: sparse.csr_array, coarsest: int
    ) -> None:
        steps, volumes = [], degrees
        while np.count_nonzero(ties := W @ np.ones(len(volumes))) > coarsest:
            merged, W = merge_nodes(W, volumes, ties > 0)
            totals = np.bincount(merged, volumes)
            steps.append((ties / volumes, np.sqrt(volumes / totals[merged]), merged))
            volumes = totals
        self._coarsest = scaled_laplacian(W, volumes**-0.5, ties / volumes)
        # With the nodes of each clump side by side, products with Q stay in the processor's cache.
        places: np.ndarray = np.arange(len(volumes), dtype=np.int32)
        order = places
        self._levels: list[_Level] = []
        for diagonal, shares, merged in reversed(steps):
            parents = places[merged]
            order, starts = np.argsort(parents, kind="stable"), np.arange(len(merged) + 1)
            expansion = sparse.csr_array((shares[order], parents[order], starts.astype(np.int32)))
            self._levels.insert(0, _Level(diagonal[order], expansion, expansion.T.tocsr()))
            places = np.empty(len(order), dtype=np.int32)
            places[order] = starts[:-1]
        self._order, self._places, rows = order, places, Q[order]
        self._Q = sparse.csr_array((rows.data, places[rows.indices], rows.indptr), Q.shape)

    def iteration(self, diagonal: np.ndarray, tolerance: float) -> Iteration:
        """Return what solves with Q + ``diagonal``: a column, or a row of similar shifts."""
        diagonal = diagonal[self._order] if len(diagonal) > 1 else diagonal
        Q = self._single if min(tolerance, diagonal.min()) >= _SINGLE else self._Q
        added = np.broadcast_to(diagonal.mean(axis=1), len(self._order))
        precondition = self.preconditioner(added, Q.dtype)

        def solve(B: np.ndarray, tolerance: float, report: Report) -> np.ndarray:
            B = np.ascontiguousarray(B).take(self._order, axis=0)
            X = conjugate_gradients(Q, diagonal, B, tolerance, report, precondition)
            return X.take(self._places, axis=0)

        return solve

    @cached_property
    def _single(self) -> sparse.csr_array:
        Q = self._Q
        return sparse.csr_array((Q.data.astype(np.float32), Q.indices, Q.indptr), Q.shape)

    def preconditioner(
        self, added: np.ndarray, dtype: Any = float
    ) -> Callable[[np.ndarray], np.ndarray]:
        """Return a positive definite map near (Q + diag(added))⁻¹, in this object's node order."""
        steps, done = [], np.zeros(len(added))
        for level in self._levels:
            diagonal = level.diagonal + added
            matrices = sparse.diags_array(1 / diagonal - done), level.expansion, level.restriction
            steps.append([matrix.tocsr().astype(dtype, copy=False) for matrix in matrices])
            added, done = level.average(added), _OVERLAP / level.average(diagonal)
        factor = Factor(self._coarsest, np.maximum(added, _LEAST_SHIFT))

        def apply(residual: np.ndarray, depth: int = 0) -> np.ndarray:
            if depth == len(steps):
                return (factor(residual.T.astype(float)).T - done[:, None] * residual).astype(dtype)
            weights, expansion, restriction = steps[depth]
            guess = expansion @ apply(restriction @ residual, depth + 1)
            guess += weights @ residual
            return guess

        return apply

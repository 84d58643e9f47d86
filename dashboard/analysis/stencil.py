"""The points from which each cell of a grid takes its value."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...solver.graphs.interpolation import nearest_weights
from ...solver.graphs.last_search import within_reach
from ...solver.graphs.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Stencil:
    """The weights of the graph methods' ``predict``, kept so that an edit redoes few of them.

    Attributes
    ----------
    points : ndarray of shape (n, 2)
    rows, weights : ndarray of shape (cells, k)
    reach : ndarray of shape (cells,)
        No point farther away than this has a bearing on the cell.
    """

    points: NDArray[np.float64]
    rows: NDArray[np.intp]
    weights: NDArray[np.float64]
    reach: NDArray[np.float64]

    def spread(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """Interpolate values of shape (n, c) from the points to the cells."""
        starts = np.arange(0, self.rows.size + 1, self.rows.shape[1])
        parts = self.weights.ravel(), self.rows.ravel(), starts
        return sparse.csr_array(parts, shape=(len(self.rows), len(self.points))) @ values


def stencil_of(
    points: NDArray[np.float64],
    plane: Workspace,
    cells: NDArray[np.float64],
    earlier: Stencil | None = None,
) -> Stencil:
    """Return the stencil of the points, whose workspace is ``plane``.

    ``earlier``, of the same cells, spares those that no change reaches.
    """
    redone = _reached(earlier, points, cells) if earlier else np.ones(len(cells), dtype=bool)
    if earlier and not redone.any():
        return replace(earlier, points=points)
    rows, weights, reach = nearest_weights(plane.neighbors(), cells[redone], lambda _: None)
    if earlier is None or redone.all():
        return Stencil(points, plane.order[rows], np.ascontiguousarray(weights), reach)
    stencil = Stencil(points, earlier.rows.copy(), earlier.weights.copy(), earlier.reach.copy())
    stencil.rows[redone], stencil.weights[redone] = plane.order[rows], weights
    stencil.reach[redone] = reach
    return stencil


def _reached(
    earlier: Stencil, points: NDArray[np.float64], cells: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Return the cells within reach of the box round every row that is not as it was."""
    old, shared = earlier.points, min(len(earlier.points), len(points))
    moved = np.flatnonzero(old[:shared] != points[:shared]) // 2
    changed = np.concatenate([old[moved], points[moved], old[shared:], points[shared:]])
    return within_reach(cells, earlier.reach, changed)

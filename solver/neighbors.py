"""Exact nearest neighbours among the distinct rows."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.preprocessing import normalize

from .checks import check_choice
from .exhaustive import ExhaustiveSearch
from .memo import Report
from .ordering import canonical_order, first_of_each, to_caller_order

#: Above this many dimensions, comparing all pairs beats a tree.
_TREE_DIMENSIONS = 10


class NeighborIndex:
    """The distinct rows of ``X`` under a metric, ready to be searched.

    Cosine distance is measured as the chord between unit vectors, which ranks alike.

    Attributes
    ----------
    points : ndarray or CSR array of shape (m, d)
        The distinct rows, in multiples of ``unit``.
    unit : float
        A power of two that brings the rows near 1, so that no square overflows or underflows.
    rows : ndarray of shape (m,)
        The first row of ``X`` at each point, ascending.
    groups : ndarray of shape (n,)
        The point of each row of ``X``.
    """

    def __init__(self, X: Any, groups: np.ndarray, metric: str) -> None:
        check_choice("metric", metric, ("euclidean", "cosine"))
        self.metric = metric
        self.unit = 1.0 if metric == "cosine" else 2.0 ** (np.frexp(abs(X).max())[1] - 1)
        X = self.embed(X)
        self.rows, self.groups = first_of_each(groups), groups
        if metric == "cosine":
            order, merged = canonical_order(X)
            firsts = np.minimum.reduceat(order, first_of_each(merged))
            self.rows, self.groups = np.unique(
                to_caller_order(firsts[merged], order), return_inverse=True
            )
        self.points = X[self.rows]
        low = not sparse.issparse(X) and X.shape[1] <= _TREE_DIMENSIONS
        self._tree = (
            KDTree(self.points, 16, compact_nodes=False, balanced_tree=False) if low else None
        )

    def embed(self, X: Any) -> Any:
        """Return rows in the coordinates of ``points``."""
        if self.metric == "euclidean":
            return X / self.unit
        X = normalize(normalize(X, norm="max"))
        # Rounded, so that multiples of one row become one point.
        values = X.data if sparse.issparse(X) else X
        values.round(13, out=values)
        return X

    def among_points(self, k: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Return the distances to each point's ``k`` nearest others, and their indices."""
        distances, indices = self._search(self.points, k + 1, report)
        # A point is first among its own neighbours, unless another is too close to tell apart.
        for row in np.flatnonzero(indices[:, 0] != np.arange(len(indices))):
            indices[row, indices[row] == row] = indices[row, 0]
        return distances[:, 1:].copy(), indices[:, 1:].copy()

    def nearest(self, X: Any, k: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Return the distances from new rows to their ``k`` nearest points, and their indices."""
        return self._search(self._like_points(self.embed(X)), k, report)

    def _like_points(self, X: Any) -> Any:
        if sparse.issparse(self.points):
            return sparse.csr_array(X)
        return np.clip(X.toarray() if sparse.issparse(X) else X, -1e100, 1e100)

    def _search(self, X: Any, k: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
        m = X.shape[0]
        distances, indices = np.empty((m, k)), np.empty((m, k), dtype=np.int32)
        search = self._tree_search if self._tree else ExhaustiveSearch(self.points)
        step = 2**17 if self._tree else int(np.clip(2**33 // np.prod(self.points.shape), 256, 2048))
        for start in range(0, m, step):
            report(f"Finding neighbours: {start / m:.0%}")
            chunk = slice(start, start + step)
            distances[chunk], indices[chunk] = search(X[chunk], k)
        return distances, indices

    def _tree_search(self, X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        assert self._tree is not None
        distances, indices = self._tree.query(X, k, workers=-1 if len(X) > 4000 else 1)
        return distances.reshape(-1, k), indices.reshape(-1, k)

"""Nearest neighbours among the distinct rows, and the choice of how to search for them."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import count
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.spatial import KDTree
from sklearn.preprocessing import normalize

from ..core.checks import check_choice
from ..core.memo import Report
from ..core.row_order import canonical_order, first_of_each, to_caller_order
from ..core.threads import even_runs, in_parallel
from .cell_search import CELL_SIZE, MAX_QUERIES, CellSearch
from .denoising import fit_denoiser
from .distances import is_low_dimensional
from .exhaustive_search import ExhaustiveSearch
from .last_search import LastSearch

#: Up to this many points, comparing all pairs is as quick as searching cells.
_FEW_POINTS = 20_000
#: Fewer rows are not worth a thread of their own.
_LEAST_PIECE = 3000

Search = Callable[[Any, int], tuple[np.ndarray, np.ndarray]]


class NeighborIndex:
    """The distinct rows of ``X`` under a metric, ready to be searched.

    Cosine distance is measured as the chord between unit vectors, which ranks alike. Unless
    ``exact``, many dense points in many dimensions are searched approximately. If ``denoise``,
    rows of many features are searched along the principal axes that stand out from the noise. In
    few dimensions, the ``last`` search spares the points whose surroundings are as they were.

    Attributes
    ----------
    given, points : ndarray or CSR array of shape (m, d)
        The distinct rows, in multiples of ``unit``; and as they are searched.
    unit : float
        A power of two that brings the rows near 1, so that no square overflows or underflows.
    rows : ndarray of shape (m,)
        The first row of ``X`` at each point, ascending.
    groups : ndarray of shape (n,)
        The point of each row of ``X``.
    """

    def __init__(
        self,
        X: Any,
        groups: np.ndarray,
        metric: str,
        exact: bool = False,
        denoise: bool = False,
        last: LastSearch | None = None,
    ) -> None:
        check_choice("metric", metric, ("euclidean", "cosine"))
        self.metric, self.exact, self._last = metric, exact, last or LastSearch()
        self.unit = 1.0 if metric == "cosine" else 2.0 ** (np.frexp(max(X.max(), -X.min()))[1] - 1)
        X = self.embed(X)
        self.rows, self.groups = first_of_each(groups), groups
        if metric == "cosine":
            order, merged = canonical_order(X)
            firsts = np.minimum.reduceat(order, first_of_each(merged))
            self.rows, self.groups = np.unique(
                to_caller_order(firsts[merged], order), return_inverse=True
            )
        self.given = X if len(self.rows) == X.shape[0] else X[self.rows]
        self._denoiser = fit_denoiser(self.given) if denoise else None
        self.points = self._denoiser(self.given) if self._denoiser else self.given

    @cached_property
    def coordinates(self) -> np.ndarray:
        """The points as a dense array, with a mean of 0 and a total variance of 1."""
        points: Any = self.points
        if sparse.issparse(points):  # Only a few points stay sparse when they are denoised.
            points = points[:, np.unique(points.indices)].toarray()
        points = points - points.mean(axis=0)
        if points.shape[1] > len(points):
            points = linalg.qr(points.T, mode="economic")[1].T
        points /= np.linalg.norm(points) / np.sqrt(len(points)) or 1.0
        return points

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

        def among(rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
            some = self.points if len(rows) == len(self.rows) else self.points[rows]
            distances, indices = self._search(some, k + 1, report)
            # A point is first among its own neighbours, unless another is too close to tell apart.
            for at in np.flatnonzero(indices[:, 0] != rows):
                indices[at, indices[at] == rows[at]] = indices[at, 0]
            return distances[:, 1:], indices[:, 1:]

        if is_low_dimensional(self.points):
            return self._last(self.points, k, among)
        distances, indices = among(np.arange(len(self.rows)), k)
        return distances.copy(), indices.copy()

    def nearest(self, X: Any, k: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Return the distances from new rows to their ``k`` nearest points, and their indices."""
        return self._search(self._like_points(self.embed(X)), k, report)

    def _like_points(self, X: Any) -> Any:
        X = self._denoiser(X) if self._denoiser else X
        if sparse.issparse(self.points):
            return sparse.csr_array(X)
        return np.clip(X.toarray() if sparse.issparse(X) else X, -1e100, 1e100)

    def _search(self, X: Any, k: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
        m = X.shape[0]
        distances, indices = np.empty((m, k)), np.empty((m, k), dtype=np.int32)
        report("Finding neighbours: 0%")
        search, most = self._choose_search(k)
        pieces = even_runs(m, min(most, max(_LEAST_PIECE, -(-m // 2))))
        done = count(1)

        def work(rows: slice, report: Report) -> None:
            distances[rows], indices[rows] = search(X[rows], k)
            report(f"Finding neighbours: {next(done) / len(pieces):.0%}")

        in_parallel(work, pieces, report)
        return distances, indices

    def _choose_search(self, k: int) -> tuple[Search, int]:
        """Return the quickest search allowed, and how many rows it takes in a second or less."""
        if is_low_dimensional(self.points):
            return partial(_search_tree, self._tree), 2**14
        n, d = self.points.shape
        if self.exact or sparse.issparse(self.points) or n <= _FEW_POINTS or k > CELL_SIZE / 4:
            return ExhaustiveSearch(self.points), int(np.clip(2**33 // (n * d), 256, 2048))
        return self._cells, MAX_QUERIES // 2

    @cached_property
    def _cells(self) -> CellSearch:
        return CellSearch(self.points)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points, 16, compact_nodes=False, balanced_tree=False)


def _search_tree(tree: KDTree, X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    distances, indices = tree.query(X, k)
    return distances.reshape(-1, k), indices.reshape(-1, k)

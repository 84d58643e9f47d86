"""Exact nearest neighbours in high dimensions, where every pair has to be compared."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

#: Points are screened in groups of this many, by the distance to the nearest in each.
_GROUP = 16
#: Candidates kept beyond the k wanted, so that single precision seldom leaves a doubt.
_SPARE = 4
#: Below this many points, screening saves nothing.
_SCREENED_ROWS = 2000


class ExhaustiveSearch:
    """Finds candidates through matrix products, and measures their distances exactly.

    Dense points are screened in single precision, which is twice as fast. A query whose result the
    rounding could have changed is searched again in double precision.
    """

    def __init__(self, points: Any) -> None:
        self._points = points
        # Products lose digits far from the origin.
        self._centre = (
            0 if sparse.issparse(points) else np.median(points[:: 1 + len(points) // 999], axis=0)
        )

    def __call__(self, X: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        n = self._points.shape[0]
        if (
            sparse.issparse(X)
            or n < max(_SCREENED_ROWS, 2 * _GROUP * (k + _SPARE))
            or abs(X).max() > 1e9
        ):
            return self._search_precisely(X, k)
        candidates, beyond = self._screen(X - self._centre, k + _SPARE)
        distances, indices = self._measure(X, candidates, k)
        doubtful = ~(distances[:, -1] ** 2 <= beyond)
        if doubtful.any():
            distances[doubtful], indices[doubtful] = self._search_precisely(X[doubtful], k)
        return distances, indices

    def _search_precisely(self, X: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        return self._measure(X, self._finder.kneighbors(X - self._centre, k, False), k)

    def _measure(self, X: Any, candidates: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the ``k`` nearest of each row's candidates."""
        candidates = np.sort(candidates, axis=1)
        squares = np.column_stack([_squares(X - self._points[column]) for column in candidates.T])
        order = np.argsort(squares, axis=1, kind="stable")[:, :k]
        return np.sqrt(np.take_along_axis(squares, order, 1)), np.take_along_axis(
            candidates, order, 1
        )

    def _screen(self, X: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Return candidates for centred rows, and a lower bound on others' squared distances."""
        table, width = self._table, len(self._table) // _GROUP
        queries = np.c_[X, np.ones(len(X))].astype(np.float32)
        candidates, worst = np.empty((len(X), count), dtype=np.intp), np.empty(len(X))
        members, step = width * np.arange(_GROUP), 256
        products = np.empty((step, len(table)), dtype=np.float32)
        for start in range(0, len(X), step):
            chunk = slice(start, start + step)
            scores = np.matmul(queries[chunk], table.T, out=products[: len(queries[chunk])])
            groups = scores.reshape(-1, _GROUP, width).min(axis=1).argpartition(count, axis=1)
            near = (groups[:, :count, None] + members).reshape(len(scores), -1)
            scores = np.take_along_axis(scores, near, 1)
            best = scores.argpartition(count - 1, axis=1)[:, :count]
            candidates[chunk] = np.take_along_axis(near, best, 1)
            worst[chunk] = np.take_along_axis(scores, best[:, -1:], 1)[:, 0]
        squares = _squares(X)
        # Any point that could matter lies within the candidates' reach, which bounds its norm.
        size = 2 * np.sqrt(squares) + np.sqrt(abs(worst + squares))
        rounding = np.finfo(np.float32).eps * (X.shape[1] + 4) * size**2 + 1e-30
        return candidates, worst + squares - rounding

    @cached_property
    def _table(self) -> np.ndarray:
        """Rows (−2p, ‖p‖²), padded to whole groups with points that are far from everything."""
        points = self._points - self._centre
        n, d = points.shape
        table = np.zeros((n + -n % _GROUP, d + 1), dtype=np.float32)
        table[:n, :d], table[:n, d], table[n:, d] = -2 * points, _squares(points), 1e30
        return table

    @cached_property
    def _finder(self) -> NearestNeighbors:
        return NearestNeighbors(algorithm="brute").fit(self._points - self._centre)


def _squares(X: Any) -> np.ndarray:
    return X.multiply(X).sum(axis=1) if sparse.issparse(X) else np.einsum("ij,ij->i", X, X)

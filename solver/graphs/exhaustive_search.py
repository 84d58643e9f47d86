"""Exact nearest neighbours in high dimensions, where every pair has to be compared."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from .distances import closest, squared_lengths

#: Candidates kept beyond the k wanted, so that single precision seldom leaves a doubt.
_SPARE = 2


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
        """Return the distances to each row's ``k`` nearest points, and their indices."""
        if sparse.issparse(X) or self._points.shape[0] <= k + _SPARE:
            return self._search_precisely(X, k)
        distances, indices = np.empty((len(X), k)), np.empty((len(X), k), dtype=np.intp)
        doubtful = np.empty(len(X), dtype=bool)
        step = max(128, 2**18 // max(self._points.shape))
        for start in range(0, len(X), step):
            at = slice(start, start + step)
            candidates, beyond = self._screen(X[at] - self._centre, k + _SPARE)
            distances[at], indices[at] = closest(X[at], self._points, candidates, k)
            doubtful[at] = ~(distances[at, -1] ** 2 <= beyond)
        if doubtful.any():
            distances[doubtful], indices[doubtful] = self._search_precisely(X[doubtful], k)
        return distances, indices

    def _search_precisely(self, X: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        return closest(X, self._points, self._finder.kneighbors(X - self._centre, k, False), k)

    @np.errstate(over="ignore", invalid="ignore")
    def _screen(self, X: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Return candidates for centred rows, and a lower bound on others' squared distances."""
        scores = np.c_[X, np.ones(len(X))].astype(np.float32) @ self._table
        # The best points lie in the groups with the best minima, which are far quicker to find.
        n = scores.shape[1]
        group = next(size for size in (16, 4, 1) if size**2 * count <= n)
        width, starts = n // group, np.arange(0, scores.size, n)[:, None]
        groups = scores.reshape(-1, group, width).min(axis=1).argpartition(count - 1, axis=1)
        near = ((starts + groups[:, :count])[:, None] + np.arange(0, n, width)[:, None]).reshape(
            len(X), -1
        )
        best = np.take_along_axis(near, scores.take(near).argpartition(count - 1)[:, :count], 1)
        squares = squared_lengths(X)
        worst = scores.take(best[:, -1]) + squares
        # Any point that could matter lies within the candidates' reach, which bounds its norm.
        size = 2 * np.sqrt(squares) + np.sqrt(abs(worst))
        rounding = np.finfo(np.float32).eps * (X.shape[1] + 4) * size**2 + 1e-30
        candidates, last = best - starts, len(self._points) - 1
        sound = (candidates.max(axis=1) <= last) & np.isfinite(worst)
        return candidates.clip(max=last), np.where(sound, worst - rounding, -1)

    @cached_property
    def _table(self) -> np.ndarray:
        """Columns (−2p, ‖p‖²), padded to whole groups with points that are far from everything."""
        points = self._points - self._centre
        n, d = points.shape
        table = np.zeros((d + 1, n + -n % 16), dtype=np.float32)
        table[:d, :n], table[d, :n], table[d, n:] = -2 * points.T, squared_lengths(points), 1e30
        return table

    @cached_property
    def _finder(self) -> NearestNeighbors:
        return NearestNeighbors(algorithm="brute").fit(self._points - self._centre)

"""Keeping the neighbours that an edit of a few points does not reach."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

#: The most neighbours that are remembered: 48 MB.
_STORED_VALUES = 4_000_000

#: Takes points' numbers and a count to the distances and the numbers of their nearest others.
Among = Callable[[np.ndarray, int], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True, eq=False)
class _Found:
    """Each point's neighbours. Where distances are ``tied``, another search might differ."""

    points: np.ndarray
    distances: np.ndarray
    indices: np.ndarray
    tied: np.ndarray


class LastSearch:
    """Remembers one exact search among dense points. Pickling drops it."""

    def __init__(self) -> None:
        self._found: _Found | None = None

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return LastSearch, ()

    def __call__(self, points: np.ndarray, k: int, among: Among) -> tuple[np.ndarray, np.ndarray]:
        """Return the ``k`` nearest others of each point, exactly as if nothing were remembered."""
        last = self._found
        if last and (last.points.shape[1], last.indices.shape[1]) == (points.shape[1], k):
            found, rows = _carried(last, points)
            found.distances[rows], found.indices[rows], found.tied[rows] = _search(among, rows, k)
        else:
            found = _Found(points, *_search(among, np.arange(len(points)), k))
        self._found = found if found.indices.size <= _STORED_VALUES else None
        return found.distances, found.indices


def _search(among: Among, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # One more, to see a tie for the last place.
    distances, indices = among(rows, k + 1)
    tied = (distances[:, 1:] == distances[:, :-1]) @ np.ones(k, dtype=bool)
    return distances[:, :k].copy(), indices[:, :k].copy(), tied


def within_reach(points: np.ndarray, reach: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Mark the points that lie within their ``reach`` of the ``others``, and some more."""
    if not len(others):
        return np.zeros(len(points), dtype=bool)
    gaps = np.zeros(len(points))
    for column, theirs in zip(points.T, others.T, strict=True):
        np.maximum(gaps, abs(column - column.clip(theirs.min(), theirs.max())), out=gaps)
    return gaps <= reach * (1 + 1e-9)


def _carried(last: _Found, points: np.ndarray) -> tuple[_Found, np.ndarray]:
    """Return the lists in the new points' numbers, and the points whose lists may be wrong."""
    before = _keys(last.points).searchsorted(_keys(points)).clip(max=len(last.points) - 1)
    added = last.points.take(before, axis=0) != points
    added = added @ np.ones(points.shape[1], dtype=bool)
    numbers = np.full(len(last.points), -1, dtype=np.int32)
    numbers[before[~added]] = np.flatnonzero(~added)
    distances = last.distances.take(before, axis=0)
    indices, tied = numbers[last.indices.take(before, axis=0)], last.tied[before]
    stale = added | tied | within_reach(points, distances[:, -1], points[added])
    stale[np.flatnonzero(indices < 0) // indices.shape[1]] = True
    return _Found(points, distances, indices, tied), np.flatnonzero(stale)


def _keys(points: np.ndarray) -> np.ndarray:
    """Return numbers that sort as the first two columns do, which is the canonical order."""
    return points[:, 0] + 1j * points[:, min(1, points.shape[1] - 1)]

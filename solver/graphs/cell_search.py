"""Approximate nearest neighbours in near-linear time: each row is compared with a few cells."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from ..core.threads import even_runs, in_parallel
from .distances import closest, squared_lengths
from .exhaustive_search import ExhaustiveSearch

#: The least mean number of points in a cell. Products with fewer would be mostly overhead.
CELL_SIZE = 256
#: It grows as this times √n, or choosing the cells to visit would cost more than visiting them.
_GROWTH = 0.55
#: A row visits its nearest cells in rounds that end at these counts. Each round keeps only the
#: points that are nearer than the neighbours found so far, so the later rounds keep few.
_ROUNDS = (1, 3, 16)
#: k-means takes this many steps, on this many points for each cell.
_STEPS, _SAMPLE = 3, 32
#: A candidate is one 64-bit key, so that one plain sort ranks all of them. From the top, it holds
#: its query, the leading bits of its squared distance in single precision, and its point.
_QUERY_SHIFT, _SQUARE_SHIFT, _DROPPED_BITS = 47, 27, 11
MAX_QUERIES = 2 ** (64 - _QUERY_SHIFT)


class CellSearch:
    """Cuts dense points into k-means cells, and searches the cells whose centres are nearest.

    The seed is fixed, so the result depends only on the points and their order. The distances
    returned are exact, but a true neighbour in a cell that is not visited is missed.
    """

    def __init__(self, points: np.ndarray) -> None:
        size = max(CELL_SIZE, int(_GROWTH * np.sqrt(len(points))))
        self._points, self._centres = points, _centres(points, len(points) // size)
        self._nearest_cells = ExhaustiveSearch(self._centres)
        runs = [points[at] for at in even_runs(len(points), 2**14)]
        found = in_parallel(lambda X, _: self._nearest_cells(X, 1), runs)
        radii, homes = (np.concatenate(parts) for parts in zip(*found, strict=True))
        self._members = _by_cell(homes.ravel(), len(self._centres))
        self._radius = float(np.median(radii)) or 1.0

    def __call__(self, X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Return distances and indices, of shape (len(X), k), for up to `MAX_QUERIES` rows."""
        visits = self._nearest_cells(X, min(_ROUNDS[-1], len(self._centres)))[1]
        keys, reach = np.empty(0, dtype=np.uint64), np.full(len(X), np.inf, dtype=np.float32)
        scaled = X / self._radius
        for start, end in pairwise((0, *_ROUNDS)):
            cells, found = visits[:, start:end], [keys]
            for cell, visitors in enumerate(_by_cell(cells.ravel(), len(self._centres))):
                if visitors.size and self._members[cell].size:
                    found += self._visit(cell, scaled, visitors // cells.shape[1], reach, k)
            keys, reach = _keep_nearest(np.concatenate(found), len(X), k)
        full, candidates = np.isfinite(reach), np.empty((len(X), k), dtype=np.intp)
        candidates[full] = (keys[full[keys >> _QUERY_SHIFT]] % 2**_SQUARE_SHIFT).reshape(-1, k)
        if not full.all():  # These rows met too few points, or lie beyond single precision.
            candidates[~full] = ExhaustiveSearch(self._points)(X[~full], k)[1]
        return closest(X, self._points, candidates, k)

    @np.errstate(over="ignore", invalid="ignore")
    def _visit(
        self, cell: int, X: np.ndarray, queries: np.ndarray, reach: np.ndarray, k: int
    ) -> list[np.ndarray]:
        """Return the keys of a cell's points that are within ``reach`` of each of the queries."""
        members, centre = self._members[cell], self._centres[cell] / self._radius
        # Measured from the cell's centre, single precision is enough however small the cell is.
        points = self._points[members] / self._radius - centre
        table = np.vstack([-2 * points.T, squared_lengths(points)], dtype=np.float32)
        keys, step = [], max(1, 2**17 // len(members))
        for start in range(0, len(queries), step):
            at = queries[start : start + step]
            rows = np.ones((len(at), len(table)), dtype=np.float32)
            rows[:, :-1] = X.take(at, axis=0) - centre
            scores, own = rows @ table, squared_lengths(rows[:, :-1])
            limits = reach[at] - own
            if len(members) > k and (unbounded := np.isinf(limits)).any():
                limits[unbounded] = np.partition(scores[unbounded], k - 1, axis=1)[:, k - 1]
            hits = np.flatnonzero(scores <= limits[:, None])
            row = hits // len(members)
            squares = abs(scores.take(hits) + own[row])
            keys.append(_pack(at[row], squares, members[hits - row * len(members)]))
        return keys


def _pack(queries: np.ndarray, squares: np.ndarray, points: np.ndarray) -> np.ndarray:
    # The bits of positive floating-point numbers sort as the numbers do.
    bits = (squares.view(np.uint32) >> _DROPPED_BITS).astype(np.uint64)
    owners = queries.astype(np.uint64) << _QUERY_SHIFT
    return owners | bits << _SQUARE_SHIFT | points.astype(np.uint64)


def _keep_nearest(keys: np.ndarray, n_queries: int, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each query's ``k`` best keys, and the last one's square; infinite if it has fewer."""
    keys.sort()
    starts = keys.searchsorted(np.arange(n_queries, dtype=np.uint64) << _QUERY_SHIFT)
    kept = np.arange(k) < np.diff(starts, append=len(keys))[:, None]
    bits = keys[starts[kept[:, -1]] + k - 1] % 2**_QUERY_SHIFT >> _SQUARE_SHIFT
    reach = np.full(n_queries, np.inf, dtype=np.float32)
    reach[kept[:, -1]] = (bits.astype(np.uint32) << _DROPPED_BITS).view(np.float32)
    return keys[(starts[:, None] + np.arange(k))[kept]], reach


def _centres(points: np.ndarray, count: int) -> np.ndarray:
    """Run a few steps of k-means from random points, which gives cells of even sizes."""
    sample = points[np.random.default_rng(0).choice(len(points), _SAMPLE * count, replace=False)]
    centres = sample[:count]
    for _ in range(_STEPS):
        homes = ExhaustiveSearch(centres)(sample, 1)[1].ravel()
        members = sparse.csr_array((np.ones(len(homes)), (homes, np.arange(len(homes)))))
        sizes = np.bincount(homes)
        centres = (members @ sample)[sizes > 0] / sizes[sizes > 0, None]
    return centres


def _by_cell(cells: np.ndarray, count: int) -> list[np.ndarray]:
    """Return, for each of ``count`` cells, the positions at which it is named."""
    order = np.argsort(cells.astype(np.min_scalar_type(count)), kind="stable")
    return np.split(order, np.cumsum(np.bincount(cells, minlength=count))[:-1])

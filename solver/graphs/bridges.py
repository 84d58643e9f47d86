"""Edges that join the fragments of a nearest-neighbour graph. The rule is ours.

Ten neighbours cannot leave an island of eleven, so repeated measurements, chance gaps along a line
and the levels of a discrete column all cut the graph. Bridges mend those cuts, and leave a cluster
that is far from all others on its own.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from .discrete import cutting_steps
from .distances import is_low_dimensional, squared_distances
from .edge_weights import LIGHTEST, NEIGHBORS, REPEAT, edge_matrix, joined, neighbour_weights

#: The weight between two crumbs, where that inside one is 1, so that each keeps its own label.
_CRUMB = 0.03
#: The widest gap that is bridged, in radii of the larger island: beside its equal, and a speck.
_GAPS = 0.15, 0.75

Edges = tuple[np.ndarray, np.ndarray, np.ndarray]


def bridged(
    W: sparse.csr_array,
    islands: np.ndarray,
    points: np.ndarray,
    distances: np.ndarray,
    indices: np.ndarray,
) -> tuple[sparse.csr_array, np.ndarray]:
    """Return the directed graph ``W`` and its ``islands`` with bridges, given the neighbours."""
    repeats = distances < REPEAT * distances[:, -1:]
    places, repeated = islands, repeats[:, 1:2].any(axis=1, keepdims=True)
    if repeated.any():  # A few repeats use up the neighbours just as many do.
        ties = edge_matrix(np.ones(indices.shape), indices, repeats | ~repeated)
        places = connected_components(ties, directed=False)[1]
    # Where there are more places than points in one, it is itself a point at a coarser scale.
    crumbs = np.bincount(places) <= places.max()
    if crumbs.any():
        bridges = _from_crumbs(points, places, crumbs, W.sum(axis=0))
        W, islands = W.maximum(_edges(len(points), *bridges)), joined(islands, *bridges[1:])
    sides, steps = islands, cutting_steps(points, np.median(distances[:, -1]))
    if steps.any():  # The few strays that reach across a step do not join its two sides.
        edges, levels = W.tocoo(), points[:, steps > 0]
        edges.data = edges.data * (levels[edges.row] == levels[edges.col]).all(axis=1)
        edges.eliminate_zeros()
        sides = connected_components(edges, directed=False)[1]
    gaps = list(_narrow_gaps(points, sides, steps)) if sides.any() else []
    if not gaps:
        return W, islands
    weights, starts, ends = map(np.concatenate, zip(*gaps, strict=True))
    return W + _edges(len(points), weights, starts, ends), joined(islands, starts, ends)


def _edges(n: int, weights: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((weights, (starts.astype(np.int32), ends.astype(np.int32))), (n, n))


def _from_crumbs(
    points: np.ndarray, islands: np.ndarray, crumbs: np.ndarray, ties: np.ndarray
) -> Edges:
    """Join each crumb's best tied point to its neighbours, among such and the other islands."""
    best = np.argsort(-ties.astype(np.float32), kind="stable")
    starts = best[np.unique(islands[best], return_index=True)[1][crumbs]]
    others = np.r_[starts, np.flatnonzero(~crumbs[islands])]
    k = min(NEIGHBORS, len(others) - 1)
    search = NearestNeighbors(n_neighbors=k + 1).fit(points[others])
    distances, ends = (found[:, 1:] for found in search.kneighbors(points[starts]))
    distances = distances.clip(min=1e-150)
    weights = _CRUMB * neighbour_weights(distances, distances[:, -1:]).clip(min=LIGHTEST)
    return weights.ravel(), np.repeat(starts, k), others[ends].ravel()


def _narrow_gaps(points: np.ndarray, islands: np.ndarray, steps: np.ndarray) -> Iterator[Edges]:
    """Yield edges between the closest points of each two neighbouring islands that nearly touch."""
    sizes = np.bincount(islands)
    rows = np.split(np.argsort(islands, kind="stable"), sizes.cumsum()[:-1])
    # A smaller one has neighbours elsewhere.
    rows, sizes = [each for each in rows if len(each) > NEIGHBORS], sizes[sizes > NEIGHBORS]
    parts = [points[each] for each in rows]
    centres = np.array([part.mean(axis=0) for part in parts])
    radii = np.array([np.sqrt(part.var(axis=0).sum()) for part in parts])
    for first, second in _neighbouring(centres, sizes):
        small, large = sorted((first, second), key=sizes.__getitem__)
        # Off the plane, a speck that belongs to a cloud can lie well clear of the cloud's points.
        likeness = np.sqrt(sizes[small] / sizes[large]) if len(steps) > 2 else 1
        widest = radii[large] * np.interp(likeness, (0, 1), _GAPS[::-1])
        # One step of a discrete column is no gap.
        direction = centres[large] - centres[small]
        counted = ~((steps > 0) & (abs(direction) <= 1.001 * steps))
        starts, ends = _closest(parts[small], parts[large], direction * counted, counted, widest)
        # A real gap's bridge is so light that it carries a class only to where no other reaches.
        # So is one between parallel lines in the plane, which were drawn to be apart.
        stepped = len(steps) > 2 and (abs(direction * ~counted) > steps / 2).any()
        count, weight = (NEIGHBORS, _CRUMB / NEIGHBORS) if stepped else (1, LIGHTEST)
        starts, ends = rows[small][starts[:count]], rows[large][ends[:count]]
        yield np.full(len(starts), weight), starts, ends


def _neighbouring(centres: np.ndarray, sizes: np.ndarray) -> list[tuple[int, int]]:
    """Pair each island with the nearest few, and with the largest, whose centre says little."""
    if len(sizes) <= NEIGHBORS:
        return list(combinations(range(len(sizes)), 2))
    nearest = NearestNeighbors(n_neighbors=NEIGHBORS // 2).fit(centres).kneighbors()[1]
    nearest = np.c_[nearest, np.full(len(sizes), sizes.argmax())]
    return sorted({(min(a, b), max(a, b)) for a, row in enumerate(nearest) for b in row if a != b})


def _closest(
    small: np.ndarray, large: np.ndarray, direction: np.ndarray, counted: np.ndarray, widest: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return pairs of rows within ``widest`` in the ``counted`` columns, the closest first."""
    small, large = small - small[0], large - small[0]
    direction = direction / (np.linalg.norm(direction) or 1.0)
    here, there = small @ direction, large @ direction
    starts = np.flatnonzero(here >= there.min() - widest)
    ends = np.flatnonzero(there <= here.max() + widest)
    if not starts.size:
        return starts, starts
    if is_low_dimensional(small):
        search = NearestNeighbors(n_neighbors=1).fit(large[ends] * counted)
        gaps, nearest = (found[:, 0] for found in search.kneighbors(small[starts] * counted))
    else:  # No tree helps, so only the rows that reach farthest towards the other are tried.
        starts = starts[np.argsort(-here[starts], kind="stable")[:100]]
        squares = squared_distances(small[starts] * counted, large[ends] * counted)
        gaps, nearest = np.sqrt(squares.min(axis=1)), squares.argmin(axis=1)
    # Rounded, so that rounding does not choose between pairs that are alike.
    order = np.argsort((gaps / widest).round(6), kind="stable")[: np.count_nonzero(gaps <= widest)]
    return starts[order], ends[nearest[order]]

"""The edge weights of the default graph. The rule is ours; it uses no labels and has no units.

Locally scaled weights treat dense and sparse regions alike, so they cannot see the thinning between
two clusters that overlap. A second factor restores it: each edge is weakened by how far the density
there has fallen from the peak above it. Sparse and dense clusters stay equally well knit, and the
valleys between them become bottlenecks.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

NEIGHBORS = 10
#: A neighbour within this share of the distance to the last one is a repeat of the point.
REPEAT = 0.05
#: An edge as long as both of its ends' scales weighs e to the minus this.
_SHARPNESS = 9.0
#: Rounds of averaging over neighbours, which steady the estimate of density.
_SMOOTHING = 3
#: An edge's weight falls as this power of the spacing of the points, relative to that at the peak.
_VALLEY_POWER = 6.0
#: But by no more than e to this, or the outskirts of a cluster would come apart from it.
_DEEPEST_VALLEY = 4.0
#: Valleys count in full up to the first of these dimensions. By the second, spacing says little.
_FLAT = 2.5, 4.0
#: No edge is lighter, or rounding would choose the classes around stray points.
LIGHTEST = np.exp(-13.0)
#: An edge with less than this share of a point's weight is negligible for that point.
_NEGLIGIBLE = 0.005


def edge_weights(distances: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """Weigh the edge from each point to each of its nearest neighbours.

    Parameters
    ----------
    distances, indices : ndarray of shape (n, k)
        Each point's neighbours, nearest first, without the point itself.

    Returns
    -------
    ndarray of shape (n, k)
        Positive, and about 1 for a nearest neighbour in the middle of a cluster.
    """
    distances = np.maximum(distances, 1e-150)
    # A copy, because how NumPy 2.0 rounds the power of a view depends on where it lies in memory.
    flatness, scales = _flatness(distances), distances[:, -1:].copy()
    # On a surface an edge into a denser part is long for that part, and a likely border.
    far = (scales[:, 0] ** flatness)[indices]
    far *= scales ** (1 - flatness)
    weights = neighbour_weights(distances, far)
    if power := _VALLEY_POWER * flatness:
        depths = _valley_depths(np.log(_sums(distances)), weights, indices)
        falls = np.add(depths[indices], depths[:, None], out=far)
        falls *= -power / 2
        weights *= np.exp(np.maximum(falls, -_DEEPEST_VALLEY, out=falls), out=falls)
    return np.maximum(weights, LIGHTEST, out=weights)


def neighbour_weights(distances: np.ndarray, far_scales: np.ndarray) -> np.ndarray:
    """Return the locally scaled weights, given the scale at the far end of each edge."""
    # The j-th neighbour on a surface gets about e⁻ʲ, so a short list needs a gentler fall.
    sharpness, scales = min(_SHARPNESS, distances.shape[1]), distances[:, -1:]
    weights = distances / scales
    weights *= -sharpness
    weights *= distances / far_scales
    np.exp(weights, out=weights)
    # In many dimensions even the nearest neighbour is nearly as far as the last, so a few pairs of
    # near copies would hold most of the graph's weight. No edge outweighs a typical nearest one.
    weights /= np.median(weights[:, 0])
    return np.minimum(weights, 1, out=weights)


def needed_edges(weights: np.ndarray, indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mark the edges to keep, of shape (n, k), and number the islands that they join.

    On a surface, half of the edges carry under a hundredth of the weight, but cause most of the
    fill of a factorisation. An edge can go if it is negligible at both ends, and those are joined
    by a path of edges that are negligible at neither. So the islands are those of all the edges.
    """
    least = _NEGLIGIBLE * _sums(weights)
    here, there = weights >= least[:, None], weights >= least[indices]
    parts = connected_components(edge_matrix(weights, indices, here & there), directed=False)[1]
    across = parts[:, None] != parts[indices]
    at = np.flatnonzero(across)
    return here | there | across, joined(parts, at // indices.shape[1], indices.take(at))


def joined(islands: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return each point's island, once there are edges from ``starts`` to ``ends`` as well."""
    if not len(starts):
        return islands
    shape = (islands.max() + 1,) * 2
    links = sparse.csr_array((np.ones(len(starts)), (islands[starts], islands[ends])), shape)
    return connected_components(links, directed=False)[1][islands]


def edge_matrix(weights: np.ndarray, indices: np.ndarray, chosen: np.ndarray) -> sparse.csr_array:
    """Return the directed graph of the ``chosen`` edges."""
    n, k = indices.shape
    at = np.flatnonzero(chosen)
    starts = np.zeros(n + 1, dtype=np.int32)
    np.cumsum(chosen.view(np.uint8) @ np.ones(k, dtype=np.int32), out=starts[1:])
    return sparse.csr_array((weights.take(at), indices.take(at), starts), (n, n))


def _sums(values: np.ndarray) -> np.ndarray:
    """Return the sum of each row. For short rows, a product is several times as quick."""
    return values @ np.ones(values.shape[1])


def _flatness(distances: np.ndarray) -> float:
    """Return 1 for points on a curve or a surface, falling to 0 for those that fill more."""
    some = distances[:: 1 + len(distances) // 10_000]
    # Levina and Bickel's estimate: the more dimensions, the more alike a point's distances are.
    dimensions = 1 / max(
        float(np.log(some[:, -1:] / some[:, :-1]).sum() / max(some[:, :-1].size, 1)), 1e-9
    )
    return float(np.interp(dimensions, _FLAT, (1, 0)))


def _valley_depths(spacing: np.ndarray, weights: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """Return each point's log spacing, less that of the density peak to which it climbs."""
    n, k = indices.shape
    starts = np.arange(0, n * k + 1, k, dtype=np.int32)
    links = sparse.csr_array((weights.ravel(), indices.ravel(), starts), (n, n))
    totals = 1 + _sums(weights)
    for _ in range(_SMOOTHING):
        spacing = (spacing + links @ spacing) / totals
    rises = (spacing[:, None] - spacing[indices]) * weights
    rows, steepest = np.arange(n), rises.argmax(axis=1)
    peaks = np.where(rises[rows, steepest] > 0, indices[rows, steepest], rows)
    while not np.array_equal(higher := peaks[peaks], peaks):
        peaks = higher
    return spacing - spacing[peaks]

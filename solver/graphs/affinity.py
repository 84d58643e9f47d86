"""The similarity graphs: our self-tuning kNN, and the paper's two dense ones."""

import numpy as np
from scipy import sparse

from ..core.checks import check_choice, check_count, check_number
from ..core.errors import InputError
from ..core.memo import Memo
from ..core.threads import one_blas_thread
from .bridges import bridged
from .discrete import unrounded
from .distances import squared_distances
from .edge_weights import NEIGHBORS, edge_matrix, edge_weights, needed_edges
from .graph import Graph
from .neighbors import NeighborIndex

GRAPHS = ("knn", "gaussian", "local", "precomputed")
#: The most rows of a graph that joins every pair. Solving one this size takes about 3 GB.
MAX_DENSE_ROWS = 10_000
#: The neighbour whose distance is a point's scale in the paper's local scaling.
_LOCAL_NEIGHBOR = 7


def check_graph(kind: str, n_neighbors: int | None, sigma: float | None, n_rows: int) -> None:
    """Raise `InputError` unless such a graph can be built."""
    check_choice("graph", kind, GRAPHS)
    check_count("n_neighbors", n_neighbors, optional=True)
    check_number("sigma", sigma, optional=True)
    if kind in ("gaussian", "local") and n_rows > MAX_DENSE_ROWS:
        raise InputError(
            f'graph="{kind}" joins every pair of rows, so it takes at most {MAX_DENSE_ROWS:,} '
            f'rows, not {n_rows:,}. Use graph="knn", which is sparse.'
        )


@one_blas_thread()
def knn_graph(memo: Memo, index: NeighborIndex, n_neighbors: int | None) -> Graph:
    """Join the distinct points to their neighbours, and each further copy to its point."""
    (m, dimensions), n = index.points.shape, len(index.groups)
    k, W = min(n_neighbors or NEIGHBORS, m - 1), sparse.csr_array((m, m))
    islands = np.zeros(m, dtype=np.int32)
    if k:
        searched, distances, indices = _search_unrounded(memo, index, k)
        weights = edge_weights(distances, indices)
        needed, islands = needed_edges(weights, indices)
        W, points = edge_matrix(weights, indices, needed), searched.points
        dense = searched.coordinates if sparse.issparse(points) else points
        W, islands = bridged(W, islands, dense, distances, indices)
    if m < n:
        edges, rows = W.tocoo(), index.rows.astype(np.int32)
        W = sparse.csr_array((edges.data, (rows[edges.row], rows[edges.col])), (n, n))
        W = W + _copy_edges(index)
    # Transposing twice is the quickest way to sort the indices, which speeds up all that follows.
    W = W.T.tocsr()
    graph = Graph(W.maximum(W.T.tocsr()), memo.progress, dimensions <= 2, None, k, index)
    graph.components = islands[index.groups]
    return graph


def dense_graph(
    memo: Memo,
    index: NeighborIndex,
    denoised: NeighborIndex,
    kind: str,
    n_neighbors: int | None,
    sigma: float | None,
) -> Graph:
    """Join every two rows of ``index``, at one width ("gaussian") or each at its own ("local")."""
    k = min(n_neighbors or _LOCAL_NEIGHBOR, len(index.rows) - 1)
    if kind == "local":
        W = _gaussian(index, _scales(memo, index, k))
        return Graph(W, memo.progress, n_neighbors=k, index=denoised)
    sigma = sigma or float(np.median(_scales(memo, index, k))) * index.unit
    W = _gaussian(index, np.full(len(index.groups), sigma / index.unit))
    return Graph(W, memo.progress, sigma=sigma, index=denoised)


def _search_unrounded(
    memo: Memo, index: NeighborIndex, k: int
) -> tuple[NeighborIndex, np.ndarray, np.ndarray]:
    """Return the index, or one with coarse rounding undone, and the neighbours in it."""
    distances, indices = index.among_points(k, memo.report)
    dense = not sparse.issparse(index.given)
    if dense and (points := unrounded(index.given, np.median(distances[:, -1]))) is not None:
        index = NeighborIndex(points, np.arange(len(points)), "euclidean", index.exact, True)
        distances, indices = index.among_points(k, memo.report)
    return index, distances, indices


def _copy_edges(index: NeighborIndex) -> sparse.csr_array:
    """Join copies to their first row, with weights that sum to 1 however many there are."""
    n = len(index.groups)
    firsts = index.rows[index.groups]
    copies = np.flatnonzero(firsts != np.arange(n))
    groups = index.groups[copies]
    return sparse.csr_array((1 / np.bincount(groups)[groups], (copies, firsts[copies])), (n, n))


def _scales(memo: Memo, index: NeighborIndex, k: int) -> np.ndarray:
    """Return each row's distance to the k-th nearest other point, in the index's unit."""
    if not k:
        return np.ones(len(index.groups))
    key = "scales", index, k
    return memo.stage(key, lambda: index.among_points(k, memo.report)[0][index.groups, -1])


def _gaussian(index: NeighborIndex, scales: np.ndarray) -> np.ndarray:
    """Return exp(−‖xᵢ − xⱼ‖² / 2σᵢσⱼ), with a zero diagonal."""
    scales = np.clip(scales, 1e-100, 1e100)
    X = index.points[index.groups]
    X = X if sparse.issparse(X) else X - X.mean(axis=0)
    W = squared_distances(X, X)
    W = np.maximum(W, W.T)
    W /= np.outer(scales, -2 * scales)
    # Weights under e⁻⁶⁹⁰ would be subnormal numbers, which are slow and have lost their digits.
    np.putmask(W, W < -690, -np.inf)
    np.exp(W, out=W)
    np.fill_diagonal(W, 0)
    return W

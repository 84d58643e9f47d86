"""The similarity graphs: self-tuning kNN, the paper's two dense ones, and the user's own."""

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import euclidean_distances

from . import selftuning
from .checks import check_affinity, check_choice, check_count, check_number
from .graph import Graph
from .neighbors import NeighborIndex

if TYPE_CHECKING:
    from .workspace import Workspace

GRAPHS = ("knn", "gaussian", "local", "precomputed")
#: The most rows of a graph that joins every pair. Solving one this size takes about 3 GB.
MAX_DENSE_ROWS = 10_000
#: The neighbour whose distance is a point's scale in the paper's local scaling.
_LOCAL_NEIGHBOR = 7


def build_graph(
    workspace: "Workspace", kind: str, n_neighbors: int | None, sigma: float | None, metric: str
) -> Graph:
    """Build the graph of ``kind`` over the workspace's rows, in canonical order."""
    check_choice("graph", kind, GRAPHS)
    check_count("n_neighbors", n_neighbors, optional=True)
    check_number("sigma", sigma, optional=True)
    if kind in ("gaussian", "local") and len(workspace) > MAX_DENSE_ROWS:
        raise ValueError(
            f'graph="{kind}" joins every pair of rows, so it takes at most {MAX_DENSE_ROWS:,} '
            f'rows, not {len(workspace):,}. Use graph="knn", which is sparse.'
        )
    workspace.report("Building the graph")
    if kind == "precomputed":
        W = check_affinity(workspace.X[np.argsort(workspace.order)])
        return Graph(W[workspace.order][:, workspace.order], workspace.progress)
    index = workspace.neighbors(metric)
    m, dimensions = index.points.shape
    if kind == "gaussian":
        sigma = sigma or float(np.median(_scales(workspace, _LOCAL_NEIGHBOR, metric))) * index.unit
        W = _gaussian(index, np.full(len(workspace), sigma / index.unit))
        return Graph(W, workspace.progress, sigma=sigma)
    if kind == "local":
        k = min(n_neighbors or _LOCAL_NEIGHBOR, m - 1)
        return Graph(
            _gaussian(index, _scales(workspace, k, metric)), workspace.progress, n_neighbors=k
        )
    k = min(n_neighbors or selftuning.NEIGHBORS, m - 1)
    return Graph(
        _self_tuning(workspace, k, metric), workspace.progress, dimensions <= 2, n_neighbors=k
    )


def _nearest(workspace: "Workspace", k: int, metric: str) -> tuple[np.ndarray, np.ndarray]:
    index = workspace.neighbors(metric)
    k = min(k, len(index.rows) - 1)
    return workspace.stage(("nearest", k, metric), lambda: index.among_points(k, workspace.report))


def _self_tuning(workspace: "Workspace", k: int, metric: str) -> sparse.csr_array:
    """Join the distinct points to their neighbours, and each further copy to its point."""
    index, n = workspace.neighbors(metric), len(workspace)
    if not k:
        return sparse.csr_array(_copy_edges(index) + _copy_edges(index).T)
    distances, indices = _nearest(workspace, k, metric)
    weights = selftuning.edge_weights(distances, indices)
    W = selftuning.edge_matrix(weights, indices, selftuning.needed_edges(weights, indices))
    if len(index.rows) < n:
        edges, rows = W.tocoo(), index.rows.astype(np.int32)
        W = sparse.csr_array((edges.data, (rows[edges.row], rows[edges.col])), (n, n))
        W = W + _copy_edges(index)
    # Transposing twice is the quickest way to sort the indices, which speeds up all that follows.
    W = W.T.tocsr()
    return W.maximum(W.T.tocsr())


def _copy_edges(index: NeighborIndex) -> sparse.csr_array:
    """Join copies to their first row, with weights that sum to 1 however many there are."""
    n = len(index.groups)
    firsts = index.rows[index.groups]
    copies = np.flatnonzero(firsts != np.arange(n))
    groups = index.groups[copies]
    return sparse.csr_array((1 / np.bincount(groups)[groups], (copies, firsts[copies])), (n, n))


def _scales(workspace: "Workspace", k: int, metric: str) -> np.ndarray:
    """Return each row's distance to the k-th nearest other point, in the index's unit."""
    index = workspace.neighbors(metric)
    if len(index.rows) == 1:
        return np.ones(len(workspace))
    return _nearest(workspace, k, metric)[0][index.groups, -1]


def _gaussian(index: NeighborIndex, scales: np.ndarray) -> np.ndarray:
    """Return exp(−‖xᵢ − xⱼ‖² / 2σᵢσⱼ), with a zero diagonal."""
    scales = np.clip(scales, 1e-100, 1e100)
    W = _squared_distances(index.points[index.groups])
    W /= np.outer(scales, -2 * scales)
    # Weights under e⁻⁶⁹⁰ would be subnormal numbers, which are slow and have lost their digits.
    np.putmask(W, W < -690, -np.inf)
    np.exp(W, out=W)
    np.fill_diagonal(W, 0)
    return W


def _squared_distances(X: Any) -> np.ndarray:
    if not sparse.issparse(X) and X.shape[1] <= 32:
        return cdist(X, X, "sqeuclidean")
    squares = euclidean_distances(X if sparse.issparse(X) else X - X.mean(axis=0), squared=True)
    return np.maximum(squares, squares.T)

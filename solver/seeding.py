"""One seed point for each unknown class. This rule is ours."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh


def _embedding(graph: Any, count: int) -> NDArray[np.float64]:
    W = sparse.csr_array(graph.W)
    n = W.shape[0]
    scale = sparse.diags_array(1 / np.sqrt(np.maximum(graph.degrees, 1e-300)))
    Q = sparse.eye_array(n) - scale @ W @ scale
    if n < 200 or count >= n - 1:
        vectors = linalg.eigh(Q.toarray())[1][:, :count]
    else:
        vectors = eigsh(Q.tocsc(), count, sigma=-1e-5, v0=np.cos(np.arange(n)))[1]
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)


def choose_seeds(
    graph: Any, codes: NDArray[np.intp], n_known: int, n_unknown: int
) -> NDArray[np.intp]:
    """Return a row for each unknown class, or −1."""
    count = n_known + n_unknown
    rows = graph.stage(("embedding", count), lambda: _embedding(graph, count))
    known = [rows[codes == j].mean(axis=0) for j in range(n_known) if (codes == j).any()]
    basis = linalg.orth(np.array(known).T)
    free = np.flatnonzero(codes < 0)
    seeds = np.full(n_unknown, -1, dtype=np.intp)
    if free.size:
        rest = rows[free] - rows[free] @ basis @ basis.T
        pivots = linalg.qr(rest.T, pivoting=True, mode="r")[1][:n_unknown]
        seeds[: pivots.size] = free[pivots]
    return seeds

"""Merging the nodes of a graph along their strongest ties."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def merge_nodes(W: Any, volumes: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, Any]:
    """Merge each ``chosen`` node, which must have an edge, with its closest neighbour.

    Returns
    -------
    merged : ndarray of shape (m,)
        Each node's new number.
    W : ndarray or CSR array
        The total weight between two new nodes, with a zero diagonal.
    """
    m = len(volumes)
    partners = np.where(chosen, _strongest_ties(W, volumes**-0.5), np.arange(m))
    merged = connected_components(selector(partners, m), directed=False)[1]
    return merged, contract(W, merged)


def selector(columns: np.ndarray, width: int) -> sparse.csr_array:
    """Return the matrix with a single 1 in each row, at ``columns``."""
    return sparse.csr_array(_ones_at(columns), (len(columns), width))


def _ones_at(places: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return np.ones(len(places)), places.astype(np.int32), np.arange(len(places) + 1, dtype=np.int32)


def contract(W: Any, numbers: np.ndarray) -> Any:
    """Return the total weight between the sets of nodes that share one of ``numbers``."""
    sums = sparse.csc_array(_ones_at(numbers), (numbers.max() + 1, len(numbers)))
    if not sparse.issparse(W):
        merged = sums @ (W @ sums.T)
        np.fill_diagonal(merged, 0)
        return merged
    # Renumbering the columns is the product with the selector, less the adding of repeats.
    renumbered = sparse.csr_array((W.data, sums.indices[W.indices], W.indptr), sums.shape[::-1])
    merged = sums.tocsr() @ renumbered
    rows = np.repeat(np.arange(merged.shape[0], dtype=np.int32), np.diff(merged.indptr))
    merged.data[merged.indices == rows] = 0
    merged.eliminate_zeros()
    return merged


def _strongest_ties(W: Any, scale: np.ndarray) -> np.ndarray:
    """Return the column of each row's greatest scaled weight; the last, among near equals."""
    near = 1 - 1e-6
    if not sparse.issparse(W):
        values = (W * scale)[:, ::-1]
        return len(W) - 1 - (values >= near * values.max(axis=1, keepdims=True)).argmax(axis=1)
    counts = np.diff(W.indptr)
    joined, values = np.flatnonzero(counts), W.data * scale[W.indices]
    starts = W.indptr[joined]
    best = np.repeat(near * np.maximum.reduceat(values, starts), counts[joined])
    partners = np.zeros(len(counts), dtype=W.indices.dtype)
    partners[joined] = np.maximum.reduceat(W.indices * (values >= best), starts)
    return partners

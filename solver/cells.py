"""A coarse copy of a graph, whose nodes are cells of closely joined points.

Label weights, seeds and suggestions are worked out on cells, so that a new label costs about the
same however many points there are. Stray points vanish into a neighbouring cell.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from .graph import Graph

#: Few enough cells for dense linear algebra on every click.
FEW_CELLS = 200


@dataclass(frozen=True)
class Cells:
    """A partition of n points into m cells.

    Attributes
    ----------
    of : ndarray of shape (n,)
        Each point's cell.
    sizes, volumes : ndarray of shape (m,)
        Each cell's number of points, and the sum of their degrees.
    W : ndarray or CSR array of shape (m, m)
        The total weight between two cells, with a zero diagonal.
    """

    of: np.ndarray
    sizes: np.ndarray
    volumes: np.ndarray
    W: Any


def fine_cells(graph: Graph) -> Cells:
    """Return as many cells as can be factorised in a few milliseconds: often single points."""
    n = len(graph.degrees)
    points = Cells(np.arange(n), np.ones(n), graph.degrees, graph.W)
    most = 2500 if sparse.issparse(graph.W) else 500
    return graph.stage("fine cells", lambda: _grow(graph, points, n / most))


def coarse_cells(graph: Graph) -> tuple[Cells, np.ndarray]:
    """Return at most `FEW_CELLS` cells with a dense W, and the points that they hold.

    Components too small to fill a cell are left out, and their points' cell is −1. The points are
    listed cell by cell, the best connected of each cell first.
    """

    def build() -> tuple[Cells, np.ndarray]:
        least = len(graph.degrees) / FEW_CELLS
        cells = _grow(graph, fine_cells(graph), least)
        kept = cells.sizes >= least
        of = np.where(kept, np.cumsum(kept) - 1, -1)[cells.of]
        W = cells.W[kept][:, kept]
        W = W.toarray() if sparse.issparse(W) else W
        # Single precision, so that rounding does not choose between points that are alike.
        ranked = np.lexsort((-(graph.W @ graph.degrees).astype(np.float32), of))
        return Cells(of, cells.sizes[kept], cells.volumes[kept], W), ranked[of[ranked] >= 0]

    return graph.stage("coarse cells", build)


def representatives(graph: Graph, eligible: np.ndarray) -> np.ndarray:
    """Return each coarse cell's best connected point among the ``eligible``, or −1."""
    cells, ranked = coarse_cells(graph)
    ranked = ranked[eligible[ranked]]
    firsts = ranked[np.diff(cells.of[ranked], prepend=-1) > 0]
    points = np.full(len(cells.sizes), -1)
    points[cells.of[firsts]] = firsts
    return points


def label_counts(cells: Cells, codes: np.ndarray, n_known: int) -> np.ndarray:
    """Return the number of labels of each class in each cell, of shape (m, n_known)."""
    rows = np.flatnonzero((codes >= 0) & (cells.of >= 0))
    counts = np.zeros((len(cells.sizes), n_known))
    np.add.at(counts, (cells.of[rows], codes[rows]), 1)
    return counts


def _grow(graph: Graph, cells: Cells, least: float) -> Cells:
    """Merge cells along their strongest ties until each has ``least`` points or no neighbour."""
    while True:
        small = (cells.sizes < least) & (cells.W @ np.ones(len(cells.sizes)) > 0)
        if not small.any():
            return cells
        graph.report("Grouping the points")
        # The smaller cells go first, which keeps the sizes even.
        small &= cells.sizes <= np.median(cells.sizes[small])
        m = len(small)
        partners = np.where(small, _strongest_ties(cells.W, cells.volumes**-0.5), np.arange(m))
        count, merged = connected_components(_selector(partners, m), directed=False)
        cells = Cells(
            merged[cells.of],
            np.bincount(merged, cells.sizes),
            np.bincount(merged, cells.volumes),
            _contract(cells.W, _selector(merged, count)),
        )


def _selector(columns: np.ndarray, width: int) -> sparse.csr_array:
    """Return the matrix with a single 1 in each row, at ``columns``."""
    m = len(columns)
    index = np.arange(m + 1, dtype=np.int32)
    return sparse.csr_array((np.ones(m), columns.astype(np.int32), index), (m, width))


def _contract(W: Any, selector: sparse.csr_array) -> Any:
    if not sparse.issparse(W):
        merged = selector.T @ (W @ selector)
        np.fill_diagonal(merged, 0)
        return merged
    # Renumbering the columns is the product with the selector, less the adding of repeats.
    renumbered = sparse.csr_array((W.data, selector.indices[W.indices], W.indptr), selector.shape)
    merged = selector.T.tocsr() @ renumbered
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

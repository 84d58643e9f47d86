"""A coarse copy of a graph, whose nodes are cells of closely joined points.

Label weights, seeds and suggestions are worked out on cells, so that a new label costs about the
same however many points there are. Stray points vanish into a neighbouring cell.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .graph import Graph
from .merging import merge_nodes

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
    # The cells of a graph that fills in when it is factored do so too.
    filling = graph.is_large and not graph.factorable
    most = (1000 if filling else 2500) if sparse.issparse(graph.W) else 500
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
        merged, W = merge_nodes(cells.W, cells.volumes, small)
        sizes, volumes = np.bincount(merged, cells.sizes), np.bincount(merged, cells.volumes)
        cells = Cells(merged[cells.of], sizes, volumes, W)

"""A coarse copy of a graph, whose nodes are cells of closely joined points.

Whatever takes several rounds is worked out on cells, so that it costs the same however many points
there are. A small graph's cells are its distinct points, and each further one merges a pair.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..graphs.graph import Graph
from ..linalg.factorisation import Factor, scaled_laplacian
from ..linalg.merging import contract, merge_nodes

#: Few enough cells for dense linear algebra on every click: so many for each 100 classes.
CELLS = 600


@dataclass(frozen=True, eq=False)
class Cells:
    """A partition of n points into m cells.

    Attributes
    ----------
    of : ndarray of shape (n,)
        Each point's cell.
    sizes, volumes : ndarray of shape (m,)
        Each cell's number of points, and the sum of their degrees.
    W : CSR array of shape (m, m)
        The total weight between two cells, with a zero diagonal.
    around : CSR array of shape (n, m)
        The share of each point's weight that goes to each cell.
    centres : ndarray of shape (m, d)
        The mean of each cell's coordinates.
    scatter : ndarray of shape (d, d)
        The points' covariance about their cells' centres.
    """

    of: np.ndarray
    sizes: np.ndarray
    volumes: np.ndarray
    W: sparse.csr_array
    around: sparse.csr_array
    centres: np.ndarray
    scatter: np.ndarray

    def __len__(self) -> int:
        return len(self.sizes)

    def totals(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Return the sum in each cell of ``values``, which has a row for each point in ``rows``."""
        return _members(self.of[rows], len(self)) @ values

    def solve(self, leaks: np.ndarray, currents: np.ndarray) -> np.ndarray:
        """Return the potentials F with (D − W + diag(leaks))F = ``currents``, of shape (m, c)."""
        roots = np.sqrt(self.volumes)
        return (Factor(self._Q, leaks / self.volumes)(currents.T / roots) / roots).T

    def leaks(self, classes: np.ndarray, n_classes: int) -> np.ndarray:
        """Return the share of each class's weight that leaves it, given each cell's class."""
        here = np.repeat(classes, np.diff(self.W.indptr))
        cuts = np.bincount(here, self.W.data * (here != classes[self.W.indices]), n_classes)
        return cuts / np.bincount(classes, self.volumes, n_classes).clip(min=1e-300)

    @cached_property
    def _Q(self) -> sparse.csr_array:
        return scaled_laplacian(self.W, self.volumes**-0.5, self.W.sum(axis=1) / self.volumes)


def cells_of(graph: Graph, n_known: int) -> Cells:
    """Return the graph's cells. There are too many only if it has too many components."""
    most = CELLS * (1 + (n_known - 1) // 100)
    return graph.stage(("cells", most), lambda: _merged(graph, most))


def _merged(graph: Graph, most: int) -> Cells:
    """Merge the smaller cells along their strongest ties, until ``most`` are left."""
    n = len(graph.degrees)
    of = graph.points
    sizes, volumes = np.bincount(of), np.bincount(of, graph.degrees)
    W = graph.W if len(sizes) == n else contract(graph.W, of)
    while len(sizes) > most and (joined := np.flatnonzero(W @ np.ones(len(sizes)))).size:
        graph.report("Grouping the points")
        smaller = joined[sizes[joined] <= np.median(sizes[joined])]
        chosen = np.zeros(len(sizes), dtype=bool)
        # Spread evenly through the canonical order, which runs along the first coordinate.
        count = min(len(sizes) - most, len(smaller))
        chosen[smaller[np.arange(count) * len(smaller) // count]] = True
        merged, W = merge_nodes(W, volumes, chosen)
        of, sizes, volumes = merged[of], np.bincount(merged[of]), np.bincount(merged, volumes)
    X, edges = graph.coordinates, sparse.csr_array(graph.W)
    members = _members(of, len(sizes))
    centres = members @ X / sizes[:, None]
    scatter = (X.T @ X - (centres.T * sizes) @ centres) / n
    around = edges @ members.T.tocsr()
    around.data /= np.repeat(graph.degrees, np.diff(around.indptr))
    return Cells(of, sizes, volumes, sparse.csr_array(W), around, centres, scatter)


def _members(of: np.ndarray, count: int) -> sparse.csc_array:
    """Return the matrix that sums values, one for each entry of ``of``, cell by cell."""
    index = np.arange(len(of) + 1, dtype=np.int32)
    return sparse.csc_array((np.ones(len(of)), of.astype(np.int32), index), (count, len(of)))

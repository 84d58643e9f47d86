"""A coarse copy of a graph, whose nodes are cells of closely joined points.

Whatever takes several rounds is worked out on cells, so that it costs the same however many points
there are. A small graph's cells are its distinct points, and each further one merges a pair.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from ..graphs.edge_weights import NEIGHBORS, edge_matrix
from ..graphs.exhaustive_search import ExhaustiveSearch
from ..graphs.graph import Graph
from ..linalg.factorisation import Factor, scaled_laplacian
from ..linalg.merging import contract, merge_nodes, selector

#: Few enough cells for dense linear algebra on every click: so many for each 100 classes.
CELLS = 600
#: In many dimensions, this share of a cell's weight goes to the cells that lie nearest to it.
_FAR_SHARE = 0.02
#: That begins at the first of these dimensions, and is in full at the second.
_MANY = 5, 10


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
        The total weight between two cells, with a zero diagonal; and see `_far_ties`.
    around : CSR array of shape (n, m)
        The share of each point's weight that goes to each cell.
    centres : ndarray of shape (m, d)
        The mean of each cell's coordinates.
    scatter : ndarray of shape (d, d)
        The points' covariance about their cells' centres.
    fills : bool
        Whether a factorisation would fill in, so that a dense one is quicker.
    """

    of: np.ndarray
    sizes: np.ndarray
    volumes: np.ndarray
    W: sparse.csr_array
    around: sparse.csr_array
    centres: np.ndarray
    scatter: np.ndarray
    fills: bool

    def __len__(self) -> int:
        return len(self.sizes)

    def totals(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Return the sum in each cell of ``values``, which has a row for each point in ``rows``."""
        totals = np.zeros((len(self), values.shape[1]), order="F")
        np.add.at(totals, self.of[rows], values)
        return totals

    def network(self, leaks: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """Return what takes currents to the potentials F with (D − W + diag(leaks))F = currents."""
        roots, shift = np.sqrt(self.volumes), leaks / self.volumes
        return lambda currents: (self._factor.solve_at(shift, currents.T / roots) / roots).T

    @cached_property
    def masses(self) -> np.ndarray:
        """The cells' sizes, in units in which they add up to the graph's volume."""
        return self.sizes * (self.volumes.sum() / len(self.of))

    def conductance(self, classes: np.ndarray, n_classes: int) -> float:
        """Return the mean share of a class's weight that leaves it, over what chance would give."""
        here = np.repeat(classes, np.diff(self.W.indptr))
        cuts = np.bincount(here, self.W.data * (here != classes[self.W.indices]), n_classes)
        shares = cuts / np.bincount(classes, self.volumes, n_classes).clip(min=1e-300)
        return float(shares.sum() / max(n_classes - 1, 1))

    @cached_property
    def _factor(self) -> Factor:
        Q = scaled_laplacian(self.W, self.volumes**-0.5, self.W @ np.ones(len(self)) / self.volumes)
        return Factor(Q.toarray() if self.fills else Q)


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
        count = min(len(sizes) - most, 1 + len(joined) * 4 // 5)
        chosen = np.zeros(len(sizes), dtype=bool)
        chosen[joined[_smallest(sizes[joined], volumes[joined], count)]] = True
        merged, W = merge_nodes(W, volumes, chosen)
        of, sizes, volumes = merged[of], np.bincount(merged[of]), np.bincount(merged, volumes)
    X, edges = graph.coordinates, sparse.csr_array(graph.W)
    members = selector(of, len(sizes))
    centres = members.T @ X / sizes[:, None]
    covariance = X.T @ X / n
    scatter = covariance - (centres.T * sizes) @ centres / n
    around = edges @ members
    around.data /= np.repeat(graph.degrees, np.diff(around.indptr))
    fills = not graph.route.factorises and len(sizes) <= most
    cells = Cells(of, sizes, volumes, sparse.csr_array(W), around, centres, scatter, fills)
    # About so many directions share the points' variance, which is 1 in all.
    dimensions = 1 / ((covariance**2).sum() or 1.0)
    share = np.interp(dimensions, _MANY, (0, _FAR_SHARE))
    return replace(cells, W=cells.W + share * _far_ties(cells, graph)) if share else cells


def _smallest(sizes: np.ndarray, volumes: np.ndarray, count: int) -> np.ndarray:
    """Return the ``count`` cells with the fewest points, and among those with the most volume.

    They go by what they are, and not by their place, so that one more point moves only those near.
    """
    # The bits of positive floating-point numbers sort as the numbers do.
    keys = (sizes.astype(np.int64) << 32) - volumes.astype(np.float32).view(np.int32)
    last = np.partition(keys, count - 1)[count - 1]
    return np.concatenate([np.flatnonzero(keys < last), np.flatnonzero(keys == last)])[:count]


def _far_ties(cells: Cells, graph: Graph) -> sparse.csr_array:
    """Share out each cell's mass among the nearest cells of its component.

    A class may consist of tight clumps, such as paraphrases, that the points' neighbours hardly
    leave. Where the clumps lie then says more than the few edges between them. In few dimensions
    such ties would only cut across the bends of a shape.
    """
    m, count = len(cells), min(NEIGHBORS, len(cells) - 1)
    parts = np.empty(m, dtype=int)
    parts[cells.of] = graph.components
    ends = ExhaustiveSearch(cells.centres)(cells.centres, count + 1)[1].astype(np.int32)
    tied = (ends != np.arange(m)[:, None]) & (parts[ends] == parts[:, None])
    ties = edge_matrix(np.outer(cells.masses / (2 * count), np.ones(count + 1)), ends, tied)
    return ties + ties.T

"""Poisson learning: labels as sources and sinks."""

import numpy as np

from ..core.labels import Labels
from ..graphs.graph import Graph
from .laplace import LEAK
from .on_graph import OnGraph


class Poisson(OnGraph):
    """Make each label a source of its class (Calder, Cook, Thorpe and Slepčev, 2020).

        (D − W)H = Y − ȳ on the labelled rows and 0 elsewhere,  with dᵀH = 0

    where ȳ is the labels' mean. The authors assume a connected graph. Here each component has its
    own ȳ, and one whose labels all agree takes their class. The parameters are `MAVR`'s for the
    graph.

    Examples
    --------
    >>> path = np.eye(4, k=1) + np.eye(4, k=-1)
    >>> Poisson(graph="precomputed").fit(path, [0, -1, -1, 1]).response_[:, 1].round(2).tolist()
    [-0.75, -0.25, 0.25, 0.75]
    """

    def _spread(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        Y, rows, parts = labels.indicator(), labels.labelled, graph.components
        counts = np.zeros((parts.max() + 1, Y.shape[1]))
        np.add.at(counts, parts[rows], Y[rows])
        means = (counts / counts.sum(axis=1, keepdims=True).clip(1))[parts]
        Y[rows] -= means[rows]
        H = graph.solve(LEAK, Y / graph.root_degrees[:, None], graph.route.tolerance)
        H = (graph.floor.remove(H.T) / graph.root_degrees).T
        return H, H + (means == 1) * (abs(H).max() or 1.0)

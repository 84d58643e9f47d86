"""Laplace learning: the harmonic function through the labels."""

import numpy as np

from ..core.labels import Labels
from ..graphs.graph import Graph
from ..linalg.route import TIGHT
from .on_graph import OnGraph

#: Added to Q, so that a part of the graph that hangs by less than rounding is still solvable.
LEAK = 1e-13
#: Added to Q at the labelled rows, which holds the solution at zero there.
_HELD = 1e15


class Laplace(OnGraph):
    """Keep the labels, and average everywhere else (Zhu, Ghahramani and Lafferty, 2003).

        (D − W)H = 0 on the unlabelled rows,  H = Y on the labelled ones

    A response is the chance that a random walk meets that class's labels first. With few labels in
    many dimensions the walk forgets where it began, and one class takes nearly every row: `Poisson`
    repairs that. The parameters are `MAVR`'s for the graph.

    Examples
    --------
    >>> path = np.eye(5, k=1) + np.eye(5, k=-1)
    >>> Laplace(graph="precomputed").fit(path, [0, -1, -1, -1, 1]).response_[:, 1].round(2).tolist()
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    def _spread(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        H, roots = labels.indicator(), graph.root_degrees[:, None]
        free = labels.codes < 0
        pull = graph.W @ H / roots * free[:, None]
        solved = graph.solve(np.where(free, LEAK, _HELD), pull, TIGHT)[free]
        # The exact rows sum to 1, which undoes both the leak and Q's scaling by √d.
        H[free] = solved / solved.sum(axis=1, keepdims=True).clip(min=np.finfo(float).tiny)
        return H, H

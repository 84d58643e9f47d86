"""How far each point is, through the graph, from every label. The rule is ours."""

import numpy as np

from ..graphs.graph import Graph

#: LGC's γ for each point: labels then fill their own cluster, and hardly pass a bottleneck.
_GAMMA_PER_POINT = 2.0
#: A point that the labels reach with this share of the average has a novelty of one half.
_HALFWAY = 0.1
#: Where the solve iterates, this residual leaves each score right to about four decimals.
_TOLERANCE = 1e-3


def novelty_scores(graph: Graph, codes: np.ndarray) -> np.ndarray:
    """Return a score for each point, from 0 beside a label to 1 where no label reaches.

    It falls as the strongest of LGC's responses, D^-½H, rises. Every class has the same weight,
    and seeds take no part.

    Parameters
    ----------
    codes : ndarray of shape (n,)
        Each point's known class, or −1.
    """
    rows = np.flatnonzero(codes >= 0)
    if not rows.size:
        return np.ones(len(codes))
    _, classes, counts = np.unique(codes[rows], return_inverse=True, return_counts=True)
    Y = np.zeros((len(codes), len(counts)), order="F")
    Y[rows, classes] = 1 / (counts[classes] * graph.root_degrees[rows])
    graph.report("Scoring novelty")
    H = graph.smooth(Y, _GAMMA_PER_POINT * len(codes), _TOLERANCE)
    reach = H.max(axis=1).clip(min=0) / graph.root_degrees
    halfway = _HALFWAY * np.average(reach, weights=graph.degrees)
    return halfway / (halfway + reach)

"""How far each label is believed, by a vote of the labels around it. The rule is ours.

Each point belongs to the territory of its nearest label along the graph. Labels whose territories
touch are neighbours, and a neighbour has a whole vote if the border is as wide as is usual between
two labels of one class. So a label across a gap has no say, and it takes several to outvote one.
Where classes are round, the nearest class mean has a vote too.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from ..graphs.distances import squared_distances
from ..graphs.edge_weights import NEIGHBORS
from ..graphs.graph import Graph
from ..linalg.merging import contract
from .agreement import agreement

#: A label's own vote. It is doubted once another class leads by more than this among the rest.
_OWN_VOTE = 0.7
#: A class needs this many labels to outvote another's. Among fewer, every click counts.
_QUORUM = 5
#: The trust in a label falls by e to this for each vote of that lead.
_STEEPNESS = 5.0


@dataclass(frozen=True, eq=False)
class Votes:
    """An entry for each label.

    Attributes
    ----------
    leads : ndarray
        The votes by which another class leads around it; 0 if its own class does.
    trust : ndarray
        From 0 to 1. The best label of each class has 1, so that no class vanishes.
    quorate : ndarray of bool
        Whether its class has enough labels for the vote to say how well labels predict each other.
    """

    leads: np.ndarray
    trust: np.ndarray
    quorate: np.ndarray


def take_votes(graph: Graph, rows: np.ndarray, classes: np.ndarray) -> Votes:
    """Return the vote on the labels at the ascending ``rows``, whose ``classes`` count from 0."""
    counts, nothing = np.bincount(classes), np.zeros(len(rows))
    quorate = counts >= _QUORUM
    if counts.max() <= 2 or len(counts) == 1:
        return Votes(nothing, nothing + 1, quorate[classes])
    graph.report("Checking the labels")
    borders = _borders(graph, rows)
    # Only the widest borders count, as in many dimensions every territory touches every other.
    order = np.lexsort((borders.col, -borders.data.astype(np.float32), borders.row))
    order = order[np.arange(len(order)) - np.searchsorted(borders.row, borders.row) < NEIGHBORS]
    labels, voters, widths = borders.row[order], classes[borders.col[order]], borders.data[order]
    alike = classes[labels] == voters
    if not alike.any():
        return Votes(nothing, nothing + 1, quorate[classes])
    weights = np.minimum(widths / np.median(widths[alike]), 1)
    votes = sparse.csr_array((weights, (labels, voters)), (len(rows), len(counts))).toarray()
    votes += _vote_of_means(graph.coordinates[rows], classes)
    leads = votes.max(axis=1) - votes[np.arange(len(rows)), classes]
    # A vote is worth less where neighbouring labels often differ, as they do between fine classes.
    worth = (2 * np.average(alike, weights=weights) - 1) * quorate[votes.argmax(axis=1)]
    doubts, least = (worth * leads - _OWN_VOTE).clip(min=0), np.full(len(counts), np.inf)
    np.minimum.at(least, classes, doubts)
    return Votes(leads, np.exp(-_STEEPNESS * (doubts - least[classes])), quorate[classes])


def _vote_of_means(X: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Give the class with the nearest mean one vote, or as much as that rule beats chance by."""
    counts = np.bincount(classes)
    identity = np.eye(len(counts))
    shares = identity[classes] / counts
    nearest = squared_distances(X, shares.T @ X).argmin(axis=1)
    return identity[nearest] * agreement(shares, nearest)


def _borders(graph: Graph, rows: np.ndarray) -> sparse.coo_array:
    """Return the weight of the edges between each two labels' territories, of shape (l, l)."""
    W, lengths = graph.stage("edge lengths", lambda: _lengths(graph))
    nearest = dijkstra(lengths, indices=rows, min_only=True, return_predecessors=True)[2]
    return sparse.coo_array(contract(W, np.searchsorted(rows, nearest)))


def _lengths(graph: Graph) -> tuple[sparse.csr_array, sparse.csr_array]:
    W = sparse.csr_array(graph.W)
    # Single precision, so that rounding does not choose between paths that are alike.
    lengths = (W.data.clip(min=1e-30) ** -0.5).astype(np.float32).astype(float)
    return W, sparse.csr_array((lengths, W.indices, W.indptr), W.shape)

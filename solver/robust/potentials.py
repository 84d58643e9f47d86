"""Each class's potential at each point, which the Robust mode's Y is made to produce. It is ours.

Think of the graph as an electric network. Each label is wired to its class's terminal, as firmly as
it is trusted. Every point is also wired, weakly, to the terminal of the class that it is guessed to
have. A class's potential is what arises when its terminal is at 1 and the others are at 0:

    (D − W + sD + Λ)F = sD·guesses + Λ·labels

The weak wires, s, follow the share of each class's weight that leaves it: where classes lie apart
the graph alone decides, and where they run into each other the guesses count for more. With many
labels, s also follows whether the Gaussians or the labels' neighbours predict those labels better.
"""

from dataclasses import dataclass

import numpy as np

from ..graphs.graph import Graph
from .cells import cells_of
from .guesses import LEAST_WIRE, WIRE, guess_classes
from .trust import take_votes

#: The weak wires grow by this power of the Gaussians' odds of being right over the neighbours'.
_MERIT_POWER = 3.0
#: The residual of the last solve. It can be loose, since Y is made from its result.
TOLERANCE = 1e-3


@dataclass(frozen=True, eq=False)
class Potentials:
    """The result for one set of labels.

    Attributes
    ----------
    values : ndarray of shape (n, c)
        From 0 to 1; all zero in a row that no label reaches, and in a class that has no label.
    doubted : ndarray of row indices
        The labels that the others outvote, or that their neighbours and the Gaussians both deny.
    overlap : float
        From 0 where the classes lie apart, to 1 where the graph hardly tells them apart.
    """

    values: np.ndarray
    doubted: np.ndarray
    overlap: float


def find_potentials(graph: Graph, codes: np.ndarray, n_known: int, n_classes: int) -> Potentials:
    """Return the potentials for ``codes``, which has each point's class or −1."""
    n, rows, reached = len(codes), np.flatnonzero(codes >= 0), graph.reached_from(codes >= 0)
    columns, classes = np.unique(codes[rows], return_inverse=True)
    # First, because the vote holds Python's lock, and the graph's preparation needs it to start.
    cells, votes = cells_of(graph, n_known), take_votes(graph, rows, classes)
    trust = votes.trust
    labels = np.eye(len(columns))[classes] * trust[:, None]
    graph.report("Spreading the labels")
    guess = guess_classes(graph, cells, rows, labels, reached)

    named = guess.gaussians(graph.coordinates[rows]).argmax(axis=1)
    mistakes = np.c_[votes.leads > 0, named != classes][votes.quorate].sum(axis=0)
    # Each one's odds: the labels that it gets right beyond chance, against those that it misses.
    beyond = (votes.quorate.sum() * (1 - 1 / len(columns)) - mistakes).clip(min=0)
    of_neighbours, of_gaussians = (beyond + 2) / (mistakes + 2)
    merit = (of_gaussians / of_neighbours) ** _MERIT_POWER
    spare = (len(rows) - len(columns)) / n
    pull = min((guess.pull + spare) * merit, WIRE / 2) + LEAST_WIRE

    roots, guesses = graph.root_degrees[:, None], np.zeros((n, len(columns)))
    guesses[np.arange(n), guess.classes] = graph.root_degrees * reached
    wires, currents = np.full(n, pull), pull * guesses
    wires[rows] += WIRE * trust
    currents[rows] += WIRE * labels * roots[rows]
    values = np.zeros((n, n_classes), order="F")
    solved = graph.solve(wires, currents, TOLERANCE, guesses)
    solved /= roots
    values[:, columns] = solved.clip(min=0, out=solved)
    doubted = (trust < 0.5) | ((votes.leads > 1) & (named != classes))
    return Potentials(values, rows[doubted], min(guess.conductance, 1.0) ** 0.5)

"""A guess at every point's class, made on the cells. The rule is ours.

The first guess feeds the same current into each class's labels, as Poisson learning does, but with
those labels wired together. Each round then fits Gaussians to the classes, weighs them against the
last potentials, and spreads the result.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from ..core.decision import leads
from ..core.memo import Report
from ..core.threads import in_parallel
from ..graphs.distances import chunks
from ..graphs.graph import Graph
from .agreement import agreement
from .cells import Cells
from .gaussians import Gaussians, fit_gaussians

#: A trusted label's wire, over its point's degree. Above 1, its neighbours cannot outweigh it.
WIRE = 4.0
#: Every wire has at least this share of a degree, so that the network can be solved.
LEAST_WIRE = 1e-8
#: Rounds on the cells, before the last guess is made for each point.
_ROUNDS = 6
#: The graph's evidence for a class is its potential to this power.
_GRAPH_POWER = 2
#: The Gaussians count by this power of their agreement with the classes, so not at all on rings.
_AGREEMENT_POWER = 3.0
#: The whole graph loses as much of the first guess's current as this share of one point passes on.
_LOSS = 0.01


@dataclass(frozen=True, eq=False)
class Guess:
    """Each point's likeliest class, how firmly to hold it there, and the classes' shapes."""

    classes: np.ndarray
    pull: float
    conductance: float
    gaussians: Gaussians


def guess_classes(
    graph: Graph, cells: Cells, rows: np.ndarray, labels: np.ndarray, reached: np.ndarray
) -> Guess:
    """Guess from the ``labels`` at ``rows``: a column for each class, weighted by trust."""
    inside = (np.bincount(cells.of, reached) > 0)[:, None]
    held = cells.totals(rows, labels) / cells.sizes[:, None]
    # Between a point and the bulk of its cell, resistance grows with the logarithm of their size.
    wires = graph.degrees[rows] / (1 / WIRE + np.log(cells.sizes[cells.of[rows]]))
    feeds = cells.totals(rows, labels * wires[:, None])
    potentials = _first_guess(cells, feeds, inside[:, 0]) * inside
    # Any weaker than the classes' conductance, and their potentials would fade round by round.
    pull = cells.conductance(potentials.argmax(axis=1), labels.shape[1])
    weak = (pull + LEAST_WIRE) * cells.masses
    spread, labelled = cells.network(weak + feeds.sum(axis=1)), graph.coordinates[rows]
    for rounds_left in range(_ROUNDS, -1, -1):
        support = _support(potentials)
        weights = (softmax(support, axis=1) * inside + held) * cells.sizes[:, None]
        gaussians = fit_gaussians(cells, weights, labelled, labels)
        odds = gaussians(cells.centres)
        worth = agreement(weights, odds.argmax(axis=1)) ** _AGREEMENT_POWER
        if rounds_left:
            guesses = softmax(worth * odds + support, axis=1) * inside
            potentials = spread(weak[:, None] * guesses + feeds)

    def best(at: slice, report: Report) -> np.ndarray:
        odds = _support(cells.around[at] @ potentials) + worth * gaussians(graph.coordinates[at])
        # Single precision, so that rounding does not choose between classes that are alike.
        return odds.astype(np.float32).argmax(axis=1)

    runs = list(chunks(len(reached), labels.shape[1]))
    conductance = cells.conductance(potentials.argmax(axis=1), labels.shape[1])
    return Guess(
        np.concatenate(in_parallel(best, runs, graph.report)), pull, conductance, gaussians
    )


def _first_guess(cells: Cells, feeds: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Feed one unit of current into each class's terminal, and return shares that follow it."""
    held = cells.network(_LOSS / len(cells.of) * cells.masses + feeds.sum(axis=1))(feeds)
    totals = feeds.sum(axis=0)
    currents = np.eye(len(totals)) * (1 + 1e-12) - feeds.T @ held / totals[:, None]
    spread = held @ np.linalg.inv(currents) / np.maximum(totals, 1e-100 * totals.max())
    spread /= np.median(leads(spread[inside])) or 1.0
    return softmax(spread, axis=1)


def _support(potentials: np.ndarray) -> np.ndarray:
    """Return the graph's evidence for each class, as log odds."""
    return _GRAPH_POWER * np.log(potentials + 1e-9)

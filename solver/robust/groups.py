"""Groups of rows that may be a class nobody labelled, best first. The rule is ours.

Seeds, the suggested count and the rows to label next all come from this one ranking. Its candidates
are the nodes of the graph's hierarchy that hold no label.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from ..graphs.distances import squared_distances, squared_lengths
from ..graphs.graph import Graph
from .cells import cells_of
from .hierarchy import build_hierarchy
from .merits import LEAST_CLASS, find_merits

#: Rows are divided by this power of their length, so their direction from the middle counts more.
_DRAWN_IN = 1 / 3


@dataclass(frozen=True, eq=False)
class Candidate:
    """One group, in canonical rows.

    Attributes
    ----------
    rows : ndarray
        The most typical first.
    leak : float
        The share of its edges' weight that leaves it.
    strength : float
        Positive if the evidence is enough to count it as a class.
    """

    rows: np.ndarray
    leak: float
    strength: float


class Ranking:
    """The candidates, with the likely classes first.

    A candidate never holds an earlier one's most typical row, but it may be another part of an
    earlier one: two classes without labels may first be met as one. Its merit counts by its
    distance from the labels and from those earlier rows.

    Parameters
    ----------
    codes : ndarray of shape (n,)
        Each point's known class, or −1.
    """

    def __init__(self, graph: Graph, codes: np.ndarray, n_known: int) -> None:
        cells, rows = cells_of(graph, n_known), np.flatnonzero(codes >= 0)
        tree = graph.stage(("hierarchy", cells), lambda: build_hierarchy(cells))
        labels = np.eye(n_known)[codes[rows]]
        means = labels.T @ graph.coordinates[rows] / labels.sum(axis=0)[:, None]
        held = cells.totals(rows, labels)
        free = tree.totals(held.sum(axis=1)) == 0
        merits = find_merits(cells, tree, held, means, ~free[tree.parents])
        self._nodes, self._tree, self._merits = np.flatnonzero(free), tree, merits
        self._means, self._centres, self._of = means, cells.centres, cells.of
        # Single precision, so that rounding does not choose between points that are alike.
        self._ties = graph.stage("ties", lambda: (graph.W @ graph.degrees).astype(np.float32))
        self.n_labels = len(rows)

    def _picks(self) -> Iterator[tuple[int, np.ndarray]]:
        """Yield each node, with its places in the hierarchy's order, the most typical first."""
        tree, merits, nodes = self._tree, self._merits, self._nodes
        tiers = 2 * (merits.sizes >= LEAST_CLASS) + (merits.strengths > 0)
        centres = _drawn_in(merits.centres)
        distances = squared_distances(centres, _drawn_in(self._means)).min(axis=1)
        while nodes.size:
            first = nodes[tiers[nodes] == tiers[nodes].max()]
            # Single precision, so that rounding does not choose between groups that are alike.
            scores = (merits.scores[first] * (distances[first] + 1e-6)).astype(np.float32)
            node = first[scores.argmax()]
            places = tree.most_typical(node)
            yield node, places
            nodes = nodes[(tree.starts[nodes] > places[0]) | (tree.ends[nodes] <= places[0])]
            seed = _drawn_in(self._centres[tree.order[places[:1]]])
            distances = np.minimum(distances, squared_distances(centres, seed)[:, 0])

    def typical_rows(self) -> Iterator[int]:
        """Yield the most typical row of each group in turn."""
        return (self._rows(places[:1])[0] for _, places in self._picks())

    def seeds(self, count: int) -> np.ndarray:
        """Return the most typical row of each of the first ``count`` groups, or −1."""
        return np.fromiter(chain(self.typical_rows(), repeat(-1)), int, count)

    def candidates(self, seeded: int, further: int) -> list[Candidate]:
        """Return the first ``seeded`` groups, the likely ones and ``further``, sharing no row."""
        tree, merits = self._tree, self._merits
        owners, chosen = np.full(len(tree.order), -1), dict[int, np.ndarray]()
        for node, places in self._picks():
            if len(chosen) >= seeded and merits.strengths[node] <= 0:
                if not further or merits.sizes[node] < LEAST_CLASS:
                    break
                if owners[places].max() >= 0:
                    continue
                further -= 1
            owners[places], chosen[node] = node, places
        return [
            Candidate(self._rows(at[owners[at] == node]), tree.leaks[node], merits.strengths[node])
            for node, at in chosen.items()
        ]

    def _rows(self, places: np.ndarray) -> np.ndarray:
        """Return the points cell by cell, the best connected of each first."""
        turns = np.full(len(self._centres), -1)
        turns[self._tree.order[places]] = np.arange(len(places))
        turns = turns[self._of]
        rows = np.flatnonzero(turns >= 0)
        return rows[np.lexsort((-self._ties[rows], turns[rows]))]


def rank_groups(graph: Graph, codes: np.ndarray, n_known: int) -> Ranking:
    """Return the `Ranking` for these labels, computed once."""

    def build() -> Ranking:
        graph.report("Looking for groups without a label")
        return Ranking(graph, codes, n_known)

    rows = np.flatnonzero(codes >= 0)
    return graph.stage(("ranking", rows.tobytes(), codes[rows].tobytes()), build)


def _drawn_in(X: np.ndarray) -> np.ndarray:
    return X / squared_lengths(X).clip(min=1e-100)[:, None] ** (_DRAWN_IN / 2)

"""What MAVR, BAVR and LGC share: a label matrix, and the paper's problem on the graph."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.checks import check_choice, check_count, check_number
from ..core.labels import Labels, encode_labels
from ..graphs.graph import Graph
from ..optimise.optimum import Optimum, certify, find_optimum
from ..optimise.problem import Problem, Solution
from ..robust.groups import Ranking, rank_groups
from ..robust.novelty import novelty_scores
from ..robust.potentials import TOLERANCE, Potentials, find_potentials
from ..robust.sources import made_for, make_sources
from .on_graph import OnGraph


@dataclass(frozen=True)
class Terms:
    """All of a method's problem but Y. If ``separate``, each class stands against the rest."""

    gamma: float
    tau: float | None = None
    tau_factor: float = 1.0
    P: Any = None
    balance: float = 0.0
    constrained: bool = True
    separate: bool = False

    def __post_init__(self) -> None:
        check_number("gamma", self.gamma)
        check_number("tau", self.tau, optional=True)
        check_number("tau_factor", self.tau_factor)

    def pose(self, Y: np.ndarray, labels: Labels, mixes: np.ndarray | None = None) -> Problem:
        tau = self.tau or self.tau_factor * float(np.sqrt(len(labels.labelled)))
        if self.separate and mixes is None:
            mixes = 2 * np.eye(Y.shape[1]) - 1
        options = self.balance, self.constrained, mixes, labels.multi_label
        return Problem(Y, self.P, self.gamma, tau, *options)


class GraphClassifier(OnGraph):
    """Base of the paper's methods. A subclass gives `_terms`; `MAVR` lists the attributes."""

    n_unknown: int
    label_weighting: str
    seeding: bool

    def _terms(self) -> Terms:
        raise NotImplementedError

    def _encode(self, y: Any) -> Labels:
        check_count("n_unknown", self.n_unknown, zero=True)
        return encode_labels(y, self.n_unknown)

    def _spread(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        check_choice("label_weighting", self.label_weighting, ("balanced", "none"))
        check_choice("seeding", self.seeding, (True, False))
        if not (plain := self.label_weighting == "none" or labels.multi_label):
            graph.prepare(len(labels.classes), TOLERANCE)
        seeds, seeded = self._seed(graph, labels)
        if plain:
            self._potentials = None
            self._problem = self._terms().pose(self._plain_targets(graph, seeded), seeded)
            self._optimum = find_optimum(graph, self._problem)
        else:
            self._potentials = _potentials(graph, seeded)
            self._problem, self._optimum = _solve(graph, self._terms(), seeded, self._potentials)
        self.rho_ = self._optimum.solution.rho
        self.seeds_ = np.where(seeds >= 0, self._order[seeds], -1)
        return self._optimum.solution.H, self._scores(labels)

    def _seed(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, Labels]:
        """Return each unknown class's seed row or −1, and the labels with the seeds among them."""
        if not (self.seeding and labels.n_unknown) or labels.multi_label:
            return np.full(labels.n_unknown, -1), labels
        seeds = rank_groups(graph, labels.codes, labels.n_known).seeds(labels.n_unknown)
        codes = labels.codes.copy()
        codes[seeds[seeds >= 0]] = labels.n_known + np.flatnonzero(seeds >= 0)
        return seeds, replace(labels, codes=codes)

    def _plain_targets(self, graph: Graph, labels: Labels) -> np.ndarray:
        """Return Y where it is not made from potentials."""
        return labels.indicator()

    def _scores(self, labels: Labels) -> np.ndarray:
        """Return D^-½H, in which a point's degree no longer shows."""
        return self._optimum.scores / self._graph.root_degrees[:, None]

    def _doubted(self) -> np.ndarray:
        return self._potentials.doubted if self._potentials else super()._doubted()

    def _expected_accuracy(self) -> float | None:
        if self._potentials is None:
            return None
        # With too few labels to tell, classes that run into each other are seldom right.
        return 1 - self._potentials.overlap if self.accuracy_ is None else self.accuracy_

    @property
    def ranking_(self) -> Ranking:
        """The groups without a label, which `suggestions` puts in the caller's terms."""
        with self._blas_threads():
            return rank_groups(self._graph, self._labels.codes, self._labels.n_known)

    @property
    def tied_(self) -> list[tuple[int, ...]]:
        return self._problem.tied

    @property
    def solution_(self) -> Solution:
        return replace(self._optimum.solution, H=self.response_)

    @property
    def targets_(self) -> np.ndarray:
        return self._restore(self._problem.targets.T)

    @property
    def novelty_(self) -> np.ndarray:
        codes = self._labels.codes
        if self._labels.multi_label:
            codes = np.where((codes > 0).any(axis=1), codes.argmax(axis=1), -1)
        key = ("novelty of labels", codes.tobytes())
        with self._blas_threads():
            scores = self._graph.stage(key, lambda: novelty_scores(self._graph, codes), keep=1)
        return self._restore(self._copies.average(scores[:, None])[:, 0])


def _potentials(graph: Graph, labels: Labels) -> Potentials:
    rows, counts = labels.labelled, (labels.n_known, len(labels.classes))
    key = "potentials", rows.tobytes(), labels.codes[rows].tobytes(), *counts
    return graph.stage(key, lambda: find_potentials(graph, labels.codes, *counts))


def _solve(
    graph: Graph, terms: Terms, labels: Labels, potentials: Potentials
) -> tuple[Problem, Optimum]:
    """Make Y from the potentials, and solve for it."""
    rows = labels.labelled
    factor = terms.tau / np.sqrt(len(rows)) if terms.tau else terms.tau_factor
    asked = terms.gamma, factor if terms.constrained else None
    options = *made_for(*asked), terms.separate
    sources = graph.stage(
        ("sources", potentials, *options),
        lambda: make_sources(graph, potentials, rows, *options),
        keep=3,
    )
    problem, optimum = terms.pose(sources.Y, labels, sources.mixes), None
    if options[:2] == asked and not problem.is_coupled:
        optimum = certify(graph, problem, sources.H, sources.rho, sources.scores)
    return problem, optimum or find_optimum(graph, problem)

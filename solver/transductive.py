"""What MAVR, BAVR and LGC share: a graph, a label matrix, and interpolation to new points."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from .base import SemiSupervisedClassifier
from .checks import check_choice, check_count
from .copies import Copies
from .graph import Graph
from .interpolation import interpolation_weights
from .labels import Labels, encode_labels
from .novelty import novelty_scores
from .optimum import find_optimum
from .ordering import to_caller_order
from .problem import Problem, Solution
from .targets import label_matrix
from .workspace import Workspace


class GraphClassifier(SemiSupervisedClassifier):
    """Base of the graph methods. A subclass gives `_pose`; `MAVR` lists the attributes."""

    n_unknown: int
    graph: str
    n_neighbors: int | None
    sigma: float | None
    metric: str
    label_weighting: str
    seeding: bool
    _previous_shift = 0.0

    def _pose(self, Y: np.ndarray, tau: float, labels: Labels) -> Problem:
        """Return the problem for the label matrix Y, where ``tau`` is the default τ = √l."""
        raise NotImplementedError

    def _successor(self) -> Self:
        successor = super()._successor()
        successor._previous_shift = self._optimum.shift
        return successor

    def _encode(self, y: Any) -> Labels:
        check_count("n_unknown", self.n_unknown, zero=True)
        return encode_labels(y, self.n_unknown)

    def _targets(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        """Return Y, and each unknown class's seed row or −1."""
        rows = labels.labelled
        options = (labels.n_known, labels.n_unknown, self.label_weighting)
        seeding = bool(self.seeding and labels.n_unknown)
        return graph.stage(
            ("label matrix", rows.tobytes(), labels.codes[rows].tobytes(), *options, seeding),
            lambda: label_matrix(graph, labels.codes, *options, seeding, self._copies.groups),
        )

    def _solve(self, workspace: Workspace, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        check_choice("label_weighting", self.label_weighting, ("balanced", "none"))
        check_choice("seeding", self.seeding, (True, False))
        graph = workspace.graph(self.graph, self.n_neighbors, self.sigma, self.metric)
        Y, seeds = self._targets(graph, labels)
        n_labels = len(labels.labelled) + np.count_nonzero(seeds >= 0)
        self._problem = self._pose(Y, float(np.sqrt(n_labels)), labels)
        self._optimum = find_optimum(graph, self._problem, self._previous_shift)
        self._previous_shift = 0.0
        self._graph, self._link = graph, (self.graph == "precomputed", self.metric)
        self.rho_, self.tied_ = self._optimum.solution.rho, self._problem.tied
        self.seeds_ = np.where(seeds >= 0, self._order[seeds], -1)
        self.sigma_, self.n_neighbors_ = graph.sigma, graph.n_neighbors
        scores = self._scores(labels)
        if self._link == (False, "cosine"):  # Multiples of a row are copies too.
            scores = Copies(workspace.neighbors("cosine").groups).average(scores)
        return self._optimum.solution.H, scores

    def _scores(self, labels: Labels) -> np.ndarray:
        """Return D^-½H, in which a point's degree no longer shows."""
        return self._optimum.scores / self._graph.root_degrees[:, None]

    def _beliefs(self, query: Workspace) -> np.ndarray:
        precomputed, metric = self._link
        beliefs = self._decision.fitted_beliefs
        if precomputed:
            return _weighted_by_affinity(query, self._restore(beliefs))
        return interpolation_weights(self._workspace, query, metric) @ beliefs

    @property
    def solution_(self) -> Solution:
        return replace(self._optimum.solution, H=self.response_)

    @property
    def targets_(self) -> np.ndarray:
        return self._restore(self._problem.targets.T)

    @property
    def affinity_(self) -> Any:
        return self._restore_square(self._graph.W)

    @property
    def laplacian_(self) -> Any:
        return self._restore_square(self._graph.Q)

    @property
    def novelty_(self) -> np.ndarray:
        codes = self._labels.codes
        if self._labels.multi_label:
            codes = np.where((codes > 0).any(axis=1), codes.argmax(axis=1), -1)
        key = ("novelty of labels", codes.tobytes())
        scores = self._graph.stage(key, lambda: novelty_scores(self._graph, codes), keep=1)
        return self._restore(self._copies.average(scores[:, None])[:, 0])

    def _restore_square(self, matrix: Any) -> Any:
        positions = self._restore(np.arange(len(self._order)))
        return matrix[positions][:, positions]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.graph == "precomputed"
        return tags


def _weighted_by_affinity(query: Workspace, beliefs: np.ndarray) -> np.ndarray:
    """Average the fitted rows' beliefs, weighted by each new row's affinities to them."""
    affinities = query.X
    if affinities.min() < 0:
        raise ValueError("Negative values in data passed as affinities to the fitted rows.")
    totals = affinities.sum(axis=1)[:, None].clip(1e-300)
    return to_caller_order(affinities @ beliefs / totals, query.order)

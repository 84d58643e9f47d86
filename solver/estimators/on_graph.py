"""What every method on the similarity graph shares: the graph, and interpolation to new points."""

from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from scipy import sparse

from ..core.checks import check_choice
from ..core.copies import Copies
from ..core.errors import InputError
from ..core.labels import Labels
from ..core.row_order import to_caller_order
from ..core.threads import blas_threads_for
from ..graphs.graph import Graph
from ..graphs.interpolation import interpolation_weights
from ..graphs.workspace import Workspace
from .base import SemiSupervisedClassifier


class OnGraph(SemiSupervisedClassifier):
    """Base of the transductive methods. A subclass gives `_spread`; `MAVR` lists the parameters."""

    def __init__(
        self,
        *,
        graph: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        metric: str = "euclidean",
        exact_neighbors: bool = False,
    ) -> None:
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.exact_neighbors = exact_neighbors

    def _spread(self, graph: Graph, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        """Return the responses and the scores, as `_solve` does."""
        raise NotImplementedError

    def _solve(self, workspace: Workspace, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        check_choice("exact_neighbors", self.exact_neighbors, (True, False))
        search = self.metric, self.exact_neighbors
        graph = self._graph = workspace.graph(self.graph, self.n_neighbors, self.sigma, *search)
        self._search = None if self.graph == "precomputed" else (*search, self.graph == "knn")
        self.sigma_, self.n_neighbors_ = graph.sigma, graph.n_neighbors
        with self._blas_threads():
            response, scores = self._spread(graph, labels)
        if self._search and self.metric == "cosine":  # Multiples of a row are copies too.
            scores = Copies(workspace.neighbors(*search).groups).average(scores)
        return response, scores

    def _blas_threads(self) -> AbstractContextManager[None]:
        """Any stage of the graph is computed under this, as the threads change its rounding."""
        W = self._graph.W
        return blas_threads_for(0 if sparse.issparse(W) else len(W))

    def _beliefs(self, query: Workspace) -> np.ndarray:
        beliefs = self._decision.fitted_beliefs
        if self._search is None:
            return _weighted_by_affinity(query, self._restore(beliefs))
        return interpolation_weights(self._workspace, query, *self._search) @ beliefs

    @property
    def affinity_(self) -> Any:
        return self._restore_square(self._graph.W)

    @property
    def laplacian_(self) -> Any:
        return self._restore_square(self._graph.Q)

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
        raise InputError("Negative values in data passed as affinities to the fitted rows.")
    totals = affinities.sum(axis=1)[:, None].clip(1e-300)
    return to_caller_order(affinities @ beliefs / totals, query.order)

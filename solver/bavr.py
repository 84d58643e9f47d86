"""Binary approximate volume regularisation, one class against the rest."""

import numpy as np

from .labels import Labels
from .problem import Problem
from .transductive import GraphClassifier


class BAVR(GraphClassifier):
    """Solve one constrained problem for each class (El-Yaniv, Pechyony and Vapnik, 2008).

        minimise ‖y − h‖² + γ hᵀQh  subject to ‖h‖ = τ

    with y positive on the class's labels, negative on the other labels and 0 elsewhere. The
    problems are separate, so there is no P and no class balance, and ``rho_`` has shape (c,).
    The parameters and the other attributes are those of `MAVR`.

    Examples
    --------
    >>> BAVR().fit([[0.0], [0.1], [5.0], [5.1]], ["a", None, None, "b"]).transduction_.tolist()
    ['a', 'a', 'b', 'b']
    """

    def __init__(
        self,
        n_unknown: int = 0,
        *,
        gamma: float = 1e4,
        tau: float | None = None,
        graph: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        metric: str = "euclidean",
        label_weighting: str = "balanced",
        seeding: bool = False,
    ) -> None:
        self.n_unknown = n_unknown
        self.gamma = gamma
        self.tau = tau
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.label_weighting = label_weighting
        self.seeding = seeding

    def _pose(self, Y: np.ndarray, tau: float, labels: Labels) -> Problem:
        against_the_rest = 2 * np.eye(Y.shape[1]) - 1
        tau = tau if self.tau is None else self.tau
        return Problem(Y, None, self.gamma, tau, 0.0, True, against_the_rest)

"""Binary approximate volume regularisation, one class against the rest."""

from .graph_base import GraphClassifier, Terms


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
        tau_factor: float = 1.0,
        graph: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        metric: str = "euclidean",
        exact_neighbors: bool = False,
        label_weighting: str = "balanced",
        seeding: bool = False,
    ) -> None:
        self.n_unknown = n_unknown
        self.gamma = gamma
        self.tau = tau
        self.tau_factor = tau_factor
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.exact_neighbors = exact_neighbors
        self.label_weighting = label_weighting
        self.seeding = seeding

    def _terms(self) -> Terms:
        return Terms(self.gamma, self.tau, self.tau_factor, separate=True)

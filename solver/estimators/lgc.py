"""Learning with local and global consistency."""

from .graph_base import GraphClassifier, Terms


class LGC(GraphClassifier):
    """Spread the labels over a graph (Zhou, Bousquet, Lal, Weston and Schölkopf, 2003).

        minimise ‖Y − H‖² + γ tr(HᵀQH) + γ′ tr(Hᵀ11ᵀHC)

    This is unconstrained `MAVR` with P = I, so ``rho_`` is −1; the parameters and attributes are
    as there. With ``label_weighting="none"`` it equals, up to the scale of each row, a converged
    ``LabelSpreading`` with α = γ / (1 + γ) on the same graph.

    Examples
    --------
    >>> LGC().fit([[0.0], [0.1], [5.0], [5.1]], [3, -1, -1, 7]).transduction_.tolist()
    [3, 3, 7, 7]
    """

    def __init__(
        self,
        n_unknown: int = 0,
        *,
        gamma: float = 1e4,
        balance: float = 0.0,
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
        self.balance = balance
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.exact_neighbors = exact_neighbors
        self.label_weighting = label_weighting
        self.seeding = seeding

    def _terms(self) -> Terms:
        return Terms(self.gamma, balance=self.balance, constrained=False)

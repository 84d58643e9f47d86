"""Multi-class approximate volume regularisation."""

from typing import Any

import numpy as np

from ..core.checks import check_columns
from ..core.errors import InputError
from ..core.labels import Labels
from ..graphs.graph import Graph
from ..linalg.general_regulariser import GeneralRegulariser
from ..optimise.optimum import find_optimum, solve_projected
from ..optimise.problem import Problem, Solution
from ..optimise.secular_curve import Secular
from ..robust.multilabel import check_threshold, learn_thresholds, threshold_scores, weigh_signs
from .graph_base import GraphClassifier, Terms


def solve_mavr(
    Q: Any,
    Y: Any,
    P: Any = None,
    gamma: float = 99.0,
    tau: float | None = None,
    balance: float = 0.0,
    constrained: bool = True,
) -> Solution:
    """Find the global optimum of the problem of Niu, Dai, du Plessis and Sugiyama (2014).

        minimise ‖Y − H‖² + γ tr(HᵀQHP) + γ′ tr(Hᵀ11ᵀHC)  subject to ‖H‖ = τ,  C = I − 11ᵀ/c

    Parameters
    ----------
    Q : array-like or sparse matrix of shape (n, n)
        Symmetric and positive semi-definite, such as a graph Laplacian.
    Y : array-like of shape (n, c), or (n,) for one column
    P : array-like of shape (c, c), optional
        Symmetric and positive definite. The identity by default.
    gamma : float
    tau : float, optional
        By default √l, where l is the number of rows of Y that are not zero.
    balance : float
        γ′.
    constrained : bool
        False drops the constraint, which fixes ρ = −1.

    Returns
    -------
    Solution

    Raises
    ------
    ConvergenceError
        If no accurate answer was reached.

    Examples
    --------
    >>> solution = solve_mavr([[1, -1], [-1, 1]], [[1, 0], [0, 1]], gamma=1)
    >>> solution.H.argmax(axis=1).tolist(), round(solution.rho, 4)
    ([0, 1], -0.7321)
    """
    Y = check_columns("Y", Y)
    problem = Problem(Y, P, gamma, tau, balance, constrained)
    regulariser = GeneralRegulariser(Q)
    if regulariser.Q.shape[0] != len(Y):
        raise InputError(f"Q has {regulariser.Q.shape[0]} rows, but Y has {len(Y)}.")
    return find_optimum(regulariser, problem).solution


class MAVR(GraphClassifier):
    """Learn all classes at once on a graph, including classes that have no label.

    Solves the problem of `solve_mavr`, with Q the graph's normalised Laplacian. The default graph,
    γ, label weighting and seeding are ours; `make_estimator` also offers the paper's.

    Parameters
    ----------
    n_unknown : int
        The number of classes with no label. They follow the known ones in ``classes_`` and P.
    P : array-like of shape (c, c), optional
        How the classes relate: symmetric and positive definite. A negative entry makes two
        classes resemble each other. The identity by default.
    gamma : float
        γ, the weight of smoothness on the graph.
    tau : float, optional
        τ, the norm of H. By default ``tau_factor`` × √l, for l labelled rows and seeds.
    tau_factor : float
    balance : float
        γ′, the weight of equal total responses among the classes.
    constrained : bool
        False drops ‖H‖ = τ, which fixes ρ = −1.
    graph : {"knn", "gaussian", "local", "precomputed"}
        Sparse self-tuning neighbours; the paper's two dense graphs; or X is itself W.
    n_neighbors : int, optional
        For "knn", the neighbours to join. For "local", the one that sets the scale (7).
    sigma : float, optional
        For "gaussian", the width. By default the median distance to the 7th neighbour.
    metric : {"euclidean", "cosine"}
    exact_neighbors : bool
        Compare every pair of rows, even where there are too many for that to be quick.
    label_weighting : {"balanced", "none"}
        "balanced" checks the labels against each other, and makes Y from them and from the shape
        of the classes, so that no class wins by its labels' number or degrees. "none" is 0/1.
    seeding : bool
        Whether to choose one point of each unknown class, and use it as a label.
    threshold : float or array-like of shape (c,), optional
        For multi-label y: a row gets the labels whose response is at least this, and y is not
        weighted. By default the thresholds are learned from the labelled rows.

    Attributes
    ----------
    classes_, transduction_, response_, label_distributions_, confidence_, accuracy_, ...
        As in every estimator. ``response_`` is H.
    rho_ : float
    solution_ : Solution
        H and ρ, with the residual, the method and whether this is the hard case.
    secular_ : Secular
        The function g(ρ), its poles and the paths of its root.
    tied_ : list of tuples
        Groups of columns that are identical. The first of a group takes all its points.
    seeds_ : ndarray of shape (n_unknown,)
        Each unknown class's seed row, or −1.
    novelty_ : ndarray of shape (n,)
        From 0 to 1, higher where the labels reach less.
    targets_ : ndarray of shape (n, c)
        Y as solved: weighted and seeded.
    affinity_, laplacian_ : ndarray or CSR array of shape (n, n)
        W and Q.
    sigma_, n_neighbors_ : float or None, int or None
        The values in use, for the graphs that have them.
    threshold_ : ndarray of shape (n, c), or None
        For multi-label y: the level that each response has to reach.

    Examples
    --------
    >>> from volumelab.datasets import generate
    >>> X, truth = generate("row", 300)
    >>> y = np.full(300, -1)
    >>> y[[0, 100]] = truth[[0, 100]]
    >>> model = MAVR(n_unknown=1).fit(X, y)
    >>> model.classes_.tolist(), bool(np.mean(model.transduction_ == truth) > 0.8)
    ([0, 1, 2], True)
    """

    def __init__(
        self,
        n_unknown: int = 0,
        *,
        P: Any = None,
        gamma: float = 1e4,
        tau: float | None = None,
        tau_factor: float = 1.0,
        balance: float = 0.0,
        constrained: bool = True,
        graph: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        metric: str = "euclidean",
        exact_neighbors: bool = False,
        label_weighting: str = "balanced",
        seeding: bool = True,
        threshold: Any = None,
    ) -> None:
        self.n_unknown = n_unknown
        self.P = P
        self.gamma = gamma
        self.tau = tau
        self.tau_factor = tau_factor
        self.balance = balance
        self.constrained = constrained
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.exact_neighbors = exact_neighbors
        self.label_weighting = label_weighting
        self.seeding = seeding
        self.threshold = threshold

    def _terms(self) -> Terms:
        return Terms(self.gamma, self.tau, self.tau_factor, self.P, self.balance, self.constrained)

    def _plain_targets(self, graph: Graph, labels: Labels) -> np.ndarray:
        if not labels.multi_label or self.label_weighting == "none" or self.threshold is not None:
            return labels.indicator()
        signs = labels.signs()
        key = ("weighed signs", signs.shape, signs.astype(np.int8).tobytes())
        return graph.stage(key, lambda: weigh_signs(graph, signs))

    def _scores(self, labels: Labels) -> np.ndarray:
        self._thresholds = None
        if not labels.multi_label:
            return super()._scores(labels)
        H = self._optimum.scores
        if self.threshold is None:
            self._thresholds = learn_thresholds(self._graph, H, labels.signs())
        else:
            self._thresholds = np.broadcast_to(check_threshold(self.threshold, H.shape[1]), H.shape)
        return threshold_scores(self._graph, H, self._thresholds)

    @property
    def threshold_(self) -> np.ndarray | None:
        return None if self._thresholds is None else self._restore(self._thresholds)

    @property
    def secular_(self) -> Secular:
        problem, equation = self._problem, self._optimum.equation
        goal = self._graph.route.tolerance * problem.label_norm
        with self._blas_threads():
            equation = equation or solve_projected(self._graph, problem, goal).equation
        return Secular(equation, problem.gamma, problem.tau, self.rho_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

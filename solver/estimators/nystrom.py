"""The Nyström approximation of a kernel matrix: its error, and LGC on the graph that it gives."""

from typing import Any

import numpy as np

from ..core.checks import check_choice, check_count, check_number
from ..core.labels import Labels
from ..graphs.coordinates import space_of
from ..graphs.distances import typical_distance
from ..graphs.workspace import Workspace
from ..kernels.expansion import Expansion
from ..kernels.functions import GaussianKernel
from ..kernels.prototypes import choose_prototypes
from ..kernels.reduced_graph import NystromGraph
from ..linalg.safe_cholesky import Definite
from .kernel_base import ExpansionClassifier

#: The default Gaussian width among random landmarks, which leave wider gaps than k-means does.
RANDOM_OVERLAP = 0.6
#: The Nyström error is measured among at most this many rows.
_MEASURED_ROWS = 2000


class NystromLGC(ExpansionClassifier):
    """LGC on the Nyström approximation of a Gaussian graph, with random landmarks: NYS-LGC.

    With K̃ = EW⁻¹Eᵀ and D̃ = diag(K̃1), it solves (I + γ(I − D̃^-½ K̃ D̃^-½))F = Y by Woodbury's
    identity. ``response_`` is K̃D̃^-½F: what a point receives from its neighbours. That ranks the
    classes of an unlabelled row as F does, and is defined for new rows too.

    Parameters
    ----------
    n_prototypes : int, optional
        The number of landmarks. By default a third of the rows, from 50 to 200.
    gamma : float
        The weight of smoothness; LGC's α is γ / (1 + γ).
    bandwidth, class_mass, metric, random_state
        As for `PVM`.

    Attributes
    ----------
    prototypes_ : ndarray of shape (m, d)
    bandwidth_ : float
    """

    def __init__(
        self,
        n_prototypes: int | None = None,
        *,
        gamma: float = 1e4,
        bandwidth: float | None = None,
        class_mass: bool = True,
        metric: str = "euclidean",
        random_state: Any = 0,
    ) -> None:
        self.n_prototypes = n_prototypes
        self.gamma = gamma
        self.bandwidth = bandwidth
        self.class_mass = class_mass
        self.metric = metric
        self.random_state = random_state

    def _expand(self, workspace: Workspace, labels: Labels) -> Expansion:
        check_number("gamma", self.gamma)
        chosen = choose_prototypes(workspace, self.n_prototypes, "random", self.metric, self._seed)
        self.prototypes_ = chosen.original

        def build() -> tuple[Expansion, NystromGraph, np.ndarray]:
            kernel = self._gaussian(workspace, chosen, RANDOM_OVERLAP)
            E = Expansion("NYS-LGC", space_of(workspace, self.metric), chosen.points, kernel)
            graph = NystromGraph(workspace, E)

            def gram(at: slice, block: np.ndarray) -> np.ndarray:
                # Whitened first, because W can be too near singular to be applied to EᵀD̃⁻¹E.
                G = graph.W.whiten(block.T) / np.sqrt(graph.degrees(block))
                return G @ G.T

            return E, graph, E.summed(workspace, gram)

        E, self._graph, self._gram = workspace.stage(("NYS-LGC", chosen, self.bandwidth), build)
        return E

    def _regress(self, workspace: Workspace, rows: np.ndarray, Y: np.ndarray) -> np.ndarray:
        graph, gamma = self._graph, self.gamma
        diagonal = np.full(len(self._gram), 1 + gamma)
        system = workspace.stage(
            ("NYS-LGC system", graph, gamma),
            lambda: Definite(np.diag(diagonal) - gamma * self._gram, diagonal),
        )
        E = self._expansion.dense_rows(workspace, rows)
        pull = graph.W.whiten(E.T @ (Y / np.sqrt(graph.degrees(E))[:, None]))
        return graph.W.solve(graph.W.lower @ system.solve(pull))

    def _influence(self, smoother: np.ndarray) -> np.ndarray:
        return np.zeros_like(smoother)


def nystrom_error(
    X: Any,
    n_prototypes: int,
    landmarks: str = "kmeans",
    *,
    bandwidth: float | None = None,
    random_state: int = 0,
) -> float:
    """Return ‖K − EW⁻¹Eᵀ‖ / ‖K‖, in the Frobenius norm, for the Gaussian kernel.

    Parameters
    ----------
    X : array-like or sparse matrix of shape (n, d), or Workspace
        Above 2,000 rows, K is compared among 2,000 of them.
    n_prototypes : int
    landmarks : {"kmeans", "random"}
    bandwidth : float, optional
        By default a quarter of the rows' root-mean-square distance from each other, so that it is
        the same for any landmarks.
    random_state : int
    """
    check_count("n_prototypes", n_prototypes)
    check_choice("landmarks", landmarks, ("kmeans", "random"))
    check_number("bandwidth", bandwidth, optional=True)
    workspace = X if isinstance(X, Workspace) else Workspace(X)
    space, n = space_of(workspace, "euclidean"), len(workspace)
    rows = np.random.default_rng(0).choice(n, min(n, _MEASURED_ROWS), replace=False)
    points = space.embed(workspace.X[rows])
    width = bandwidth / space.unit if bandwidth else typical_distance(points) / 4
    kernel = GaussianKernel(width or 1.0)
    centres = choose_prototypes(
        workspace, n_prototypes, landmarks, "euclidean", random_state
    ).points
    G, K = (
        Definite(kernel(centres, centres)).whiten(kernel(centres, points)),
        kernel(points, points),
    )
    return float(np.linalg.norm(K - G.T @ G) / np.linalg.norm(K))

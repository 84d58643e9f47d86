"""Laplacian regularised least squares, of Belkin, Niyogi and Sindhwani (JMLR 2006)."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import lu_factor, lu_solve

from ..core.checks import check_choice, check_number
from ..core.errors import InputError
from ..core.labels import Labels
from ..graphs.coordinates import space_of
from ..graphs.graph import Graph
from ..graphs.workspace import Workspace
from ..kernels.expansion import Expansion
from ..kernels.prototypes import MAX_CENTRES, choose_prototypes
from .kernel_base import ExpansionClassifier
from .nystrom import RANDOM_OVERLAP


class LapRLS(ExpansionClassifier):
    """Kernel ridge regression that is also smooth along a graph: Lap-RLS.

    With F = Kα over all the rows, and L the graph's Laplacian D − W over its mean degree::

        minimise  ‖F_l − Y_l‖² + ambient · (tr(αᵀKα) + intrinsic · tr(FᵀLF))

    It is dense: time grows as n³, and it takes at most 10,000 rows.

    Parameters
    ----------
    ambient : float
        The weight of the kernel's norm: the paper's γ_A l.
    intrinsic : float
        The weight of smoothness along the graph, relative to that. Zero gives kernel ridge.
    graph : {"knn", "gaussian", "local"}
    n_neighbors, sigma
        The graph's settings, as for `MAVR`.
    bandwidth, class_mass, metric
        As for `PVM`.
    random_state : int, RandomState or None
        Seeds the sample from which the default bandwidth is set.

    Attributes
    ----------
    bandwidth_ : float
    """

    def __init__(
        self,
        *,
        ambient: float = 1e-6,
        intrinsic: float = 1e4,
        graph: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        bandwidth: float | None = None,
        class_mass: bool = True,
        metric: str = "euclidean",
        random_state: Any = 0,
    ) -> None:
        self.ambient = ambient
        self.intrinsic = intrinsic
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.bandwidth = bandwidth
        self.class_mass = class_mass
        self.metric = metric
        self.random_state = random_state

    def _expand(self, workspace: Workspace, labels: Labels) -> Expansion:
        check_number("ambient", self.ambient)
        check_number("intrinsic", self.intrinsic, zero=True)
        check_choice("graph", self.graph, ("knn", "gaussian", "local"))
        if len(workspace) > MAX_CENTRES:
            raise InputError(
                f"Lap-RLS joins every pair of rows, so it takes at most {MAX_CENTRES:,} rows, not "
                f"{len(workspace):,}. Use PVM, whose cost is linear in the rows."
            )

        def build() -> Expansion:
            space = space_of(workspace, self.metric)
            sample = choose_prototypes(workspace, None, "random", self.metric, self._seed)
            kernel = self._gaussian(workspace, sample, RANDOM_OVERLAP)
            return Expansion("Lap-RLS", space, space.embed(workspace.X), kernel)

        return workspace.stage(("Lap-RLS", self.metric, self.bandwidth, self._seed), build)

    def _regress(self, workspace: Workspace, rows: np.ndarray, Y: np.ndarray) -> np.ndarray:
        # The graph deforms the kernel to K(I + intrinsic · LK)⁻¹, whatever the labels. What is
        # left is ridge regression on the labelled rows.
        graph = workspace.graph(self.graph, self.n_neighbors, self.sigma, self.metric)
        key = (self._expansion, graph, self.intrinsic)

        def build() -> tuple[np.ndarray, np.ndarray]:
            factor = workspace.stage(
                ("Lap-RLS factor", *key), lambda: self._factor(workspace, graph), keep=1
            )
            units = np.zeros((len(workspace), len(rows)), order="F")
            units[rows, np.arange(len(rows))] = 1
            columns = lu_solve(factor, units, trans=1, overwrite_b=True, check_finite=False)
            return columns, self._expansion.dense_rows(workspace, rows) @ columns

        columns, deformed = workspace.stage(("Lap-RLS labels", *key, rows.tobytes()), build, keep=1)
        return columns @ np.linalg.solve(deformed + self.ambient * np.eye(len(rows)), Y)

    def _factor(self, workspace: Workspace, graph: Graph) -> Any:
        workspace.report("Factoring the kernel")
        degrees = graph.W @ np.ones(len(workspace))
        L = (sparse.diags_array(degrees) - graph.W) * (self.intrinsic / (degrees.mean() or 1.0))
        system = L @ self._expansion.among_centres()
        system.flat[:: len(system) + 1] += 1
        return lu_factor(system.T, overwrite_a=True, check_finite=False)

"""A similarity graph and its normalised Laplacian."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from ..core.memo import Progress
from ..core.threads import begun
from ..linalg.conjugate_gradients import Iteration
from ..linalg.factorisation import Factor, is_full, scaled_laplacian
from ..linalg.floor import Floor
from ..linalg.multigrid import Multigrid
from ..linalg.regulariser import Regulariser
from .neighbors import NeighborIndex


class Graph(Regulariser):
    """An undirected weighted graph, with everything that has been computed from it.

    Attributes
    ----------
    W : ndarray or CSR array of shape (n, n)
        Symmetric and non-negative, with a zero diagonal.
    Q : ndarray or CSR array of shape (n, n)
        I − D^-½ W D^-½.
    degrees : ndarray of shape (n,)
        W1, but 1 for a point with no edges, which is treated as joined to itself alone.
    root_degrees : ndarray of shape (n,)
    route : Route
        How problems on this graph are solved, and why.
    points : ndarray of shape (n,)
        The number of each row's distinct point.
    coordinates : ndarray of shape (n, d)
        Where the points lie, as in `NeighborIndex`. If only W is known, d is 0.
    sigma, n_neighbors : float or None, int or None
        The values it was built with, where they apply.
    """

    norm = 2.0
    is_laplacian = True

    def __init__(
        self,
        W: Any,
        progress: Progress | None = None,
        planar: bool = False,
        sigma: float | None = None,
        n_neighbors: int | None = None,
        index: NeighborIndex | None = None,
    ) -> None:
        self.points, self.coordinates = np.arange(W.shape[0]), np.empty((W.shape[0], 0))
        if index is not None:
            self.points, self.coordinates = index.groups, index.coordinates
            if len(index.rows) < len(index.groups):
                self.coordinates = self.coordinates[index.groups]
        self.W, self.sigma, self.n_neighbors = W, sigma, n_neighbors
        degrees = W @ np.ones(W.shape[0])
        self.degrees = np.where(degrees > 0, degrees, 1.0)
        self.root_degrees = np.sqrt(self.degrees)
        Q = scaled_laplacian(W, 1 / self.root_degrees, (degrees > 0).astype(float))
        super().__init__(Q, progress, planar)

    @cached_property
    def floor(self) -> Floor:  # type: ignore[override]
        """Q's null space, exactly: √d on each component."""
        components, n = self.components, len(self.degrees)
        volumes = np.bincount(components, self.degrees)
        values = self.root_degrees / np.sqrt(volumes)[components]
        vectors = sparse.csc_array((values, components, np.arange(n + 1)), (len(volumes), n))
        few = len(volumes) <= 4 or n <= 1000
        return Floor(
            np.zeros(len(volumes)), vectors.toarray("C") if few else vectors, self.root_degrees
        )

    def smooth(self, B: np.ndarray, gamma: float, tolerance: float | None = None) -> np.ndarray:
        """Return (I + γQ)⁻¹B, for B of shape (n, m); by default to the route's tolerance."""
        return self.solve(1 / gamma, B, tolerance or self.route.tolerance) / gamma

    def prepare(self, columns: int, tolerance: float) -> None:
        """Begin, on another core, the work that such solves share, whatever their diagonal."""
        if not self.route.factorises_once(columns, tolerance):
            self._multigrid()
        elif not is_full(self.Q):
            self._ordered()

    def _multigrid(self) -> Callable[[], Multigrid]:
        build = partial(Multigrid, self.W, self.degrees, self.Q, self.route.coarsest)
        return self.stage("multigrid", lambda: begun(build))

    def _ordered(self) -> Callable[[], Factor]:
        return self.stage("ordered factor", lambda: begun(partial(Factor, self.Q)))

    def _iteration(self, diagonal: np.ndarray, tolerance: float) -> Iteration:
        return self._multigrid()().iteration(diagonal, tolerance)

    def _changing_factor(self) -> Factor:
        return super()._changing_factor() if is_full(self.Q) else self._ordered()()

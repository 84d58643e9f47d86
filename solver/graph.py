"""A similarity graph and its normalised Laplacian."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from .iterative import Preconditioner
from .linear import scaled_laplacian
from .memo import Progress
from .multigrid import Multigrid
from .regulariser import Floor, Regulariser

#: A graph no deeper than this mixes so quickly that products with Q beat solves by multigrid.
_SHALLOW = 6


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
    ) -> None:
        super().__init__(progress, planar)
        self.W, self.sigma, self.n_neighbors = W, sigma, n_neighbors
        degrees = W @ np.ones(W.shape[0])
        self.degrees = np.where(degrees > 0, degrees, 1.0)
        self.root_degrees = np.sqrt(self.degrees)
        self.Q = scaled_laplacian(W, 1 / self.root_degrees, (degrees > 0).astype(float))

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

    def smooth(self, B: np.ndarray, gamma: float) -> np.ndarray:
        """Return (I + γQ)⁻¹B, for B of shape (n, m)."""
        return self.invert(1 / gamma, B.T).T / gamma

    @property
    def invertible(self) -> bool:
        return self.factorable or self._survey[0] > _SHALLOW

    def preconditioner(self) -> Preconditioner:
        return self.stage("multigrid", lambda: Multigrid(self.W, self.degrees))

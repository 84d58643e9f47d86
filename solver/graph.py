"""A similarity graph and its normalised Laplacian."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from .memo import Memo, Progress


class Graph(Memo):
    """An undirected weighted graph, with everything that has been computed from it.

    Attributes
    ----------
    W : ndarray or CSR array of shape (n, n)
        Symmetric and non-negative, with a zero diagonal.
    degrees : ndarray of shape (n,)
        W1, but 1 for a point with no edges, which is treated as joined to itself alone.
    root_degrees : ndarray of shape (n,)
    sigma : float or None
        The width of a Gaussian graph.
    """

    def __init__(
        self, W: Any, sigma: float | None = None, progress: Progress | None = None
    ) -> None:
        super().__init__(progress)
        self.W, self.sigma = W, sigma
        degrees = W @ np.ones(W.shape[0])
        self._isolated = degrees == 0
        self.degrees = np.where(self._isolated, 1.0, degrees)
        self.root_degrees = np.sqrt(self.degrees)

    @cached_property
    def components(self) -> np.ndarray:
        """The number of each point's connected component, of shape (n,)."""
        return connected_components(sparse.csr_array(self.W > 0), connection="strong")[1]

    @cached_property
    def Q(self) -> Any:
        """I − D^-½ W D^-½, dense or sparse as W is."""
        scale, diagonal = 1 / self.root_degrees, 1.0 - self._isolated
        if not sparse.issparse(self.W):
            Q = self.W * np.outer(scale, -scale)
            np.fill_diagonal(Q, diagonal)
            return Q
        W = self.W
        values = W.data * (np.repeat(scale, np.diff(W.indptr)) * scale[W.indices])
        return sparse.diags_array(diagonal, format="csr") - sparse.csr_array(
            (values, W.indices, W.indptr), W.shape
        )

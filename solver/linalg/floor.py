"""The lowest eigenvectors of Q, where they are known in advance."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Floor:
    """Known lowest eigenvectors of Q, which are kept out of every other basis.

    Attributes
    ----------
    eigenvalues : ndarray of shape (k,)
    vectors : ndarray or sparse array of shape (k, n)
    free : ndarray of shape (n,)
        The hard case's free part goes along this vector's projection on the null space.
    """

    eigenvalues: np.ndarray
    vectors: Any
    free: np.ndarray

    def coordinates(self, rows: np.ndarray) -> np.ndarray:
        return (self.vectors @ rows.T).T

    def expand(self, coordinates: np.ndarray) -> np.ndarray:
        if sparse.issparse(self.vectors):
            return np.ascontiguousarray((self.vectors.T @ coordinates.T).T)
        return coordinates * self.vectors if len(self.vectors) == 1 else coordinates @ self.vectors

    def remove(self, rows: np.ndarray) -> np.ndarray:
        return rows - self.expand(self.coordinates(rows))

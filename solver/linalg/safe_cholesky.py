"""Cholesky factors of matrices that are singular, or that an approximation has left indefinite.

Unlike a pseudo-inverse, a Cholesky factor keeps exact zeros between clusters that do not touch,
so rounding never carries a label from one to another.
"""

import numpy as np
from scipy.linalg import cho_solve, lapack, solve_triangular

from ..core.errors import InputError

_LEAST_RIDGE = 1e-12


class Definite:
    """A symmetric matrix, plus the least ridge that makes it safely positive definite.

    The ridge is a multiple of ``scale``, of shape (m,): by default, of the matrix's diagonal.
    """

    def __init__(self, matrix: np.ndarray, scale: np.ndarray | None = None) -> None:
        scale = abs(matrix.diagonal() if scale is None else scale)
        scale = np.maximum(scale, 1e-30 * scale.max()) if scale.any() else np.ones(len(scale))
        for ridge in _LEAST_RIDGE * 4.0 ** np.arange(60):
            if self._factor(matrix, ridge * scale):
                # Just past indefinite is nearly singular, so go one step further.
                if ridge > _LEAST_RIDGE:
                    self._factor(matrix, 4 * ridge * scale)
                return
        raise InputError("The kernel's values overflow. Use a larger bandwidth or a lower degree.")

    def _factor(self, matrix: np.ndarray, ridge: np.ndarray) -> bool:
        self.matrix = matrix.copy()
        self.matrix.flat[:: len(matrix) + 1] += ridge
        self.lower, failure = lapack.dpotrf(self.matrix.T, lower=True)
        return failure == 0 and bool(np.isfinite(self.lower.diagonal()).all())

    def solve(self, B: np.ndarray) -> np.ndarray:
        """Return M⁻¹B."""
        return cho_solve((self.lower, True), B, check_finite=False)

    def whiten(self, B: np.ndarray) -> np.ndarray:
        """Return L⁻¹B, whose Gram matrix is BᵀM⁻¹B."""
        return solve_triangular(self.lower, B, lower=True, check_finite=False)

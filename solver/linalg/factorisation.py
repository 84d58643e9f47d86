"""Forming Q, and solving (Q + D)x = b by a factorisation."""

from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import splu


class Factor:
    """A factorisation of Q + diag(shift). Calling it solves for each row of its argument.

    Nothing is pivoted. For a Laplacian, every term of a solve with b ≥ 0 then has the same sign,
    so even the smallest entries of the solution are accurate.
    """

    def __init__(self, Q: Any, shift: float | np.ndarray) -> None:
        n = Q.shape[0]
        self._lu = None
        # A matrix this full would fill in entirely, and LAPACK is ten times quicker at that.
        if not sparse.issparse(Q) or (n <= 4000 and Q.nnz > max(n / 50, 30) * n):
            shifted = (Q.toarray() if sparse.issparse(Q) else Q.copy()).T
            shifted[np.diag_indices(n)] += shift
            self._cholesky = linalg.cho_factor(shifted, overwrite_a=True, check_finite=False)
            return
        shifted = Q + sparse.diags_array(np.full(n, shift), format="csr")
        # The transpose of a symmetric CSR matrix is its CSC form, for free.
        self._lu = splu(
            shifted.T,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            relax=1,
            panel_size=1 if Q.nnz < 10 * n else 2,
            options={"SymmetricMode": True, "Equil": False},
        )

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        if self._lu is None:
            return linalg.cho_solve(self._cholesky, rows.T, check_finite=False).T
        if rows.ndim == 1 or len(rows) == 1:
            # The matrix is symmetric, and the transposed solve is the quicker for one vector.
            return self._lu.solve(rows.T, "T").T
        # A few rows at a time stay in the cache.
        parts = [self._lu.solve(rows[start : start + 6].T).T for start in range(0, len(rows), 6)]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def is_definite(self) -> bool:
        return self._lu is None or bool((self._lu.U.diagonal() > 0).all())


def scaled_laplacian(W: Any, scale: np.ndarray, diagonal: np.ndarray) -> Any:
    """Return −W with its rows and columns times ``scale``, and ``diagonal`` on its diagonal."""
    if not sparse.issparse(W):
        Q = W * np.outer(scale, -scale)
        np.fill_diagonal(Q, diagonal)
        return Q
    values = W.data * (np.repeat(scale, np.diff(W.indptr)) * scale[W.indices])
    normalised = sparse.csr_array((values, W.indices, W.indptr), W.shape)
    return sparse.diags_array(diagonal, format="csr") - normalised

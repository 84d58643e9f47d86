"""Forming Q, products with it, and solving (Q + sI)x = b by a factorisation."""

from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

#: Products with this few rows, of this length, are up to three times as quick one row at a time.
FEW_ROWS, _LONG_ROW = 6, 5000


class ConvergenceError(ValueError):
    """The solver could not reach an accurate answer, and so gives none."""


class Factor:
    """A factorisation of Q + sI. Calling it solves for each row of its argument.

    Nothing is pivoted. For a Laplacian, every term of a solve with b ≥ 0 then has the same sign,
    so even the smallest entries of the solution are accurate.
    """

    def __init__(self, Q: Any, shift: float) -> None:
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


def survey(Q: Any, components: np.ndarray) -> tuple[int, bool]:
    """Return the depth of a sparse matrix's graph, and whether it factors with little fill.

    The widest level of a breadth-first search separates a component, and becomes a dense block of
    the factor. It has about √n points on a surface, but a share of all n in high dimensions. The
    cost of iterating grows instead with the number of levels, which is the depth.
    """
    sources = np.unique(components, return_index=True)[1]
    levels = dijkstra(abs(Q), indices=sources, unweighted=True, min_only=True).astype(np.int64)
    cells, widths = np.unique(levels * len(sources) + components, return_counts=True)
    widest = np.zeros(len(sources))
    np.maximum.at(widest, cells % len(sources), widths.astype(float))
    depth = int(levels.max())
    return depth, bool((widest**3).sum() < 2e8 + 3000 * len(levels) * depth)


def multiply(Q: Any, rows: np.ndarray) -> np.ndarray:
    """Return ``rows @ Q`` for a symmetric Q."""
    if not sparse.issparse(Q):
        return rows @ Q
    if _few_and_long(rows):
        return np.array([Q @ row for row in rows])
    return np.ascontiguousarray((Q @ rows.T).T)


def products(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return ``rows @ others.T``."""
    if _few_and_long(rows):
        return np.array([others @ row for row in rows])
    return (others @ rows.T).T


def _few_and_long(rows: np.ndarray) -> bool:
    return 0 < len(rows) <= FEW_ROWS and rows.shape[1] > _LONG_ROW

"""Forming Q, and solving (Q + D)x = b by a factorisation."""

import threading
from typing import Any

import numpy as np
import qdldl
from scipy import linalg, sparse

from ..core.memo import Report
from ..core.threads import in_parallel
from .products import column_runs


class Factor:
    """A factorisation of Q + diag(shift). Calling it solves for each row of its argument.

    Nothing is pivoted. For a Laplacian, every term of a solve with b ≥ 0 then has the same sign,
    so even the smallest entries of the solution are accurate. Without a shift it is only made
    ready for `solve_at`.
    """

    def __init__(self, Q: Any, shift: float | np.ndarray | None = None) -> None:
        self._Q, self._diagonal, self._sparse = Q, Q.diagonal(), None
        self._shift: Any = None
        self._lock = threading.Lock()
        if not is_full(Q):
            self._Q = _upper_triangle(Q)
            self._sparse = qdldl.Solver(self._shifted(1.0 if shift is None else shift), upper=True)
        elif shift is not None:
            self._redo(shift)

    def solve_at(self, shift: float | np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Become the factorisation at ``shift``, and solve. Most of a sparse one's work is kept."""
        with self._lock:
            if not np.array_equal(shift, self._shift):
                self._shift = None
                self._redo(shift)
                self._shift = np.copy(shift)
            return self(rows)

    def _redo(self, shift: float | np.ndarray) -> None:
        if self._sparse:
            self._sparse.update(self._shifted(shift), upper=True)
            return
        shifted = (self._Q.toarray() if sparse.issparse(self._Q) else self._Q.copy()).T
        np.fill_diagonal(shifted, self._diagonal + shift)
        self._cholesky = linalg.cho_factor(shifted, overwrite_a=True, check_finite=False)

    def _shifted(self, shift: float | np.ndarray) -> sparse.csc_matrix:
        self._Q.data[self._Q.indptr[1:] - 1] = self._diagonal + shift
        return self._Q

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        if self._sparse is None:
            return linalg.cho_solve(self._cholesky, rows.T, check_finite=False).T
        solve, solutions = self._sparse.solve, np.empty(rows.shape)

        def work(at: slice, report: Report) -> None:
            for row, solution in zip(rows[at], solutions[at], strict=True):
                solution[:] = solve(row)

        in_parallel(work, column_runs(*rows.shape))
        return solutions

    def is_definite(self) -> bool:
        return self._sparse is None or bool((self._sparse.factors()[1] > 0).all())


def is_full(Q: Any) -> bool:
    """Say whether a factor of Q would fill in entirely. LAPACK is ten times quicker at that."""
    n = Q.shape[0]
    return not sparse.issparse(Q) or (n <= 4000 and Q.nnz > max(n / 50, 30) * n)


def _upper_triangle(Q: sparse.csr_array) -> sparse.csc_matrix:
    """Return what lies above a symmetric Q's diagonal, and a 0 on it, last in each column."""
    n = Q.shape[0]
    rows = np.arange(n, dtype=np.int32).repeat(np.diff(Q.indptr))
    at = np.flatnonzero(Q.indices < rows)
    rows, starts = rows[at], np.zeros(n + 1, dtype=np.int32)
    counts, places = np.bincount(rows, minlength=n) + 1, np.arange(len(at)) + rows
    np.cumsum(counts, out=starts[1:])
    values, indices = np.zeros(starts[-1]), np.arange(n, dtype=np.int32).repeat(counts)
    values[places], indices[places] = Q.data[at], Q.indices[at]
    return sparse.csc_matrix((values, indices, starts), Q.shape)


def scaled_laplacian(W: Any, scale: np.ndarray, diagonal: np.ndarray) -> Any:
    """Return −W with its rows and columns times ``scale``, and ``diagonal`` on its diagonal."""
    if not sparse.issparse(W):
        Q = W * np.outer(scale, -scale)
        np.fill_diagonal(Q, diagonal)
        return Q
    values = W.data * (np.repeat(scale, np.diff(W.indptr)) * scale[W.indices])
    normalised = sparse.csr_array((values, W.indices, W.indptr), W.shape)
    places = np.arange(len(diagonal) + 1, dtype=W.indices.dtype)
    return sparse.csr_array((diagonal, places[:-1], places), W.shape) - normalised

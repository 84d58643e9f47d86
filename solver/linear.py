"""Solving (Q + sI)x = b: by a factorisation where that stays sparse, otherwise by iteration."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

Report = Callable[[str], None]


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


def factors_well(Q: Any, components: np.ndarray) -> bool:
    """Tell whether a sparse matrix can be factored with little fill.

    The widest level of a breadth-first search separates a component, and becomes a dense block of
    the factor. It has about √n points on a surface, but a share of all n in high dimensions. The
    cost of iterating grows instead with the number of levels.
    """
    sources = np.unique(components, return_index=True)[1]
    levels = dijkstra(abs(Q), indices=sources, unweighted=True, min_only=True).astype(np.int64)
    cells, widths = np.unique(levels * len(sources) + components, return_counts=True)
    widest = np.zeros(len(sources))
    np.maximum.at(widest, cells % len(sources), widths.astype(float))
    return bool((widest**3).sum() < 2e8 + 3000 * len(levels) * levels.max())


def multiply(Q: Any, rows: np.ndarray) -> np.ndarray:
    """Return ``rows @ Q`` for a symmetric Q."""
    if not sparse.issparse(Q):
        return rows @ Q
    return np.ascontiguousarray((Q @ rows.T).T)


def products(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return ``rows @ others.T``. For a few long rows, one at a time is three times as quick."""
    if 0 < len(rows) <= 6 and rows.shape[1] > 5000:
        return np.array([others @ row for row in rows])
    return (others @ rows.T).T


def conjugate_gradients(
    Q: Any, shifts: np.ndarray | float, rows: np.ndarray, tolerance: float, report: Report
) -> np.ndarray:
    """Solve (Q + sI)x = b for each row b and its shift s, to a residual of ``tolerance``·‖b‖."""
    shifts = np.reshape(shifts, (-1, 1))
    scale = abs(rows).max(axis=1, keepdims=True).clip(1e-300)
    residual = np.ascontiguousarray(rows / scale)
    solution, direction = np.zeros_like(residual), residual.copy()
    squares = np.vecdot(residual, residual)
    goal = tolerance**2 * squares
    for iteration in range(20_000):
        active = squares > goal
        if not active.any():
            return solution * scale
        report(f"Solving: iteration {iteration + 1}")
        image = multiply(Q, direction) + shifts * direction
        step = _ratio(squares, np.vecdot(direction, image), active)
        solution += step * direction
        residual -= step * image
        previous, squares = squares, np.vecdot(residual, residual)
        direction *= _ratio(squares, previous, active)
        direction += residual
    raise ConvergenceError("The linear solver did not converge. Try a smaller gamma.")


def graded_solve(Q: Any, shift: float, rows: np.ndarray, report: Report) -> np.ndarray:
    """Solve with a Laplacian and b ≥ 0 by iteration, to several digits even in tiny entries.

    The entries that one solve leaves too faint are solved for again, with the others held fixed.
    """
    solutions = conjugate_gradients(Q, shift, rows, 1e-14, report)
    for b, x in zip(rows, solutions, strict=True):
        faint = np.arange(len(x))
        while (largest := x[faint].max(initial=0)) > 1e-280:
            faint = faint[x[faint] < 1e-7 * largest]
            if faint.size:
                x[faint], part = 0, Q[faint]
                source = (b[faint] - part @ x)[None]
                x[faint] = conjugate_gradients(part[:, faint], shift, source, 1e-14, report)[0]
    return solutions


def _ratio(numerator: np.ndarray, denominator: np.ndarray, active: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=active)[:, None]

"""Solving (Q + D)X = B by iteration, where a factorisation would fill in."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg.blas import get_blas_funcs

from ..core.errors import ConvergenceError
from ..core.memo import Report

_MAX_ITERATIONS = 20_000

#: Takes B, a tolerance and a report to X, as `conjugate_gradients` does.
Iteration = Callable[[np.ndarray, float, Report], np.ndarray]


def conjugate_gradients(
    Q: Any,
    diagonal: np.ndarray,
    B: np.ndarray,
    tolerance: float,
    report: Report,
    precondition: Callable[[np.ndarray], np.ndarray] = np.copy,
) -> np.ndarray:
    """Return X, with ‖QX + diagonal ⊙ X − B‖ ≤ ``tolerance``·‖B‖.

    All columns of B, of shape (n, m), take the same steps, as if they were one long vector. That
    needs few more iterations than the slowest would alone, and each is far cheaper. The work is
    done in the precision of Q.

    Parameters
    ----------
    diagonal : ndarray that broadcasts to (n, m)
    precondition : callable
        Takes a residual to a new array that roughly solves for it.
    """
    scale = max(B.max(), -B.min(), 1e-300)
    residual = np.divide(B, scale, out=np.empty(B.shape, Q.dtype), casting="same_kind").ravel()
    axpy, dot = get_blas_funcs(("axpy", "dot"), dtype=Q.dtype)
    diagonal = np.broadcast_to(diagonal.astype(Q.dtype), B.shape).ravel()
    solution, direction, shifted = (np.zeros_like(residual) for _ in range(3))
    goal, energy = tolerance**2 * dot(residual, residual), 1.0
    for iteration in range(_MAX_ITERATIONS):
        if dot(residual, residual) <= goal:
            return np.multiply(solution, scale, dtype=float).reshape(B.shape)
        report(f"Solving: iteration {iteration + 1}")
        guess = precondition(residual.reshape(B.shape)).ravel()
        previous, energy = energy, dot(residual, guess)
        direction = axpy(direction, guess, a=energy / previous)
        image = (Q @ direction.reshape(B.shape)).ravel()
        image = axpy(np.multiply(diagonal, direction, out=shifted), image)
        step = energy / dot(direction, image)
        solution, residual = axpy(direction, solution, a=step), axpy(image, residual, a=-step)
    raise ConvergenceError("The linear solver did not converge. Try a smaller gamma.")

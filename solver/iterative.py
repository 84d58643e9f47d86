"""Solving (Q + sI)x = b by iteration, where a factorisation would fill in."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .linear import ConvergenceError, multiply
from .memo import Report

#: Takes rows b and their shifts s to roughly (Q + sI)⁻¹b.
Preconditioner = Callable[[np.ndarray, np.ndarray], np.ndarray]


def unconditioned(rows: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    return rows


def conjugate_gradients(
    Q: Any,
    shifts: np.ndarray | float,
    rows: np.ndarray,
    tolerance: float,
    report: Report,
    precondition: Preconditioner = unconditioned,
) -> np.ndarray:
    """Solve (Q + sI)x = b for each row b and its shift s, to a residual of ``tolerance``·‖b‖."""
    shifts = np.broadcast_to(shifts, len(rows))
    scale = abs(rows).max(axis=1, keepdims=True).clip(1e-300)
    residual = np.ascontiguousarray(rows / scale)
    solution, direction = np.zeros_like(residual), np.zeros_like(residual)
    goal, energy = tolerance**2 * np.vecdot(residual, residual), np.ones(len(rows))
    for iteration in range(20_000):
        active = np.vecdot(residual, residual) > goal
        if not active.any():
            return solution * scale
        report(f"Solving: iteration {iteration + 1}")
        guess = precondition(residual, shifts)
        previous, energy = energy, np.vecdot(residual, guess)
        direction *= _ratio(energy, previous, active)
        direction += guess
        image = multiply(Q, direction) + shifts[:, None] * direction
        step = _ratio(energy, np.vecdot(direction, image), active)
        solution += step * direction
        residual -= step * image
    raise ConvergenceError("The linear solver did not converge. Try a smaller gamma.")


def graded_solve(
    Q: Any, shift: float, rows: np.ndarray, report: Report, precondition: Preconditioner
) -> np.ndarray:
    """Solve with a Laplacian and b ≥ 0 by iteration, to several digits even in tiny entries.

    The entries that one solve leaves too faint are solved for again, with the others held fixed.
    """
    solutions = conjugate_gradients(Q, shift, rows, 1e-14, report, precondition)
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

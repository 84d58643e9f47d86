"""H at a known ρ, by solves that are accurate even where the response is tiny."""

import numpy as np

from .problem import Problem
from .regulariser import Regulariser

#: The most stored entries of Q, times the number of factorisations, when there are several.
_AFFORDABLE = 5e7
#: A smaller shift is lost in the rounding of Q's diagonal.
_LEAST_SHIFT = 1e-14
#: Smaller responses are close to underflow.
LEAST_RESPONSE = 1e-290


def shifts(problem: Problem, rho: np.ndarray) -> np.ndarray:
    """Return s for each row, in P's eigenbasis, such that the row is (Q + sI)⁻¹y / γp."""
    p = problem.spectrum[0]
    # Eigenvalues of P that differ by rounding share a factorisation.
    p = np.maximum.accumulate(p * np.r_[True, np.diff(p) > 1e-14 * p[-1]])
    return -rho / (problem.gamma * p)


def can_solve_directly(regulariser: Regulariser, problem: Problem, rho: np.ndarray) -> bool:
    if problem.balance or not regulariser.is_laplacian:
        return False
    distinct = np.unique(shifts(problem, rho))
    affordable = len(distinct) * regulariser.Q.size <= _AFFORDABLE
    # P is dragged and swept, so on a large graph it must not cost a factorisation per eigenvalue.
    if regulariser.is_large and not problem.is_separate:
        affordable = False
    return bool(
        (affordable or len(distinct) == 1) and distinct[0] > _LEAST_SHIFT * regulariser.norm
    )


def solve_directly(
    regulariser: Regulariser, problem: Problem, rho: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return H as rows, and the sum of the sizes of the terms in each entry.

    The positive and the negative labels are solved for apart, so that nothing cancels until the
    end, where the cancellation can be measured.
    """
    p, rotation = problem.spectrum
    mixed = not np.array_equal(rotation, np.eye(len(p)))
    rows = rotation.T @ problem.targets if mixed else problem.targets
    row_shifts = shifts(problem, rho)
    H, sizes = np.empty_like(rows), np.empty_like(rows)
    for shift in np.unique(row_shifts):
        chosen = np.flatnonzero(row_shifts == shift)
        b = rows[chosen]
        signed = b.min() < 0
        b = np.r_[b.clip(min=0), (-b).clip(min=0)] if signed else b
        x = regulariser.solve_shifted(shift, b, remember=not problem.constrained)
        positive, negative = x[: len(chosen)], x[len(chosen) :] if signed else 0.0
        H[chosen], sizes[chosen] = positive - negative, positive + negative
    scale = 1 / (problem.gamma * p[:, None])
    H *= scale
    sizes *= scale
    if mixed:
        H, sizes = rotation @ H, abs(rotation) @ sizes
    return problem.equalise(H), sizes

"""H at a known ρ, by solves that are accurate even where the response is tiny."""

import numpy as np

from .problem import Problem
from .regulariser import Regulariser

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
    least = _LEAST_SHIFT * regulariser.norm
    return bool(
        regulariser.is_laplacian and not problem.balance and shifts(problem, rho).min() > least
    )


def solve_faint_region(
    regulariser: Regulariser, problem: Problem, rho: np.ndarray, H: np.ndarray, region: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `solve_directly`, for the points of ``region`` only, with H fixed at all others."""
    outside = H.copy()
    outside[:, region] = 0
    rows = regulariser.Q[region]
    targets = problem.targets[:, region] - problem.relate((rows @ outside.T).T)
    part = Regulariser(regulariser.progress, planar=regulariser.factorable)
    part.Q, part.norm = rows[:, region], regulariser.norm
    return solve_directly(part, problem, rho, targets)


def solve_directly(
    regulariser: Regulariser, problem: Problem, rho: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return H for the right-hand side ``targets``, and the summed sizes of each entry's terms.

    The positive and the negative labels are solved for apart, so that nothing cancels until the
    end, where the cancellation can be measured.
    """
    p, rotation = problem.spectrum
    mixed = not np.array_equal(rotation, np.eye(len(p)))
    rows = rotation.T @ targets if mixed else targets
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

"""MAVR solved in a subspace that is enlarged until the answer is accurate."""

from copy import copy

import numpy as np

from .estimate import Estimate
from .krylov import Krylov
from .problem import Problem
from .refinement import refine
from .regulariser import Regulariser
from .subspace import whole_space

#: Residuals, as shares of ‖Y‖. The loose one is for large graphs, whose steps cost most.
TIGHT, LOOSE = 1e-10, 1e-6
#: A large graph's first basis is grown to serve these multiples of γ too, which covers most P.
_PREPARED = (1 / 3, 10)


def solve_projected(
    regulariser: Regulariser, problem: Problem, goal: float, previous_shift: float = 0
) -> Estimate:
    """Return an estimate whose residual is expected to be under ``goal``.

    ``previous_shift`` is tried first if it is near enough.
    """
    if regulariser.is_small:
        return Estimate(regulariser, problem, whole_space(regulariser, problem.Y), "eigenbasis")
    shift = _shift(regulariser, problem)
    if shift != previous_shift and shift / 20 < previous_shift < 200 * shift:
        estimate = _search(regulariser, problem, previous_shift, goal)
        if estimate.expected_residual <= goal:
            return estimate
    estimate = _search(regulariser, problem, shift, goal)
    if shift and regulariser.is_large and problem.constrained:
        regulariser.stage("prepared", lambda: _prepare(regulariser, problem, shift, goal))
    return estimate if estimate.expected_residual <= goal else refine(estimate, goal)


def tighten(estimate: Estimate, goal: float) -> Estimate:
    """Carry on in the same way towards a smaller residual, as far as the basis allows."""
    if estimate.method.endswith("refined"):
        return refine(estimate, goal)
    return _search(estimate.regulariser, estimate.problem, estimate.shift, goal)


def _shift(regulariser: Regulariser, problem: Problem) -> float:
    """Return a shift near −ρ/γp, from a grid that labels and small edits seldom cross.

    On a surface of n points, ‖(Q + sI)⁻¹y‖² is about ‖y‖² (1/s + 1/ns²).
    """
    if not regulariser.factorable:
        return 0.0
    weight = (
        problem.gamma * regulariser.norm / 2 * 10 ** np.round(np.log10(problem.P.diagonal().mean()))
    )
    wanted = 1 / weight
    if problem.constrained:
        wanted *= problem.label_norm / np.sqrt(len(problem.mixes)) / problem.tau
        wanted = min(wanted, max(2.5 * wanted**2, wanted / np.sqrt(len(problem.Y))))
    least = regulariser.krylov_shift
    ratio = max(min(wanted, 1) * regulariser.norm / 2 / least, 1)
    return least * 2.0 ** round(np.log2(ratio))


def _search(regulariser: Regulariser, problem: Problem, shift: float, goal: float) -> Estimate:
    """Return the estimate at the first checkpoint that meets ``goal``, or else at the last."""
    balanced = problem.balance > 0
    krylov = regulariser.stage(
        ("krylov", problem.fingerprints, balanced, shift),
        lambda: Krylov(regulariser, problem.Y, balanced, shift),
        keep=2 if regulariser.is_large else 4,
    )
    method, start = "shift-invert Lanczos" if shift else "Lanczos", None
    for checkpoint in krylov.checkpoints(regulariser):
        estimate = Estimate(regulariser, problem, checkpoint.subspace, method, start)
        start = estimate.root.distance
        leak = estimate.coefficients[:, len(regulariser.floor.eigenvalues) :] @ checkpoint.leak
        missed = problem.relate(leak)
        missed = shift * missed + estimate.root.rho[:, None] * leak if shift else missed
        residual = float(np.linalg.norm(missed)) + estimate.stretch * problem.label_norm
        if residual <= 0.99 * goal:
            break
    estimate.shift, estimate.error = shift, estimate.error_from(residual, checkpoint.gain)
    estimate.expected_residual = residual
    return estimate


def _prepare(regulariser: Regulariser, problem: Problem, shift: float, goal: float) -> None:
    """Grow the basis now for the edits that are likely to follow. This changes no result."""
    for multiple in _PREPARED:
        nearby = copy(problem)
        nearby.gamma *= multiple
        _search(regulariser, nearby, shift, goal)

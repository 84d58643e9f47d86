"""MAVR on a factorisation: solved in a Krylov basis that is grown until the answer is accurate."""

import numpy as np

from ..linalg.regulariser import Regulariser
from .krylov import Krylov
from .problem import Problem
from .shift import expected_shift, found_shift
from .subspace_optimum import Estimate

#: A step gains about this many digits when the shift is right, which tells when to check first.
_DIGITS_PER_STEP = 1.5
#: A shift that is this many times too large or small costs more steps than a new factorisation.
_PATIENCE = 20
#: The largest error at a point is within this many times the root mean square error.
_PEAK_ERROR = 10


def solve_by_lanczos(regulariser: Regulariser, problem: Problem, goal: float) -> Estimate:
    """Return an estimate whose residual is under ``goal``, unless the basis reaches its limit."""
    shift = expected_shift(regulariser, problem)
    estimate, converged = _search(regulariser, problem, shift, goal, _PATIENCE)
    if not converged and (found := found_shift(estimate)) != shift:
        estimate, _ = _search(regulariser, problem, found, goal, np.inf)
    return estimate


def _search(
    regulariser: Regulariser, problem: Problem, shift: float, goal: float, patience: float
) -> tuple[Estimate, bool]:
    """Return the estimate at the first check that meets ``goal``, or else at the last, and which.

    The checks depend on the problem alone, and not on how far the basis has grown before.
    """
    krylov = regulariser.stage(
        ("krylov", problem.fingerprints, problem.balance > 0, shift),
        lambda: Krylov(regulariser, problem.Y, problem.balance > 0, shift),
        keep=3,
    )
    digits = np.log10(max(problem.label_norm, 1e-300) / max(goal, 1e-300))
    steps, start = max(round(digits / _DIGITS_PER_STEP), 1), None
    while True:
        checkpoint = krylov.checkpoint(regulariser, steps)
        estimate = Estimate(
            regulariser, problem, checkpoint.subspace, "shift-invert Lanczos", start
        )
        leak = estimate.coefficients[:, len(regulariser.floor.eigenvalues) :] @ checkpoint.leak
        missed = shift * problem.relate(leak) + estimate.root.rho[:, None] * leak
        # A little is kept in hand for the rounding in the true residual.
        residual = 1.01 * (float(np.linalg.norm(missed)) + estimate.stretch * problem.label_norm)
        misplaced = not 1 / patience < found_shift(estimate) / shift < patience
        if residual <= goal or misplaced or checkpoint.is_last:
            error = estimate.error_from(residual, checkpoint.gain)
            estimate.peak_error = _PEAK_ERROR * error / np.sqrt(len(problem.Y))
            return estimate, residual <= goal
        # Check again where the rate so far would reach the goal, but at most twice as far on.
        gained = max(np.log10(problem.label_norm / residual), digits / 2)
        steps, start = max(steps + 1, round(steps * digits / gained)), estimate.root.distance

"""The shift ε at which to solve with Q + εI, so that the result is near the optimum's −ρ/γp."""

import numpy as np

from ..linalg.regulariser import Regulariser
from .problem import Problem
from .subspace_optimum import Estimate

#: Shifts are rounded to powers of this, so that edits seldom call for another factorisation.
_GRID = 4.0


def expected_shift(regulariser: Regulariser, problem: Problem) -> float:
    """Return a shift before ρ is known.

    On a surface of n points, ‖(Q + sI)⁻¹y‖² is a few times ‖y‖² (1/s + 1/ns²).
    """
    scale = regulariser.norm / 2
    wanted = 1 / (problem.gamma * scale * problem.typical_relation)
    if problem.constrained:
        wanted *= problem.label_norm / np.sqrt(len(problem.mixes)) / problem.tau
        wanted *= min(1, 3 * (wanted + 1 / np.sqrt(len(problem.Y))))
    return _on_grid(regulariser, wanted * scale)


def found_shift(estimate: Estimate) -> float:
    """Return the shift in the middle of those that the estimate's ρ calls for."""
    shifts = estimate.root.distance / (estimate.problem.gamma * estimate.equation.p)
    shifts = shifts.clip(min=_least_shift(estimate.regulariser))
    return _on_grid(estimate.regulariser, np.sqrt(shifts.min() * shifts.max()))


def _least_shift(regulariser: Regulariser) -> float:
    """Return the least shift worth making: under the second eigenvalue of a surface."""
    return float(0.1 * regulariser.norm / regulariser.Q.shape[0])


def _on_grid(regulariser: Regulariser, shift: float) -> float:
    least = _least_shift(regulariser)
    power = round(np.log(max(min(shift, regulariser.norm) / least, 1)) / np.log(_GRID))
    # Few eigenvalues lie under the grid's next shift, so the least serves for it too.
    return least * _GRID**power if power > 1 else least

"""Choose the quickest accurate way to solve a problem."""

from dataclasses import dataclass

import numpy as np

from .direct import LEAST_RESPONSE, can_solve_directly, shifts, solve_directly
from .evidence import Evidence
from .linear import ConvergenceError
from .problem import Problem, Solution
from .projected import LOOSE, TIGHT, solve_projected, tighten
from .refinement import refine
from .regulariser import Regulariser
from .secular import SecularEquation

_UNCONSTRAINED = np.array([-1.0])


@dataclass(frozen=True)
class Optimum:
    """A solution, and what to decide classes by.

    Attributes
    ----------
    solution : Solution
    scores : ndarray of shape (n, c)
        As in `Evidence`.
    equation : SecularEquation, or None after a direct solve
    shift : float
        The shift of the Krylov basis, or zero.
    """

    solution: Solution
    scores: np.ndarray
    equation: SecularEquation | None = None
    shift: float = 0.0


def find_optimum(regulariser: Regulariser, problem: Problem, previous_shift: float = 0) -> Optimum:
    """Return an optimum whose true residual meets the tolerance, or raise `ConvergenceError`.

    On a large graph, ``previous_shift`` is kept if it serves, which saves a factorisation.
    """
    if _is_one_linear_system(regulariser, problem):
        return _direct_optimum(regulariser, problem)
    loose = regulariser.is_large
    goal = (LOOSE if loose else TIGHT) * problem.label_norm
    estimate = solve_projected(regulariser, problem, goal, previous_shift if loose else 0)
    evidence = Evidence(estimate)
    if loose and evidence.faint.size and not regulariser.is_small:
        estimate = tighten(estimate, TIGHT * problem.label_norm)
        evidence = Evidence(estimate)
    if not estimate.is_within(goal):
        estimate = refine(estimate, goal)
        evidence = Evidence(estimate)
    evidence.resolve_directly(goal)

    root, H = estimate.root, evidence.H
    residual = estimate.residual if H is estimate.H else problem.misfit(regulariser.Q, H, root.rho)
    rho = root.rho if problem.is_separate else float(root.rho[0])
    solution = Solution(H.T, rho, residual, estimate.method, bool(root.hard_case.any()))
    return Optimum(solution, evidence.scores.T, estimate.equation, estimate.shift)


def _is_one_linear_system(regulariser: Regulariser, problem: Problem) -> bool:
    return (
        not problem.constrained
        and regulariser.factorable
        and can_solve_directly(regulariser, problem, _UNCONSTRAINED)
        and np.ptp(shifts(problem, _UNCONSTRAINED)) == 0
    )


def _direct_optimum(regulariser: Regulariser, problem: Problem) -> Optimum:
    H, sizes = solve_directly(regulariser, problem, _UNCONSTRAINED)
    residual = problem.misfit(regulariser.Q, H, _UNCONSTRAINED)
    if not residual <= TIGHT * problem.label_norm + problem.rounding(regulariser.norm, H):
        raise ConvergenceError(f"The direct solve left a residual of {residual:.2g}.")
    scores = H * (sizes.max(axis=0) > LEAST_RESPONSE)
    return Optimum(Solution(H.T, -1.0, residual, "direct", False), scores.T)

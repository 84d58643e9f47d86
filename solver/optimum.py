"""Choose the quickest accurate way to solve a problem."""

from dataclasses import dataclass

import numpy as np

from .direct import LEAST_RESPONSE, can_solve_directly, shifts, solve_directly
from .estimate import Estimate
from .evidence import Evidence
from .linear import ConvergenceError
from .problem import Problem, Solution
from .projected import LOOSE, TIGHT, prepare_for_edits, solve_projected, tighten
from .refinement import refine
from .regulariser import Regulariser
from .secular import SecularEquation

_UNCONSTRAINED = np.array([-1.0])
#: Iteration errs along √d by rounding over the shift, and differently in each class.
_LEAST_ITERATED_SHIFT = 1e-6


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
    large = regulariser.is_large and not regulariser.is_small
    goal = (LOOSE if large else TIGHT) * problem.label_norm
    estimate = solve_projected(regulariser, problem, goal, previous_shift if large else 0)
    evidence = None if large and _dies_away(estimate) else Evidence(estimate)
    if evidence is None or (large and evidence.faint.size):
        estimate = tighten(estimate, TIGHT * problem.label_norm)
        evidence = Evidence(estimate)
    prepare_for_edits(estimate)
    if not estimate.is_within(goal):
        estimate = refine(estimate, goal)
        evidence = Evidence(estimate)
    evidence.resolve_directly(goal)

    root, H, residual = estimate.root, evidence.H, evidence.residual
    rho = root.rho if problem.is_separate else float(root.rho[0])
    solution = Solution(H.T, rho, residual, estimate.method, bool(root.hard_case.any()))
    return Optimum(solution, evidence.scores.T, estimate.equation, estimate.shift)


def _dies_away(estimate: Estimate) -> bool:
    """Tell whether the response fades within a fraction of the graph, leaving faint points."""
    problem = estimate.problem
    reach = problem.gamma * estimate.equation.p.mean() / estimate.root.distance.max()
    return bool(not problem.balance and 10 * reach < len(problem.Y))


def _is_one_linear_system(regulariser: Regulariser, problem: Problem) -> bool:
    return (
        not problem.constrained
        and (regulariser.factorable or _iterates_accurately(regulariser, problem))
        and can_solve_directly(regulariser, problem, _UNCONSTRAINED)
        and np.ptp(shifts(problem, _UNCONSTRAINED)) == 0
    )


def _iterates_accurately(regulariser: Regulariser, problem: Problem) -> bool:
    return regulariser.invertible and shifts(problem, _UNCONSTRAINED).min() > _LEAST_ITERATED_SHIFT


def _direct_optimum(regulariser: Regulariser, problem: Problem) -> Optimum:
    H, sizes = solve_directly(regulariser, problem, _UNCONSTRAINED, problem.targets)
    residual = problem.misfit(regulariser.Q, H, _UNCONSTRAINED)
    if not residual <= TIGHT * problem.label_norm + problem.rounding(regulariser.norm, H):
        raise ConvergenceError(f"The direct solve left a residual of {residual:.2g}.")
    scores = H * (sizes.max(axis=0) > LEAST_RESPONSE)
    return Optimum(Solution(H.T, -1.0, residual, "direct", False), scores.T)

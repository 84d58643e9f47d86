"""Solve a problem along its regulariser's route."""

from dataclasses import dataclass

import numpy as np

from ..core.errors import ConvergenceError
from ..linalg.regulariser import Regulariser
from ..linalg.route import TIGHT
from .corrections import refine
from .davidson import solve_by_davidson
from .direct_solve import can_solve_directly, shifts, solve_directly
from .evidence import resolve_faint, weigh_evidence
from .lanczos import solve_by_lanczos
from .problem import Problem, Solution
from .secular import SecularEquation
from .subspace import whole_space
from .subspace_optimum import Estimate

_UNCONSTRAINED = np.array([-1.0])


@dataclass(frozen=True)
class Optimum:
    """A solution, and what to decide classes by.

    Attributes
    ----------
    solution : Solution
    scores : ndarray of shape (n, c)
        As in `Evidence`.
    equation : SecularEquation, or None if no subspace was needed
    """

    solution: Solution
    scores: np.ndarray
    equation: SecularEquation | None = None


def find_optimum(regulariser: Regulariser, problem: Problem) -> Optimum:
    """Return an optimum whose true residual meets the tolerance, or raise `ConvergenceError`."""
    if _is_one_factorisation(regulariser, problem):
        return _direct_optimum(regulariser, problem)
    goal, tight = (share * problem.label_norm for share in (regulariser.route.tolerance, TIGHT))
    estimate = solve_projected(regulariser, problem, goal)
    evidence = weigh_evidence(estimate)
    if evidence.faint.size and goal > tight:  # A few more digits are the cheaper cure.
        estimate = solve_projected(regulariser, problem, tight)
        evidence = weigh_evidence(estimate)
    evidence, root = resolve_faint(evidence, estimate, goal), estimate.root
    rho = root.rho if problem.is_separate else float(root.rho[0])
    hard_case, reason = bool(root.hard_case.any()), regulariser.route.reason
    solution = Solution(evidence.H.T, rho, evidence.residual, estimate.method, hard_case, reason)
    return Optimum(solution, evidence.scores.T, estimate.equation)


def certify(
    regulariser: Regulariser, problem: Problem, H: np.ndarray, rho: float, scores: np.ndarray
) -> Optimum | None:
    """Return the optimum, if the rows ``H`` and a negative ``rho`` are it, and otherwise None.

    For a Laplacian, A has no negative eigenvalue, so the residual and the constraint settle that.
    """
    rhos, norms = np.full(len(problem.mixes), rho), np.linalg.norm(H, axis=1)
    norms = norms if problem.is_separate else np.linalg.norm(norms)
    if not (np.allclose(norms, problem.tau, 1e-10, 0) if problem.constrained else rho == -1):
        return None
    residual = problem.misfit(regulariser.Q, H, rhos)
    if not residual <= TIGHT * problem.label_norm + problem.rounding(regulariser.norm, H):
        return None
    found = rhos if problem.is_separate else rho
    reason = "Y was made for this optimum"
    return Optimum(Solution(H.T, found, residual, "certified", False, reason), scores)


def solve_projected(regulariser: Regulariser, problem: Problem, goal: float) -> Estimate:
    """Return the optimum in a subspace that is large enough for a residual of ``goal``."""
    match regulariser.route.method:
        case "eigenbasis":
            subspace = whole_space(regulariser, problem.Y)
            estimate = Estimate(regulariser, problem, subspace, "eigenbasis")
        case "factorisation":
            estimate = solve_by_lanczos(regulariser, problem, goal)
        case "iteration":
            return solve_by_davidson(regulariser, problem, goal)
    return estimate if estimate.is_within(goal) else refine(estimate, goal)


def _is_one_factorisation(regulariser: Regulariser, problem: Problem) -> bool:
    return (
        not problem.constrained
        and regulariser.route.factorises
        and can_solve_directly(regulariser, problem, _UNCONSTRAINED)
        and np.ptp(shifts(problem, _UNCONSTRAINED)) == 0
    )


def _direct_optimum(regulariser: Regulariser, problem: Problem) -> Optimum:
    H, scores = solve_directly(regulariser, problem, _UNCONSTRAINED, np.empty(0, dtype=int))
    residual = problem.misfit(regulariser.Q, H, _UNCONSTRAINED)
    if not residual <= TIGHT * problem.label_norm + problem.rounding(regulariser.norm, H):
        raise ConvergenceError(f"The direct solve left a residual of {residual:.2g}.")
    solution = Solution(H.T, -1.0, residual, "direct", False, regulariser.route.reason)
    return Optimum(solution, scores.T)

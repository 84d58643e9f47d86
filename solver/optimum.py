"""The solution of a problem, with the evidence it holds: rounding never picks a class.

Far from every label the true response is smaller than the error of an eigenbasis or a Krylov
basis. Such *faint* points are solved again directly, or else left with no evidence.
"""

from dataclasses import dataclass

import numpy as np

from .decision import ROUNDING, leads
from .direct import can_solve_directly, shifts, solve_directly
from .linear import ConvergenceError
from .problem import Problem, Solution
from .projected import Estimate, solve_projected, tolerance
from .regulariser import Regulariser
from .secular import SecularEquation

_EPSILON = np.finfo(float).eps
#: Smaller responses are close to underflow.
_LEAST_RESPONSE = 1e-290


@dataclass(frozen=True)
class Optimum:
    """A solution, and what to decide classes by.

    Attributes
    ----------
    scores : ndarray of shape (n, c)
        H, less a part common to the classes of a row unless the problem is multi-label. Classes
        that cannot be told apart have equal scores, and a row with no evidence is zero.
    tied : list of tuples of columns
    equation : SecularEquation, or None after a direct solve
    """

    solution: Solution
    scores: np.ndarray
    tied: list[tuple[int, ...]]
    equation: SecularEquation | None


def find_optimum(regulariser: Regulariser, problem: Problem) -> Optimum:
    """Solve ``problem`` by the quickest way that is accurate."""
    tied, rho = problem.tied_classes(), np.array([-1.0])
    unconstrained = not problem.constrained and can_solve_directly(regulariser, problem, rho)
    if unconstrained and regulariser.factorable and np.ptp(shifts(problem, rho)) == 0:
        H, sizes = solve_directly(regulariser, problem, rho)
        residual = float(np.linalg.norm(problem.residual(regulariser.Q, H, rho)))
        if not residual <= tolerance(regulariser, problem) + problem.rounding(regulariser.norm, H):
            raise ConvergenceError(f"The direct solve left a residual of {residual:.2g}.")
        scores = _equalise(H, tied) * (sizes.max(axis=0) > _LEAST_RESPONSE)
        return Optimum(Solution(H.T, -1.0, residual, "direct", False), scores.T, tied, None)

    estimate = solve_projected(regulariser, problem)
    root, residual = estimate.root, estimate.residual
    H, scores = _settle(estimate, tied)
    if H is not estimate.H:
        residual = float(np.linalg.norm(problem.residual(regulariser.Q, H, root.rho)))
    multiplier = root.rho if problem.is_separate else float(root.rho[0])
    solution = Solution(H.T, multiplier, residual, estimate.method, bool(root.hard_case.any()))
    return Optimum(solution, scores.T, tied, estimate.equation)


def _settle(estimate: Estimate, tied: list[tuple[int, ...]]) -> tuple[np.ndarray, np.ndarray]:
    """Return H and the scores, as rows."""
    regulariser, problem, rho = estimate.regulariser, estimate.problem, estimate.root.rho
    H, (scores, rounding) = _equalise(estimate.H, tied), _contrast(estimate)
    reached = _reached(regulariser, problem)
    if not (reached.all() or estimate.root.hard_case.any()):
        H *= reached
    repeats = [column for group in tied for column in group[1:]]
    distinct = [column for column in range(len(H)) if column not in repeats]
    compared = len(distinct) > 1 and not problem.multi_label
    scores = (_equalise(scores, tied) if compared else H) * reached
    noise = rounding + 10 * estimate.error / np.sqrt(H.shape[1])
    margins = leads(scores[distinct].T) if compared else abs(scores).max(axis=0)
    close = np.flatnonzero((margins <= noise) & reached)
    if not close.size:
        return H, scores

    # A point on a boundary between classes has a small margin too, but its neighbours have not.
    around = abs(regulariser.Q[close]) @ margins * (2 / regulariser.norm)
    faint = close[around <= noise]
    if compared:
        scores[:, close] = _merge_leaders(scores[:, close], np.full((len(H), 1), rounding))
    scores[:, faint] = 0
    if faint.size and can_solve_directly(regulariser, problem, rho):
        direct, sizes = solve_directly(regulariser, problem, rho)
        direct, sizes = _equalise(direct, tied), sizes[:, faint]
        doubt = ROUNDING + _EPSILON * regulariser.norm / shifts(problem, rho).min()
        found = _merge_leaders(direct[:, faint], doubt * sizes) if compared else direct[:, faint]
        trusted = sizes.max(axis=0) > _LEAST_RESPONSE
        if compared and doubt > 1e-8:  # Too coarse to call classes equal.
            trusted &= leads(found[distinct].T) > 0
        scores[:, faint] = found * trusted
        drift = abs(np.linalg.norm(direct) / np.linalg.norm(H) - 1)
        H = direct if drift < 1e-10 else _with_columns(H, faint, direct)
    return H, scores


def _contrast(estimate: Estimate) -> tuple[np.ndarray, float]:
    """Return H without the null part that all classes share, and the size of its rounding."""
    problem, (floor, rest) = estimate.problem, estimate.parts
    rest_size = abs(rest).max()
    if not problem.is_separate and not problem.multi_label:
        k, contrast = len(estimate.subspace.floor.eigenvalues), estimate.root.contrast[0]
        floor = estimate.subspace.floor.expand(contrast[:, :k])
        if estimate.root.common[..., k:].any():
            rest = estimate.subspace.expand(contrast)[1]
    rounding = _EPSILON * (
        100 * (abs(floor).max() + rest_size) + 4 * rest_size / estimate.stiffness
    )
    return floor + rest, float(rounding)


def _reached(regulariser: Regulariser, problem: Problem) -> np.ndarray:
    """Return which points have any response: those joined to a label, or all under balance."""
    components = regulariser.components
    labelled = np.full(components.max() + 1, problem.balance > 0)
    labelled[components[problem.Y.any(axis=1)]] = True
    return labelled[components]


def _equalise(rows: np.ndarray, tied: list[tuple[int, ...]]) -> np.ndarray:
    for first, *others in tied:
        rows[others] = rows[first]
    return rows


def _merge_leaders(rows: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Raise to each point's best score those that equal it within their errors."""
    best = rows.max(axis=0)
    best_error = np.where(rows == best, errors, 0).max(axis=0)
    return np.where(best - rows <= errors + best_error, best, rows)


def _with_columns(rows: np.ndarray, columns: np.ndarray, source: np.ndarray) -> np.ndarray:
    rows = rows.copy()
    rows[:, columns] = source[:, columns]
    return rows

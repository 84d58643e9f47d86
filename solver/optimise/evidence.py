"""What a solution says about each point's class: rounding never picks one.

Far from every label the true response is smaller than the error of an eigenbasis or a Krylov
basis. Such *faint* points are solved again directly, or else left with no evidence.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..core.decision import leads
from .contrast import contrast_of
from .direct_solve import can_solve_directly, shifts, solve_directly
from .subspace_optimum import Estimate

#: Neighbours vouch for a point only if their margins are this many times the fall along an edge.
_TRUSTED = 100


@dataclass(frozen=True)
class Evidence:
    """A solution's scores, as rows.

    Attributes
    ----------
    H : ndarray of shape (c, n)
    residual : float
        The true residual of H.
    scores : ndarray of shape (c, n)
        H, less a part common to the classes at a point unless the problem is multi-label. Classes
        that cannot be told apart have equal scores, and a point with no evidence has zeros.
    faint : ndarray of indices
        The points that have no evidence only because the solution is too coarse.
    """

    H: np.ndarray
    residual: float
    scores: np.ndarray
    faint: np.ndarray


def weigh_evidence(estimate: Estimate) -> Evidence:
    """Return an estimate's scores, with zeros wherever its error could have chosen the class."""
    problem, H, support = estimate.problem, estimate.H, _support(estimate)
    if not estimate.root.hard_case.any():  # The free part obeys neither of these.
        H = problem.equalise(H * support.any(axis=0))
    contrast, rounding = contrast_of(estimate)
    noise = rounding + estimate.peak_error
    if problem.is_compared:
        scores = problem.equalise(contrast * support)
        margins = leads(scores[problem.distinct].T)
    else:
        scores = H * support
        margins = np.where(support, abs(scores), abs(scores).max(axis=0)).min(axis=0)
    faint = np.flatnonzero((margins <= noise) & support.any(axis=0))
    if faint.size and estimate.peak_error:
        clear = _on_a_boundary(estimate, margins, faint, noise) & (margins[faint] > rounding)
        faint = faint[~clear]
    scores[:, faint] *= not problem.is_compared and abs(scores[:, faint]) > noise
    return Evidence(H, estimate.residual, scores, faint)


def resolve_faint(evidence: Evidence, estimate: Estimate, goal: float) -> Evidence:
    """Solve for the faint points at the estimate's ρ, if that can be done.

    H takes the new values too, as long as its residual stays under ``goal``.
    """
    regulariser, problem, rho = estimate.regulariser, estimate.problem, estimate.root.rho
    faint = evidence.faint
    if not (faint.size and can_solve_directly(regulariser, problem, rho)):
        return evidence
    direct, found = solve_directly(regulariser, problem, rho, faint)
    scores, patched = evidence.scores.copy(), evidence.H.copy()
    scores[:, faint], patched[:, faint] = found[:, faint], direct[:, faint]
    # At a tiny shift the direct solve is the less accurate one where the response is large.
    for H in (direct, patched):
        if problem.constrained:
            rows = H.reshape(len(problem.mixes), -1)
            H = (rows * (problem.tau / np.linalg.norm(rows, axis=1))[:, None]).reshape(H.shape)
        residual = problem.misfit(regulariser.Q, H, rho)
        if estimate.meets(goal, H, residual):
            return Evidence(H, residual, scores, faint[:0])
    return replace(evidence, scores=scores, faint=faint[:0])


def _support(estimate: Estimate) -> np.ndarray:
    """Mark the entries that have any response: of shape (1, n), or (c, n) if classes differ."""
    regulariser, problem = estimate.regulariser, estimate.problem
    if problem.balance:
        return np.ones((1, len(problem.Y)), dtype=bool)
    if problem.multi_label and not problem.is_coupled:
        return np.array([regulariser.reached_from(column != 0) for column in problem.Y.T])
    return regulariser.reached_from(problem.Y.any(axis=1))[None]


def _on_a_boundary(
    estimate: Estimate, margins: np.ndarray, points: np.ndarray, noise: float
) -> np.ndarray:
    """Mark the points whose margin is small only because classes meet there.

    Their neighbours' margins are then clear of the noise, and by more than the factor by which a
    large shift makes the response itself fall along each edge.
    """
    regulariser = estimate.regulariser
    shift = max(shifts(estimate.problem, estimate.root.rho).max(), 0)
    return abs(regulariser.Q[points]) @ margins > noise * (regulariser.norm + _TRUSTED * shift)

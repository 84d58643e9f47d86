"""H at a known ρ, by solves that are accurate even where the response is tiny."""

import numpy as np

from ..core.decision import ROUNDING, leads
from ..linalg.graded import graded_solve
from ..linalg.regulariser import Regulariser
from .problem import Problem

#: A smaller shift is lost in the rounding of Q's diagonal.
_LEAST_SHIFT = 1e-14
#: To keep clear of underflow, a point's largest term is magnified to at least the first of these,
#: and each other term to at least the second as a share of that.
_LEAST_TERM, _LEAST_SHARE = 1e-150, 1e-100
#: Entries of P's eigenvectors that differ by less than this are equal.
_EQUAL = 1e-13
#: A solve with a larger relative error is too coarse to call two classes equal.
_COARSE = 1e-8


def shifts(problem: Problem, rho: np.ndarray) -> np.ndarray:
    """Return s for each row, in P's eigenbasis, such that the row is (Q + sI)⁻¹y / γp."""
    p = problem.spectrum[0]
    # Eigenvalues of P that differ by rounding share a factorisation.
    p = np.maximum.accumulate(p * np.r_[True, np.diff(p) > 1e-14 * p[-1]])
    return np.broadcast_to(-rho / (problem.gamma * p), len(problem.targets))


def can_solve_directly(regulariser: Regulariser, problem: Problem, rho: np.ndarray) -> bool:
    least = _LEAST_SHIFT * regulariser.norm
    return bool(
        regulariser.is_laplacian and not problem.balance and shifts(problem, rho).min() > least
    )


def solve_directly(
    regulariser: Regulariser, problem: Problem, rho: np.ndarray, needed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return H, and scores as in `Evidence`. Ties are looked into only at the ``needed`` points."""
    p, rotation = problem.spectrum
    rotation = np.where(abs(rotation) > _EQUAL, rotation, 0) if len(p) > 1 else np.ones((1, 1))
    mixed = not np.array_equal(rotation, np.eye(len(p)))
    rows = (rotation.T @ problem.targets if mixed else problem.targets) / (
        problem.gamma * p[:, None]
    )
    row_shifts = shifts(problem, rho)
    # No row may be measured against a larger one, unless the two are only ever compared.
    apart = problem.multi_label and not mixed
    groups = np.arange(len(rows)) if apart else row_shifts
    values, sizes, exponents = (np.empty(rows.shape) for _ in range(3))
    for group in np.unique(groups):
        at = np.flatnonzero(groups == group)
        solved = _solve_signed(regulariser, row_shifts[at[0]], rows[at], not problem.constrained)
        values[at], sizes[at], exponents[at] = solved
    H, lift = values * np.exp(exponents), _magnification(sizes, exponents, apart)
    values, sizes = values * lift, sizes * lift
    H, scores = (rotation @ H, rotation @ values) if mixed else (H, values)
    H, scores = problem.equalise(H), problem.equalise(scores)
    if problem.is_compared and needed.size:
        doubt = ROUNDING + np.finfo(float).eps * regulariser.norm / row_shifts.min()
        errors = doubt * sizes[:, needed]
        found = _merge_leaders(scores[:, needed], abs(rotation) @ errors if mixed else errors)
        tied = np.flatnonzero(leads(found[problem.distinct].T) == 0)
        found[:, tied] *= doubt < _COARSE
        if mixed and tied.size:
            leaders = scores[:, needed[tied]].argmax(axis=0)
            behind = _differences(rotation, leaders, values[:, needed[tied]], errors[:, tied])
            decided = leads(problem.equalise(behind)[problem.distinct].T) > 0
            found[:, tied[decided]] = behind[:, decided]
        scores[:, needed] = found
    return H, scores


def _magnification(sizes: np.ndarray, exponents: np.ndarray, apart: bool) -> np.ndarray:
    """Return exp(exponents), raised wherever terms of these sizes would come near underflow."""
    levels = np.log(sizes, out=np.full(sizes.shape, -1e300), where=sizes > 0) + exponents
    top = levels if apart else levels.max(axis=0)
    raised = (np.log(_LEAST_TERM) - top).clip(min=0)
    raised = raised + (np.log(_LEAST_SHARE) + top - levels).clip(min=0)
    return np.exp(exponents + raised * (sizes > 0))


def _solve_signed(
    regulariser: Regulariser, shift: float, rows: np.ndarray, remember: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As `graded_solve`, with the summed sizes of each entry's terms between its two results.

    The positive and the negative labels are solved for apart, so that nothing cancels until the
    end, where the cancellation can be measured.
    """
    if rows.min() >= 0:
        values, exponents = graded_solve(regulariser, shift, rows, remember)
        return values, values, exponents
    parts = np.r_[rows.clip(min=0), (-rows).clip(min=0)]
    values, exponents = graded_solve(regulariser, shift, parts, remember)
    positive, negative = np.split(values, 2)
    return positive - negative, positive + negative, exponents


def _differences(
    rotation: np.ndarray, leaders: np.ndarray, values: np.ndarray, errors: np.ndarray
) -> np.ndarray:
    """Return each class's response less that of a point's leader, from those in P's eigenbasis.

    Far from the labels, the eigenvector of P that carries furthest drowns the others. Classes that
    it treats alike are told apart by the next, so it has to cancel exactly.
    """
    scores = np.empty_like(values)
    for leader in np.unique(leaders):
        at, weights = leaders == leader, rotation - rotation[leader]
        weights[abs(weights) < _EQUAL] = 0
        scores[:, at] = _merge_leaders(weights @ values[:, at], abs(weights) @ errors[:, at])
    return scores


def _merge_leaders(rows: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Raise to each point's best score those that equal it within their errors."""
    best = rows.max(axis=0)
    best_error = np.where(rows == best, errors, 0).max(axis=0)
    return np.where(best - rows <= errors + best_error, best, rows)

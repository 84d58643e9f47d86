"""MAVR solved in a subspace that is enlarged until the answer is accurate."""

import numpy as np

from .estimate import Estimate
from .krylov import Krylov
from .problem import Problem
from .refinement import refine
from .regulariser import HUGE_ROWS, Regulariser
from .subspace import whole_space

#: Residuals, as shares of ‖Y‖. The loose one is for large graphs, whose steps cost most.
TIGHT, LOOSE = 1e-10, 1e-6


def solve_projected(
    regulariser: Regulariser, problem: Problem, goal: float, previous_shift: float = 0
) -> Estimate:
    """Return an estimate whose residual is expected to be under ``goal``.

    ``previous_shift`` is tried first if it is near enough, or if its basis is at hand.
    """
    if regulariser.is_small:
        return Estimate(regulariser, problem, whole_space(regulariser, problem.Y), "eigenbasis")
    shift = expected_shift(regulariser, problem)
    reach = 200 if regulariser.remembers(_key(problem, previous_shift)) else 3
    at_hand = shift == previous_shift or regulariser.remembers(_key(problem, shift))
    if not at_hand and shift / reach < previous_shift < reach * shift:
        estimate = _search(regulariser, problem, previous_shift, goal)
        if estimate.expected_residual <= goal:
            return estimate
        shift = _found_shift(estimate)
    patience = 30 if regulariser.is_large else 5
    estimate = _search(regulariser, problem, shift, goal, patience)
    if estimate.expected_residual > goal and (found := _found_shift(estimate)) != shift:
        estimate = _search(regulariser, problem, found, goal)
    return estimate if estimate.expected_residual <= goal else refine(estimate, goal)


def tighten(estimate: Estimate, goal: float) -> Estimate:
    """Carry on in the same way towards a smaller residual, as far as the basis allows."""
    if estimate.method.endswith("refined"):
        return refine(estimate, goal)
    return _search(estimate.regulariser, estimate.problem, estimate.shift, goal)


def prepare_for_edits(estimate: Estimate) -> None:
    """Grow a huge surface's first basis enough for a new P, γ or τ. This changes no result."""
    regulariser, problem = estimate.regulariser, estimate.problem
    if regulariser.factorable and problem.constrained and len(problem.Y) > HUGE_ROWS:
        krylov = _basis(regulariser, problem, estimate.shift)
        steps = 2 * krylov.steps + 4
        regulariser.stage("prepared", lambda: krylov.grow(regulariser, steps))


def expected_shift(regulariser: Regulariser, problem: Problem) -> float:
    """Return a shift near −ρ/γp before ρ is known, or zero if Q cannot be inverted.

    On a surface of n points, ‖(Q + sI)⁻¹y‖² is a few times ‖y‖² (1/s + 1/ns²).
    """
    if not regulariser.invertible:
        return 0.0
    scale = regulariser.norm / 2
    wanted = 1 / (problem.gamma * scale * 10 ** np.round(np.log10(problem.P.diagonal().mean())))
    if problem.constrained:
        wanted *= problem.label_norm / np.sqrt(len(problem.mixes)) / problem.tau
        wanted *= min(1, 3 * (wanted + 1 / np.sqrt(len(problem.Y))))
    return _on_grid(regulariser, wanted * scale)


def _found_shift(estimate: Estimate) -> float:
    """Return the shift in the middle of those that the estimate's ρ calls for."""
    if not estimate.shift:
        return 0.0
    shifts = estimate.root.distance / (estimate.problem.gamma * estimate.equation.p)
    shifts = shifts.clip(min=estimate.regulariser.krylov_shift)
    return _on_grid(estimate.regulariser, np.sqrt(shifts.min() * shifts.max()))


def _on_grid(regulariser: Regulariser, shift: float) -> float:
    """Round a shift, so that labels and small edits seldom call for another factorisation."""
    least, per_octave = regulariser.krylov_shift, 2 if regulariser.is_large else 1
    octaves = np.log2(max(min(shift, regulariser.norm) / least, 1))
    return least * 2.0 ** (round(octaves * per_octave) / per_octave)


def _key(problem: Problem, shift: float) -> tuple:
    return "krylov", problem.fingerprints, problem.balance > 0, shift


def _basis(regulariser: Regulariser, problem: Problem, shift: float) -> Krylov:
    return regulariser.stage(
        _key(problem, shift),
        lambda: Krylov(regulariser, problem.Y, problem.balance > 0, shift),
        keep=2 if regulariser.is_large else 6,
    )


def _search(
    regulariser: Regulariser, problem: Problem, shift: float, goal: float, patience: float = np.inf
) -> Estimate:
    """Return the estimate at the first checkpoint that meets ``goal``, or else at the last.

    Gives up early if the shift turns out more than ``patience`` times too large or too small.
    """
    method, start = "shift-invert Lanczos" if shift else "Lanczos", None
    for checkpoint in _basis(regulariser, problem, shift).checkpoints(regulariser):
        estimate = Estimate(regulariser, problem, checkpoint.subspace, method, start)
        estimate.shift, start = shift, estimate.root.distance
        leak = estimate.coefficients[:, len(regulariser.floor.eigenvalues) :] @ checkpoint.leak
        missed = problem.relate(leak)
        missed = shift * missed + estimate.root.rho[:, None] * leak if shift else missed
        # A little is kept in hand for the rounding in the true residual.
        residual = 1.01 * (float(np.linalg.norm(missed)) + estimate.stretch * problem.label_norm)
        if residual <= goal or (
            shift and not 1 / patience < _found_shift(estimate) / shift < patience
        ):
            break
    estimate.expected_residual = residual
    if shift and not regulariser.factorable:  # The solves were not exact.
        residual = max(residual, estimate.residual)
    estimate.error = estimate.error_from(residual, checkpoint.gain)
    return estimate

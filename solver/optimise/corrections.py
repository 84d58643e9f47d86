"""Add corrections, solved at an estimate's own ρ, to its subspace until it is accurate."""

import numpy as np

from ..core.errors import ConvergenceError
from ..linalg.factorisation import Factor
from .subspace import empty_subspace, enlarge, with_ones
from .subspace_optimum import Estimate

_MAX_ROUNDS = 100
#: A subspace is started afresh beyond this many corrections.
_MAX_BLOCKS = 10
#: A correction gains no more than this share, because ρ moves a little when it is added.
_MOST_GAIN = 1e-4
#: A solve this rough finds the size of an error, and the error is within this many times that.
_ROUGH, _SAFETY = 0.5, 10


def refine(estimate: Estimate, goal: float) -> Estimate:
    """Carry on from any estimate, where its own subspace is too far from the problem at hand."""
    estimate = _restarted(estimate, f"{estimate.method}, refined")
    return with_peak_error(converge(estimate, goal))


def converge(estimate: Estimate, goal: float) -> Estimate:
    """Return an estimate whose residual is under ``goal``, in a subspace that `enlarge` takes."""
    regulariser, problem, correct = estimate.regulariser, estimate.problem, _Corrector()
    for step in range(_MAX_ROUNDS):
        if is_converged(estimate, goal):
            return estimate
        regulariser.report(f"Solving: correction {step + 1}")
        size = max(float(np.linalg.norm(estimate.free_residual)), 1e-300)
        rows = correct(estimate, float(np.clip(0.5 * goal / size, _MOST_GAIN, _ROUGH)))
        if len(estimate.subspace.basis) > 30 + _MAX_BLOCKS * len(rows):
            estimate = _restarted(estimate, estimate.method)
        subspace = enlarge(estimate.subspace, regulariser.Q, rows, problem.Y)
        estimate = Estimate(regulariser, problem, subspace, estimate.method, estimate.root.distance)
    raise ConvergenceError(
        f"The solver did not converge: the residual is {estimate.residual:.2g}, and should be "
        f"under {goal:.2g}. Try a smaller gamma or tau, or a P further from singular."
    )


def is_converged(estimate: Estimate, goal: float) -> bool:
    """As `Estimate.is_within`, but the rounding of H's null part excuses nothing in the rest."""
    rounding = estimate.problem.rounding(estimate.regulariser.norm, estimate.parts[1])
    size = np.linalg.norm(estimate.free_residual)
    return bool(size <= goal + 0.1 * rounding) and estimate.is_within(goal)


def with_peak_error(estimate: Estimate) -> Estimate:
    """Measure the error of an estimate, by the correction that it would get next."""
    p = estimate.equation.p[:, None] * estimate.problem.gamma
    errors = estimate.regulariser.floor.remove(_Corrector()(estimate, _ROUGH)) / p
    estimate.peak_error = _SAFETY * float(max(errors.max(), -errors.min()))
    return estimate


def _restarted(estimate: Estimate, method: str) -> Estimate:
    """Return the estimate in a small subspace that holds its H."""
    regulariser, problem = estimate.regulariser, estimate.problem
    rows = np.r_[with_ones(problem.Y), estimate.parts[1]]
    subspace = enlarge(empty_subspace(regulariser.floor, problem.Y), regulariser.Q, rows, problem.Y)
    return Estimate(regulariser, problem, subspace, method, estimate.root.distance)


class _Corrector:
    """Solves (Q − ρ/γp)x = r roughly, for each eigenvalue p of P and its share r of a residual."""

    def __init__(self) -> None:
        self._factors: dict[int, Factor] = {}

    def __call__(self, estimate: Estimate, tolerance: float) -> np.ndarray:
        regulariser, (p, rotation) = estimate.regulariser, estimate.problem.spectrum
        rows = rotation.T @ estimate.free_residual if len(p) > 1 else estimate.free_residual
        lowest = regulariser.floor.eigenvalues[:1].sum()
        gaps = lowest - estimate.root.rho / (estimate.problem.gamma * p)
        gaps = np.maximum(gaps, 1e-12 * regulariser.norm)
        if not regulariser.route.factorises:
            return regulariser.invert(gaps - lowest, rows, tolerance)
        # Shifts within a factor of 10 share a factorisation.
        corrections, levels = np.empty_like(rows), np.round(np.log10(gaps)).astype(int)
        self._factors = {
            level: self._factors.get(level) or regulariser.factor(10.0**level - lowest, None)
            for level in set(levels)
        }
        for level, factor in self._factors.items():
            corrections[levels == level] = factor(rows[levels == level])
        return corrections

"""Correct an estimate at its own ρ, wherever the Krylov basis falls short."""

import numpy as np

from .estimate import Estimate
from .linear import ConvergenceError, Factor, multiply
from .problem import Problem
from .regulariser import Regulariser
from .subspace import Subspace, extend, floor_sources, with_ones


def refine(estimate: Estimate, goal: float) -> Estimate:
    """Add corrections made at the current ρ to a small basis, until the residual is under ``goal``.

    This serves wherever the Krylov basis is too far from the problem at hand: a ρ far from its
    pole, or a graph that is slow to mix and cannot be factored.
    """
    regulariser, problem = estimate.regulariser, estimate.problem
    Q, floor = regulariser.Q, regulariser.floor
    method = estimate.method.removesuffix(", refined") + ", refined"
    sources, correct = with_ones(problem.Y), _Corrector(regulariser, problem)
    basis = images = np.empty((0, len(problem.Y)))
    for step in range(100):
        regulariser.report(f"Solving: refinement {step + 1}")
        varying = None if floor.eigenvalues.any() else estimate.parts[1]
        residual = problem.residual(Q, estimate.H, estimate.root.rho, varying)
        size = float(np.linalg.norm(floor.remove(residual)))
        rounding = problem.rounding(regulariser.norm, estimate.parts[1])
        if step and size <= goal + 0.1 * rounding and estimate.is_within(goal):
            estimate.error = estimate.error_from(size)
            return estimate
        rows = correct(floor.remove(residual), estimate.root.rho)
        if not step or len(basis) > 30 + 8 * len(rows):
            rows, basis, images = np.r_[sources, estimate.parts[1], rows], basis[:0], images[:0]
        new = extend(rows, basis, floor)[0]
        basis, images = np.r_[basis, new], np.r_[images, multiply(Q, new)]
        values, vectors = np.linalg.eigh(basis @ images.T)
        along, along_floor = sources @ basis.T @ vectors, floor_sources(floor, sources)
        subspace = Subspace(floor, values, basis, vectors.T, along, along_floor)
        estimate = Estimate(regulariser, problem, subspace, method, estimate.root.distance)
    raise ConvergenceError(
        f"The solver did not converge: the residual is {estimate.residual:.2g}, and should be "
        f"under {goal:.2g}. Try a smaller gamma or tau, or a P further from singular."
    )


class _Corrector:
    """Solves (γpQ − ρI)x = r roughly, for each eigenvalue p of P and its share r of a residual."""

    def __init__(self, regulariser: Regulariser, problem: Problem) -> None:
        self._regulariser, self._problem = regulariser, problem
        self._factors: dict[int, Factor] = {}

    def __call__(self, residual: np.ndarray, rho: np.ndarray) -> np.ndarray:
        regulariser, (p, rotation) = self._regulariser, self._problem.spectrum
        rows = rotation.T @ residual if len(p) > 1 else residual
        lowest = regulariser.floor.eigenvalues[:1].sum()
        gaps = np.maximum(lowest - rho / (self._problem.gamma * p), 1e-12 * regulariser.norm)
        if not regulariser.factorable:
            return regulariser.iterate(gaps - lowest, rows, 1e-4)
        # Shifts within a factor of 10 share a factorisation.
        corrections, levels = np.empty_like(rows), np.round(np.log10(gaps)).astype(int)
        self._factors = {
            level: self._factors.get(level) or regulariser.factor(10.0**level - lowest, None)
            for level in set(levels)
        }
        for level, factor in self._factors.items():
            corrections[levels == level] = factor(rows[levels == level])
        return corrections

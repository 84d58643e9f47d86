"""MAVR solved in a subspace that is enlarged until the answer is accurate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .krylov import Krylov
from .linear import ConvergenceError, Factor, conjugate_gradients, multiply
from .problem import Problem
from .regulariser import Regulariser
from .secular import SecularEquation
from .subspace import Subspace, extend, floor_sources, whole_space, with_ones

#: Steps cost the most on large factored graphs, so those stop at the looser residual.
_TIGHT, _LOOSE, _LOOSE_ROWS = 1e-10, 1e-6, 10_000


def tolerance(regulariser: Regulariser, problem: Problem) -> float:
    """Return the residual at which to stop."""
    loose = len(problem.Y) > _LOOSE_ROWS and regulariser.factorable
    return (_LOOSE if loose else _TIGHT) * problem.label_norm


@dataclass
class Estimate:
    """The optimum within a subspace. ``error`` estimates its distance from the true one."""

    regulariser: Regulariser
    problem: Problem
    subspace: Subspace
    method: str
    start: np.ndarray | None = None
    error: float = 0.0

    def __post_init__(self) -> None:
        problem = self.problem
        modes = self.subspace.modes(problem.mixes, self.regulariser.norm)
        self.equation = SecularEquation(modes, problem.spectrum, problem.balance)
        taus = np.full(len(problem.mixes), problem.tau) if problem.constrained else None
        self.root = self.equation.solve(problem.gamma, taus, self.start)
        self.coefficients = np.concatenate(self.root.contrast + self.root.common)

    @cached_property
    def parts(self) -> tuple[np.ndarray, np.ndarray]:
        """H's part along Q's floor, and the rest, as rows."""
        return self.subspace.expand(self.coefficients)

    @cached_property
    def H(self) -> np.ndarray:
        return np.add(*self.parts)

    @cached_property
    def residual(self) -> float:
        return float(
            np.linalg.norm(self.problem.residual(self.regulariser.Q, self.H, self.root.rho))
        )

    @property
    def stiffness(self) -> float:
        """The smallest eigenvalue of A − ρI away from Q's floor, divided by γ and P's largest."""
        values, (p, _) = self.equation.eigenvalues, self.problem.spectrum
        lowest = (
            values[values > values[0]].min(initial=self.regulariser.norm + values[0]) - values[0]
        )
        return float(p[0] * lowest + self.root.distance.min() / self.problem.gamma) / p[-1]

    def is_accurate(self) -> bool:
        allowance = self.problem.rounding(self.regulariser.norm, self.H)
        return self.residual <= tolerance(self.regulariser, self.problem) + allowance


def solve_projected(regulariser: Regulariser, problem: Problem) -> Estimate:
    """Return an estimate whose true residual meets the tolerance, or raise `ConvergenceError`."""
    if regulariser.is_small:
        estimate = Estimate(regulariser, problem, whole_space(regulariser, problem.Y), "eigenbasis")
    else:
        estimate = _solve_in_krylov_basis(regulariser, problem)
    return estimate if estimate.is_accurate() else _refine(estimate)


def _solve_in_krylov_basis(regulariser: Regulariser, problem: Problem) -> Estimate:
    balanced = problem.balance > 0
    krylov = regulariser.stage(
        ("krylov", problem.fingerprints, balanced),
        lambda: Krylov(regulariser, problem.Y, balanced),
        keep=2 if problem.Y.size > 50_000 else 4,
    )
    method = "shift-invert Lanczos" if krylov.shift else "Lanczos"
    start, goal = None, tolerance(regulariser, problem)
    for checkpoint in krylov.checkpoints(regulariser):
        estimate = Estimate(regulariser, problem, checkpoint.subspace, method, start)
        start = estimate.root.distance
        coefficients = estimate.coefficients[:, len(regulariser.floor.eigenvalues) :]
        if np.linalg.norm(problem.relate(coefficients) @ checkpoint.leak) <= 0.99 * goal:
            break
    magnification = (
        max(krylov.shift / estimate.stiffness, 1) if krylov.shift else 1 / estimate.stiffness
    )
    estimate.error = magnification * float(np.linalg.norm(coefficients @ checkpoint.spill))
    return estimate


def _refine(estimate: Estimate) -> Estimate:
    """Add corrections made at the current ρ to a small basis, until the residual is small.

    This serves wherever the Krylov basis is too far from the problem at hand: a ρ far from its
    pole, or a graph that is slow to mix and cannot be factored.
    """
    regulariser, problem = estimate.regulariser, estimate.problem
    Q, floor, method = regulariser.Q, regulariser.floor, f"{estimate.method}, refined"
    sources, correct = with_ones(problem.Y), _Corrector(regulariser, problem)
    goal = tolerance(regulariser, problem)
    basis = images = np.empty((0, len(problem.Y)))
    for step in range(100):
        regulariser.report(f"Solving: refinement {step + 1}")
        varying = None if floor.eigenvalues.any() else estimate.parts[1]
        residual = problem.residual(Q, estimate.H, estimate.root.rho, varying)
        size = float(np.linalg.norm(floor.remove(residual)))
        rounding = problem.rounding(regulariser.norm, estimate.parts[1])
        if step and size <= goal + 0.1 * rounding and estimate.is_accurate():
            estimate.error = size / (problem.gamma * problem.spectrum[0][-1] * estimate.stiffness)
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
            return conjugate_gradients(regulariser.Q, gaps - lowest, rows, 1e-4, regulariser.report)
        # Shifts within a factor of 10 share a factorisation.
        corrections, levels = np.empty_like(rows), np.round(np.log10(gaps)).astype(int)
        self._factors = {
            level: self._factors.get(level) or regulariser.factor(10.0**level - lowest, False)
            for level in set(levels)
        }
        for level, factor in self._factors.items():
            corrections[levels == level] = factor(rows[levels == level])
        return corrections

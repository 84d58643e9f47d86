"""The optimum within a subspace, and how far it can be from the true one."""

from functools import cached_property

import numpy as np

from ..linalg.regulariser import NULL, Regulariser
from .problem import Problem
from .resolvent import inner
from .secular import SecularEquation
from .subspace import Subspace


class Estimate:
    """The optimum of ``problem`` within ``subspace``, searched from the distance ``start``.

    Attributes
    ----------
    equation : SecularEquation
    root : Root
    contrast, coefficients : ndarray of shape (c, m)
        H along the subspace, without and with the part that is common to all classes.
    stretch : float
        The share by which those were shortened, to make room for the subspace's correction.
    peak_error : float
        The largest error at a point, rounding aside, as estimated by whoever chose the subspace.
    """

    peak_error = 0.0

    def __init__(
        self,
        regulariser: Regulariser,
        problem: Problem,
        subspace: Subspace,
        method: str,
        start: np.ndarray | None = None,
    ) -> None:
        self.regulariser, self.problem = regulariser, problem
        self.subspace, self.method = subspace, method
        modes = subspace.modes(problem.mixes, regulariser.norm)
        self.equation = SecularEquation(modes, problem.spectrum, problem.balance)
        taus = np.full(len(problem.mixes), problem.tau) if problem.constrained else None
        self.root = root = self.equation.solve(problem.gamma, taus, start)
        contrast, whole = root.contrast, root.contrast + root.common
        self.stretch = 0.0
        if problem.constrained and subspace.rotation is not None:
            correction = subspace.correction(np.concatenate(whole)).reshape(len(whole), 1, -1)
            growth = np.sqrt(1 + inner(correction, correction) / problem.tau**2)[:, None, None]
            contrast, whole, self.stretch = contrast / growth, whole / growth, growth.max() - 1
        self.contrast, self.coefficients = np.concatenate(contrast), np.concatenate(whole)

    @cached_property
    def parts(self) -> tuple[np.ndarray, np.ndarray]:
        """H's part along Q's floor, and the rest, as rows."""
        return self.subspace.expand(self.coefficients)

    @cached_property
    def H(self) -> np.ndarray:
        return np.add(*self.parts)

    @cached_property
    def residual(self) -> float:
        return self.problem.misfit(self.regulariser.Q, self.H, self.root.rho)

    @cached_property
    def free_residual(self) -> np.ndarray:
        """The residual away from Q's floor, as rows, free of the rounding of H's null part."""
        problem, floor = self.problem, self.regulariser.floor
        is_null = floor.eigenvalues.size > 0 and not floor.eigenvalues.any()
        varying = self.parts[1] if is_null else None
        residual = problem.residual(self.regulariser.Q, self.H, self.root.rho, varying)
        ones = self.subspace.floor_sources[-2]
        if problem.balance and is_null and ones.any():
            # The classes' totals err by a multiple of 1, which is all that shows along the floor.
            residual -= (floor.coordinates(residual) @ ones / (ones @ ones))[:, None]
        return floor.remove(residual)

    @property
    def stiffness(self) -> float:
        """The smallest eigenvalue of A − ρI away from Q's floor, divided by γ and P's largest."""
        values, p = self.equation.eigenvalues - self.equation.eigenvalues[0], self.equation.p
        lowest = values[values > 0].min(initial=self.regulariser.norm)
        return float((p[0] * lowest + self.root.distance.min() / self.problem.gamma) / p[-1])

    @property
    def sensitivity(self) -> float:
        """The relative error in H, away from Q's floor, from the rounding of Q's eigenvalues."""
        uncertainty = NULL * self.regulariser.norm
        # A full decomposition rounds more than sparse solves do.
        share = (2 if self.subspace.rotation is None else 0.2) * uncertainty / self.stiffness
        if self.subspace.eigenvalues.min(initial=np.inf) < uncertainty:
            # Parts of the graph hang by threads too thin to measure, and have been cut loose.
            shift = self.root.distance.min() / (self.problem.gamma * self.equation.p[-1])
            share += min(2 * uncertainty / shift, 1e-3)
        return float(share)

    def error_from(self, residual: float, gain: float) -> float:
        """Return the error that a residual causes, if Q⁻¹ magnifies it by no more than ``gain``."""
        p = self.equation.p
        return residual / self.problem.gamma * min(1 / (p[-1] * self.stiffness), gain / p[0])

    def is_within(self, goal: float) -> bool:
        """Tell whether H meets the constraint, and its true residual ``goal`` but for rounding."""
        return self.meets(goal, self.H, self.residual)

    def meets(self, goal: float, H: np.ndarray, residual: float) -> bool:
        """As `is_within`, for another H at the same ρ."""
        problem, rows = self.problem, H.reshape(len(self.problem.mixes), -1)
        if problem.constrained and not abs(inner(rows, rows) / problem.tau**2 - 1).max() < 2e-10:
            return False
        return residual <= goal + problem.rounding(self.regulariser.norm, H)

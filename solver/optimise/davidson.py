"""MAVR by iteration: solved in a subspace of corrections, which other P, γ and τ then reuse.

The subspace is built for the *plain* problem, with P = I and round γ, τ and γ′, and then widened
for other γ as needed. So it is remembered through a drag, yet no result depends on earlier ones.
"""

import numpy as np

from ..linalg.regulariser import Regulariser
from .corrections import converge, is_converged, with_peak_error
from .problem import Problem
from .shift import expected_shift
from .subspace import Subspace, empty_subspace, enlarge, with_ones
from .subspace_optimum import Estimate

_METHOD = "Davidson"
#: The multiples of the round γ that the subspace is made to solve, in turn.
_WIDENING = (1.0, 3.0, 1 / 3)
#: The first solve only has to find ρ, and is at a guess of it.
_FIRST_TOLERANCE = 1e-2


def solve_by_davidson(regulariser: Regulariser, problem: Problem, goal: float) -> Estimate:
    """Return an estimate whose residual is under ``goal``."""
    subspace = None
    for multiple in _WIDENING:
        subspace = _widened(regulariser, _plain(problem, multiple), goal, subspace, multiple)
        estimate = Estimate(regulariser, problem, subspace, _METHOD)
        if is_converged(estimate, goal):
            break
    return with_peak_error(converge(estimate, goal))


def _widened(
    regulariser: Regulariser, plain: Problem, goal: float, start: Subspace | None, multiple: float
) -> Subspace:
    def build() -> Subspace:
        subspace = start or _first_subspace(regulariser, plain)
        # A little is kept in hand, for a problem that is plain but for rounding.
        return converge(Estimate(regulariser, plain, subspace, _METHOD), 0.9 * goal).subspace

    settings = plain.is_separate, plain.constrained, plain.gamma, plain.tau, plain.balance
    return regulariser.stage((f"davidson {multiple}", plain.fingerprints, settings, goal), build)


def _first_subspace(regulariser: Regulariser, plain: Problem) -> Subspace:
    floor, sources = regulariser.floor, with_ones(plain.Y) if plain.balance else plain.Y.T
    rows = floor.remove(sources / np.linalg.norm(sources, axis=1, keepdims=True).clip(1e-300))
    rows = regulariser.invert(expected_shift(regulariser, plain), rows, _FIRST_TOLERANCE)
    return enlarge(empty_subspace(floor, plain.Y), regulariser.Q, rows, plain.Y)


def _plain(problem: Problem, multiple: float) -> Problem:
    size = float(np.linalg.norm(problem.Y)) or 1.0
    gamma = multiple * _round(problem.gamma * problem.typical_relation)
    return problem.with_settings(gamma, size * _round(problem.tau / size), _round(problem.balance))


def _round(value: float) -> float:
    return float(10 ** np.round(np.log10(value))) if value else 0.0

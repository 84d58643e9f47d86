"""Theorems 3 and 4, put to the test on a scene."""

from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver import (
    MAVR,
    constrained_error_bound,
    error_bound,
    solve_mavr,
    stability_bound,
    volume,
)
from ..analysis.solving import Results
from ..analysis.tasks import task
from ..scene.model import NONE, Scene
from .volumes import responses_of

DRAWS = 4
_CHANGES = 16
_NOISE_LEVELS = np.geomspace(0.03, 3, 5)
#: σₗ as a share of σᵤ.
_LABELLED_NOISE = 0.1


class Change(NamedTuple):
    """‖H − H′‖ after a change of labels, and Theorem 3's bound on it."""

    moved: float
    bound: float


@dataclass(frozen=True, eq=False)
class Simulation:
    """For each level of noise σᵤ, distances from the truth H*, as shares of ‖H*‖."""

    noise: NDArray[np.float64]
    of_labels: NDArray[np.float64]
    of_answer: NDArray[np.float64]
    bound: NDArray[np.float64]


def random_changes(results: Results) -> list[Change]:
    """Give a few unlabelled points random classes, many times over."""
    outcome, random = results.outcomes["MAVR"], np.random.default_rng(0)
    free, classes = np.flatnonzero(outcome.task.y == NONE), outcome.task.y.max() + 1
    changes = []
    for count in np.geomspace(1, 12, _CHANGES).round().astype(int).clip(max=len(free)):
        y = outcome.task.y.copy()
        y[random.choice(free, count, replace=False)] = random.integers(classes, size=count)
        changes.append(_change(outcome.model, y))
    return [change for change in changes if change]


def change_since(results: Results, start: Scene) -> Change | None:
    """Compare the present labels with those of ``start``, if they are of the same points."""
    scene, outcome = results.scene, results.outcomes["MAVR"]
    if scene.labels.shape != start.labels.shape:
        return None
    before = task(replace(scene, labels=start.labels), "MAVR")
    comparable = np.array_equal(before.class_ids, outcome.class_ids)
    return _change(outcome.model, before.y) if comparable else None


def _change(model: MAVR, y: NDArray[np.integer]) -> Change | None:
    """Return None if nothing changes but for rounding, or if the theorem's assumption fails."""
    # The theorem holds τ fixed, whereas by default τ follows the number of labels.
    other = copy(model).refit(y, tau=float(np.linalg.norm(model.response_)))
    if np.linalg.norm(model.targets_ - other.targets_) <= 1e-9 * np.linalg.norm(model.targets_):
        return None
    bound = stability_bound(model.targets_, other.targets_, model.rho_, other.rho_)
    moved = float(np.linalg.norm(model.response_ - other.response_))
    return Change(moved, bound) if np.isfinite(bound) else None


def simulate(results: Results) -> Simulation:
    """Take MAVR's labelling as the truth H*, add noise to make Y, and solve with τ = ‖H*‖.

    As in the theorem, distances are root mean squares, or under the constraint means.
    """
    model, random = results.outcomes["MAVR"].model, np.random.default_rng(0)
    Q, truth = model.laplacian_, responses_of(model.response_.argmax(axis=1), model)
    truth /= np.linalg.norm(truth)
    V = max(volume(truth, Q, model.P), 0.0)
    shape = np.where(results.scene.labelled, _LABELLED_NOISE, 1.0)[:, None] / np.sqrt(truth.size)

    def level(sigma: float) -> tuple[float, float, float]:
        Ys = truth + sigma * shape * random.normal(size=(DRAWS, *truth.shape))
        found = [solve_mavr(Q, Y, model.P, model.gamma, 1.0, 0.0, model.constrained) for Y in Ys]
        noise = float(sigma * np.sqrt(truth.shape[1]) * np.linalg.norm(shape))
        misses = np.array([np.linalg.norm(solution.H - truth) for solution in found])
        if not model.constrained:
            return noise, np.sqrt(np.mean(misses**2)), error_bound(1, V, noise, model.gamma)
        margin = -max(solution.rho for solution in found)
        limits = {"tau": 1.0, "label_norm": np.hypot(1, noise), "margin": margin}
        return noise, misses.mean(), constrained_error_bound(1, V, noise, model.gamma, **limits)

    return Simulation(_NOISE_LEVELS, *np.transpose([level(sigma) for sigma in _NOISE_LEVELS]))

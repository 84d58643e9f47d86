"""Error against one factor at a time, over random labels: on any scene, and Figure 5."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from ...datasets import GENERATORS
from ...solver import Workspace
from ...solver.core.errors import InputError
from ...solver.estimators.methods import METHODS
from ..analysis.solving import solve
from ..scene.features import features
from ..scene.gallery import generated_scene
from ..scene.model import MAX_POINTS, Scene
from ..scene.pins import panel_keys
from .draws import Draw, drawable, label_counts, with_settings
from .trials import (
    Experiment,
    Record,
    Trial,
    check_draws,
    check_names,
    means,
    scene_name,
    workspace_for,
)

FIGURE5_FACTORS = ("noise", "l", "n", "sigma", "gamma", "tau")
FIGURE5_METHODS = ("MAVR", "BAVR", "LGC")
#: These leave the graph alone, so one trial does them all on one decomposition.
_SAME_GRAPH = ("labels", "l", "gamma", "tau")

Step = tuple[str, float]


def figure5_scene() -> Scene:
    """Return 3circles at the paper's defaults: noise 0.5, σ = 0.5, l = 3, n = 300 and γ = 99."""
    scene = generated_scene("3circles", size=300, noise=0.5, mode="published")
    return with_settings(scene, graph="gaussian", sigma=0.5, gamma=99.0, balance=0.0)


def figure5(draws: int = 100, seed: int = 0) -> Experiment:
    """Return the paper's six sweeps. Each draw has new points, as well as new labels."""
    return _experiment(figure5_scene(), FIGURE5_METHODS, FIGURE5_FACTORS, draws, seed, fresh=True)


def sweep(
    scene: Scene,
    methods: Sequence[str] | None = None,
    factors: Sequence[str] = ("labels",),
    draws: int = 10,
    seed: int = 0,
) -> Experiment:
    """Return sweeps about a scene's own settings, with labels drawn at random from its truth.

    Parameters
    ----------
    methods : sequence of str, optional
        By default those in the scene's panels.
    factors : sequence of str
        From `factors_of`. "labels" varies nothing: it repeats the scene with other labels, as
        many in each class as it has now.
    """
    methods = tuple(dict.fromkeys(panel_keys(scene) if methods is None else methods))
    check_names("method", methods, dict.fromkeys([*METHODS, *panel_keys(scene)]))
    check_names("factor", factors, factors_of(scene))
    return _experiment(replace(scene, source=None, rows=None), methods, factors, draws, seed, False)


def factors_of(scene: Scene) -> list[str]:
    """Return the factors that a scene can be swept over, or raise ``InputError`` to say why none.

    ``noise`` and ``n`` call the scene's generator again, so they need one.
    """
    if scene.marks is not None:
        raise InputError("A multi-label scene has no single true class to measure errors against.")
    if not drawable(scene):
        raise InputError(
            "Errors need each point's true class, and no known class here has any. Pick a data "
            "set, draw with the true class recorded, or load a table with a truth column."
        )
    factors = ["labels", "l", "sigma" if scene.settings.graph == "gaussian" else "neighbours"]
    generated = ["noise", "n"] if scene.recipe and scene.recipe.noise else ["n"]
    return [*factors, "gamma", "tau", *(generated if scene.recipe else [])]


def values_of(scene: Scene, factor: str) -> list[float]:
    """Return the values that a factor takes. On `figure5_scene` they are the paper's."""
    count, classes = sum(label_counts(scene)), len(drawable(scene))
    recipe, steps = scene.recipe, np.arange(21)
    if recipe and factor == "noise":
        values = np.minimum(
            recipe.noise * np.exp(steps / 10 - 1.5), GENERATORS[recipe.name].max_noise
        )
    elif recipe and factor == "n":
        values = np.rint(recipe.size * (0.4 + 0.06 * steps)).clip(10, MAX_POINTS)
    elif factor == "sigma":
        sigma = scene.settings.sigma or _automatic_sigma(scene)
        values = sigma * np.exp(steps / 10 - 1)
    else:
        values = {
            "labels": np.array([count]),
            "l": classes + steps[:18] * -(-classes // 4),
            "neighbours": np.array([3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30]),
            "gamma": 99 * np.exp(steps - 4),
            "tau": np.sqrt(count) * np.exp(steps - 2),
        }[factor]
    return np.unique(values).astype(float).tolist()


def _automatic_sigma(scene: Scene) -> float:
    graph = Workspace(features(scene)).graph("gaussian", metric=scene.settings.metric)
    return float(graph.sigma or 1)


def _experiment(
    scene: Scene, methods: Sequence[str], factors: Sequence[str], draws: int, seed: int, fresh: bool
) -> Experiment:
    check_draws(draws, seed)
    steps = {name: [(name, value) for value in values_of(scene, name)] for name in factors}
    shared = [step for name in steps if name in _SAME_GRAPH for step in steps[name]]
    groups = [shared] if shared else []
    groups += [steps[name] for name in steps if name not in _SAME_GRAPH]
    trials: list[Trial] = [
        partial(_measure, Draw(scene, seed, number, fresh), methods, group)
        for number in range(draws)
        for group in groups
    ]
    about = {"scene": "3circles" if fresh else scene_name(scene), "draws": draws, "seed": seed}
    return Experiment(trials, partial(_in_order, list(steps)), about)


def _in_order(factors: list[str], records: pd.DataFrame) -> pd.DataFrame:
    return means(
        records.sort_values("factor", key=lambda names: names.map(factors.index), kind="stable")
    )


def _measure(draw: Draw, methods: Sequence[str], steps: list[Step]) -> list[Record]:
    records: list[Record] = []
    results, points = None, None
    for factor, value in steps:
        scene = draw.scene(factor, value)
        if scene.points is not points:
            points, workspace = scene.points, workspace_for(features(scene))
        workspace.report("Solving")
        results = solve(scene, methods, workspace, results)
        if results.blocked:
            raise InputError(results.blocked)
        for method in methods:
            if method in results.failures:
                raise InputError(f"{method}: {results.failures[method]}")
            error = results.outcomes[method].error
            measured = {"error": np.nan if error is None else error}
            records.append({"factor": factor, "value": value, "method": method, **measured})
    return records

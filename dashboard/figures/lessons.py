"""The figures that a lesson's step can show of the live scene."""

from collections.abc import Callable

import numpy as np

from ..analysis.palette import ACCENT, CONTRAST, QUIET
from ..analysis.solving import Results
from ..lessons import bounds, prototypes
from ..lessons.volumes import labelling_volumes
from ..scene.features import features
from ..scene.model import Scene, SceneError
from .bracket import bracket_figure
from .lesson_style import Drawing, axis, dots, frame, line

#: The figures follow every edit, and some of them form n × n matrices.
MAX_FIGURE_POINTS = 1_000


def scene_figure(name: str, results: Results, start: Scene) -> Drawing:
    """Draw a figure of the present results, for a step that began with the scene ``start``.

    Raises
    ------
    SceneError
        If the scene does not allow it. The message says what to change.
    """
    if "MAVR" not in results.outcomes:
        raise SceneError(results.blocked or results.failures["MAVR"])
    if results.scene.marks is not None or len(results.scene.points) > MAX_FIGURE_POINTS:
        raise SceneError(
            f"This figure needs at most {MAX_FIGURE_POINTS:,} points, and one label for each. "
            "Reset brings such a scene back."
        )
    return _stability(results, start) if name == "stability" else _FIGURES[name](results)


def _volumes(results: Results) -> Drawing:
    volumes = labelling_volumes(results)
    values = list(volumes.values())
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(volumes),
        "x": [max(value, 1.05e-4) for value in values],
        "text": [f"{round(value, 6):.2g}" for value in values],
        "textposition": "outside",
        "marker": {"color": [ACCENT if name == "MAVR's" else QUIET for name in volumes]},
    }
    across = axis("", type="log", range=[-4, 1], visible=False)
    names = axis("", autorange="reversed", showgrid=False, ticksuffix=" ")
    return Drawing(frame([bars], across, names, 120), "V of four labellings, on a log scale.")


def _stability(results: Results, start: Scene) -> Drawing:
    trials, own = bounds.random_changes(results), bounds.change_since(results, start)
    if not trials:
        raise SceneError("This figure needs unlabelled points, and a ρ below 0.")
    pairs = np.array([*trials, *([own] if own else [])])
    ends = [pairs[:, 1].min() / 1.3, pairs[:, 1].max() * 1.3]
    traces = [
        line(ends, ends, QUIET, "bound", dash="dash", width=1.5),
        dots(pairs[: len(trials), 1], pairs[: len(trials), 0], ACCENT, "random", opacity=0.6),
    ]
    text = "Each dot is a random change of labels. Change one yourself to add a star."
    if own:
        traces.append(dots([own.bound], [own.moved], CONTRAST, "yours", symbol="star", size=15))
        text = f"Your change moved H by {own.moved:.2f}. The bound is {own.bound:.2f}."
    ticks = {"type": "log", "tickvals": np.outer(10.0 ** np.arange(-4, 8), [1, 3]).ravel().tolist()}
    across, up = axis("Theorem 3's bound", **ticks), axis("‖H − H′‖", **ticks)
    return Drawing(frame(traces, across, up), text)


def _accuracy(results: Results) -> Drawing:
    trial = bounds.simulate(results)
    traces = [
        line(trial.noise, trial.bound, QUIET, "bound", dash="dash", width=1.5),
        line(trial.noise, trial.of_labels, CONTRAST, "Y"),
        line(trial.noise, trial.of_answer, ACCENT, "H"),
    ]
    across = axis("noise σᵤ, over H*'s typical entry", type="log", dtick=1)
    up = axis("distance / ‖H*‖", type="log", dtick=1, exponentformat="power")
    text = f"The typical distance from the true H*, over {bounds.DRAWS} draws of the noise."
    return Drawing(frame(traces, across, up), text)


def _nystrom(results: Results) -> Drawing:
    assert results.workspace is not None
    errors = results.workspace.stage(
        "lesson on Nyström", lambda: prototypes.nystrom_errors(features(results.scene))
    )
    traces = [
        line(list(by_count), list(by_count.values()), colour, name) | {"mode": "lines+markers"}
        for (name, by_count), colour in zip(errors.items(), (ACCENT, CONTRAST), strict=True)
    ]
    across = axis("landmarks", type="log", tickvals=list(errors["random"]))
    up = axis("error in K", type="log", dtick=1, exponentformat="power")
    return Drawing(frame(traces, across, up), "The rebuilt kernel's relative error on this scene.")


def _landscape(results: Results) -> Drawing:
    land = prototypes.landscape(results)
    gaps = np.full((1, land.bumps.shape[1]), np.nan)
    places = np.tile(np.append(land.section, np.nan), land.bumps.shape[1])
    traces = [
        dots(land.across, land.heights, QUIET, "graph", size=3.5),
        line(places, np.vstack([land.bumps, gaps]).T.ravel(), CONTRAST, "bumps", width=1),
        line(land.section, land.bumps.sum(axis=1), ACCENT, "sum", width=3),
    ]
    across, up = (
        axis("", showticklabels=False, showgrid=False),
        axis("", range=[-0.3, 1.2], dtick=0.5),
    )
    text = f"With {land.bumps.shape[1]} prototypes, the typical gap is {land.error:.2f}."
    return Drawing(frame(traces, across, up, 180), text)


def _losses(results: Results) -> Drawing:
    losses = {"l2": lambda m: (1 - m) ** 2, "hinge": lambda m: np.maximum(0, 1 - m)}
    margins = prototypes.margins(results)
    places = np.linspace(min(-0.25, margins.min()), max(2, margins.max()), 91)
    traces = [
        line(places, losses["l2"](places), ACCENT, "squared"),
        line(places, losses["hinge"](places), CONTRAST, "hinge"),
        dots(margins, losses[results.scene.settings.loss](margins), QUIET, "labels", size=9),
    ]
    text = f"The labels' margins run from {margins.min():.2f} to {margins.max():.2f}."
    return Drawing(frame(traces, axis("margin yf"), axis("loss"), 190), text)


_FIGURES: dict[str, Callable[[Results], Drawing]] = {
    "volumes": _volumes,
    "bracket": bracket_figure,
    "accuracy": _accuracy,
    "nystrom": _nystrom,
    "landscape": _landscape,
    "losses": _losses,
}

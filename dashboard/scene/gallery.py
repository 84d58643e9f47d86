"""Ready-made scenes: generated clouds, the blank canvas and the first screen."""

from functools import cache

import numpy as np

from ...datasets import GENERATORS, generate
from ...solver.estimators.methods import MODES
from .classes import default_name
from .labelling import reveal, with_label
from .model import NONE, Recipe, Scene, SceneClass
from .settings import Mode, Settings


def in_mode(settings: Settings, mode: Mode) -> Settings:
    """Return the settings with a mode's preset applied."""
    automatic = {"n_neighbors": None, "sigma": None, "tau_factor": 1.0, "constrained": True}
    return Settings.model_validate({**dict(settings), **automatic, **MODES[mode], "mode": mode})


def _classes(known: int, unknown: int) -> tuple[SceneClass, ...]:
    classes: list[SceneClass] = []
    for index in range(known + unknown):
        classes.append(SceneClass(index, default_name(classes, index < known), index < known))
    return tuple(classes)


def generated_scene(
    name: str,
    size: int = 300,
    noise: float | None = None,
    seed: int = 0,
    unknown: int = 0,
    per_class: int = 1,
    mode: Mode = "robust",
) -> Scene:
    """Generate a cloud, make its last classes unknown and label a few points of the others."""
    noise = GENERATORS[name].noise if noise is None else noise
    points, truth = generate(name, size, noise, seed)
    total = int(truth.max()) + 1
    unknown = min(unknown, total - 1)
    scene = Scene(
        # Four decimals are far below any generator's spacing, and make links four times shorter.
        points=points.round(4),
        labels=np.full(size, NONE, dtype=np.int16),
        truth=truth.astype(np.int16),
        classes=_classes(total - unknown, unknown),
        P=np.eye(total),
        settings=in_mode(Settings(), mode),
        recipe=Recipe(name, size, noise, seed),
    )
    return reveal(scene, per_class, seed)


def blank_scene() -> Scene:
    """Return a scene with two classes and no points."""
    nothing = np.empty(0, dtype=np.int16)
    return Scene(np.empty((0, 2)), nothing, nothing, _classes(2, 0), np.eye(2))


@cache
def first_scene() -> Scene:
    """Return the first screen: three touching classes, a label near each end, none between."""
    scene = generated_scene("bar", unknown=1, per_class=0)
    for item in scene.known:
        group = scene.points[scene.truth == item.id]
        spot = group.mean(axis=0) + 0.2 * (group.mean(axis=0) - scene.points.mean(axis=0))
        scene = with_label(scene, np.linalg.norm(scene.points - spot, axis=1).argmin(), item.id)
    return scene

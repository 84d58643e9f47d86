"""What the canvas needs to draw its controls: the fixed catalogue, and the scene's state."""

from functools import cache
from typing import Any

import numpy as np

from ...datasets import GENERATORS, generate
from ...solver.estimators.methods import METHODS
from ...solver.relations import presets_for
from ..analysis import palette
from ..analysis.differences import difference
from ..scene.history import History
from ..scene.importing import EXAMPLES
from ..scene.model import MAX_CLASSES, MAX_NAME_LENGTH, Scene
from ..scene.pins import panel_keys
from ..scene.sweeps import width_of

_THUMBNAIL_POINTS = 240


@cache
def catalogue() -> dict[str, Any]:
    """Return the data sets, methods and class styles on offer."""
    generators = []
    for name, generator in GENERATORS.items():
        points, truth = generate(name, _THUMBNAIL_POINTS)
        generators.append(
            {
                "name": name,
                "title": generator.title,
                "noise": generator.noise,
                "maxNoise": generator.max_noise,
                "points": points.astype(np.float32),
                "truth": truth.astype(np.uint8),
            }
        )
    return {
        "generators": generators,
        "examples": dict(EXAMPLES),
        "methods": {name: method.summary for name, method in METHODS.items()},
        "styles": [
            {"colour": palette.colour(index), "shape": palette.shape(index)}
            for index in range(MAX_CLASSES)
        ],
        "noEvidence": palette.NO_EVIDENCE,
        "maxNameLength": MAX_NAME_LENGTH,
    }


def state(history: History) -> dict[str, Any]:
    """Return the scene as the controls show it."""
    scene = history.scene
    return {
        "points": len(scene.points),
        "classes": [
            {**vars(item), "labels": count}
            for item, count in zip(scene.classes, _label_counts(scene), strict=True)
        ],
        "P": scene.P.tolist(),
        "eigenvalues": np.linalg.eigvalsh(scene.P).tolist(),
        "presets": {
            name: np.array_equal(P, scene.P) for name, P in presets_for(len(scene.P)).items()
        },
        "settings": scene.settings.model_dump(),
        "panels": [
            {"pinned": pin is not None, "difference": difference(scene, key)}
            for pin, key in zip(scene.pins, panel_keys(scene), strict=True)
        ],
        "width": width_of(scene) if scene.settings.graph == "gaussian" else None,
        "recipe": scene.recipe and vars(scene.recipe),
        "title": title_of(scene),
        "projection": scene.projection and scene.projection.description,
        "features": scene.points.shape[1],
        "multilabel": scene.marks is not None,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }


def _label_counts(scene: Scene) -> list[int]:
    if scene.marks is not None:
        return np.count_nonzero(scene.marks, axis=0).tolist()
    counts = np.bincount(scene.labels + 1, minlength=MAX_CLASSES + 1)
    return [int(counts[item.id + 1]) for item in scene.classes]


def title_of(scene: Scene) -> str:
    if scene.source:
        return scene.source.name
    return GENERATORS[scene.recipe.name].title if scene.recipe else "Drawing"

"""Setting labels, by choice or at random."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .model import NONE, Scene, SceneError
from .truth import drawable_groups, with_groups


def with_label(scene: Scene, rows: ArrayLike, class_id: int) -> Scene:
    """Return the scene with ``class_id``, or ``NONE``, as the label of these rows."""
    labels = scene.labels.copy()
    labels[np.asarray(rows, dtype=np.intp)] = class_id
    return replace(scene, labels=labels)


def reveal(scene: Scene, per_class: int, seed: int) -> Scene:
    """Label up to ``per_class`` more points of each known class, drawn from its true group."""
    random = np.random.default_rng(seed)
    labels = scene.labels.copy()
    scene = with_groups(scene, drawable_groups(scene))
    for item in (item for item in scene.known if item.group != NONE):
        candidates = np.flatnonzero((scene.truth == item.group) & (scene.labels == NONE))
        labels[random.choice(candidates, min(per_class, len(candidates)), replace=False)] = item.id
    if np.array_equal(labels, scene.labels) and per_class:
        raise SceneError(
            "No unlabelled point has a known true class. Click points to label them, "
            "or draw with “Record true class” on."
        )
    return replace(scene, labels=labels)

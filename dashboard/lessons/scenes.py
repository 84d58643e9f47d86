"""Building the scenes that a lesson describes. Each `SceneError` holds a clause."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...datasets import GENERATORS
from ...solver.relations import presets_for
from ..scene.classes import with_classes
from ..scene.edits import apply_edit
from ..scene.gallery import blank_scene, generated_scene, in_mode
from ..scene.invariants import check_scene
from ..scene.labelling import with_label
from ..scene.link import from_link
from ..scene.model import NONE, Scene, SceneClass, SceneError
from ..scene.schema import validate
from ..scene.settings import Settings
from .schema import Changes, Label, SceneRecord


def build_scene(record: SceneRecord) -> Scene:
    """Return the scene that an entry of ``[scenes]`` describes."""
    scene = _points(record)
    if record.classes is not None:
        named = (SceneClass(index, name) for index, name in enumerate(record.classes))
        scene = with_classes(scene, named)
    hidden = {_class_named(scene, name) for name in record.unknown}
    scene = with_classes(
        scene, (replace(item, known=False) if item in hidden else item for item in scene.classes)
    )
    if not record.scored:
        scene = replace(scene, truth=np.full_like(scene.truth, NONE))
    if record.multilabel:
        scene = apply_edit(scene, {"op": "multilabel", "on": True})
    return changed(scene, record)


def changed(scene: Scene, changes: Changes) -> Scene:
    """Return the scene with more labels, another P or other settings."""
    for label in changes.labels:
        scene = _labelled(scene, label)
    if changes.P is not None:
        scene = replace(scene, P=_matrix(changes.P, len(scene.classes)))
    if changes.settings:
        # A mode is a preset, which the other settings given here then override.
        mode = validate(Settings, {"mode": changes.settings.get("mode", scene.settings.mode)}).mode
        start = in_mode(scene.settings, mode) if "mode" in changes.settings else scene.settings
        scene = replace(scene, settings=validate(Settings, {**dict(start), **changes.settings}))
    check_scene(scene)
    return scene


def _points(record: SceneRecord) -> Scene:
    if [record.dataset, record.points, record.link].count(None) != 2:
        raise SceneError("give exactly one of dataset, points and link")
    if record.link is not None:
        try:
            return from_link(record.link.rpartition("#scene=")[2].strip())
        except SceneError as error:
            raise SceneError(f"its link cannot be opened: {error.__cause__}") from error
    if record.points is not None:
        nothing = np.full(len(record.points), NONE, dtype=np.int16)
        points = np.array(record.points).reshape(-1, 2)
        return replace(blank_scene(), points=points, labels=nothing, truth=nothing)
    if record.dataset not in GENERATORS:
        raise SceneError(f"dataset must be one of {', '.join(GENERATORS)}")
    return generated_scene(record.dataset, record.size, record.noise, record.seed, per_class=0)


def _class_named(scene: Scene, name: str) -> SceneClass:
    for item in scene.classes:
        if item.name == name:
            return item
    raise SceneError(f"there is no class called “{name}”")


def _labelled(scene: Scene, label: Label) -> Scene:
    if not len(scene.points):
        raise SceneError("there is no point to label")
    row = int(np.hypot(*(scene.shown - label.at).T).argmin())
    class_id = _class_named(scene, label.name).id
    if scene.marks is not None:
        marks = scene.marks.copy()
        marks[row, scene.position(class_id)] = 1 if label.has else -1
        return replace(scene, marks=marks)
    if not label.has:
        raise SceneError("has = false needs multilabel = true")
    return with_label(scene, row, class_id)


def _matrix(given: str | list[list[float]], size: int) -> NDArray[np.float64]:
    presets = presets_for(size)
    if isinstance(given, str) and given in presets:
        return presets[given]
    if isinstance(given, str) or [len(row) for row in given] != [size] * size:
        raise SceneError(f"P must be {size} rows of {size} numbers, or one of {', '.join(presets)}")
    return np.array(given)

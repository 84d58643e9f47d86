"""Building the scenes that a lesson describes. Each `SceneError` holds a clause."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...datasets import GENERATORS
from ...solver.relations import presets_for
from ..scene.classes import class_named, with_classes
from ..scene.edits import apply_edit
from ..scene.gallery import blank_scene, generated_scene, in_mode
from ..scene.importing import EXAMPLES, example_scene
from ..scene.invariants import check_scene
from ..scene.labelling import reveal, with_label
from ..scene.link import from_link
from ..scene.model import NONE, Pin, Projection, Scene, SceneClass, SceneError
from ..scene.pins import with_pin
from ..scene.schema import validate
from ..scene.settings import Settings
from .schema import Changes, Choices, Label, SceneRecord


def build_scene(record: SceneRecord) -> Scene:
    """Return the scene that an entry of ``[scenes]`` describes."""
    scene = _points(record)
    if record.dimensions > 2:
        scene = _among_noise(scene, record)
    if record.classes is not None:
        named = (SceneClass(index, name) for index, name in enumerate(record.classes))
        scene = with_classes(scene, named)
    hidden = {class_named(scene, name) for name in record.unknown}
    scene = with_classes(
        scene, (replace(item, known=False) if item in hidden else item for item in scene.classes)
    )
    for name in record.removed:
        scene = apply_edit(scene, {"op": "remove_class", "class_id": class_named(scene, name).id})
    if record.reveal:
        scene = reveal(scene, record.reveal, record.seed)
    if not record.scored:
        scene = replace(scene, truth=np.full_like(scene.truth, NONE))
    if record.multilabel:
        scene = apply_edit(scene, {"op": "multilabel", "on": True})
    return changed(scene, record)


def changed(scene: Scene, changes: Changes) -> Scene:
    """Return the scene with more labels, another P, other settings or pinned panels."""
    for label in changes.labels:
        scene = _labelled(scene, label)
    scene = _chosen(scene, changes)
    for pinned in changes.pins:
        own = _chosen(scene, pinned)
        scene = with_pin(scene, pinned.panel - 1, Pin(own.settings, own.P))
    check_scene(scene)
    return scene


def _chosen(scene: Scene, changes: Choices) -> Scene:
    if changes.P is not None:
        scene = replace(scene, P=_matrix(changes.P, len(scene.classes)))
    if changes.settings:
        # A mode is a preset, which the other settings given here then override.
        mode = validate(Settings, {"mode": changes.settings.get("mode", scene.settings.mode)}).mode
        start = in_mode(scene.settings, mode) if "mode" in changes.settings else scene.settings
        scene = replace(scene, settings=validate(Settings, {**dict(start), **changes.settings}))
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
    if record.dataset in EXAMPLES:
        return example_scene(record.dataset)
    if record.dataset not in GENERATORS:
        raise SceneError(f"dataset must be one of {', '.join([*GENERATORS, *EXAMPLES])}")
    return generated_scene(record.dataset, record.size, record.noise, record.seed, per_class=0)


def _among_noise(scene: Scene, record: SceneRecord) -> Scene:
    if record.dataset not in GENERATORS:
        raise SceneError("dimensions needs a dataset that is generated")
    noise = np.random.default_rng(record.seed).normal(size=(record.size, record.dimensions - 2))
    shown = Projection(scene.points, "the two that are not noise")
    points = np.hstack([scene.points, noise.round(1)])
    return replace(scene, points=points, projection=shown, recipe=None)


def _labelled(scene: Scene, label: Label) -> Scene:
    if not len(scene.points):
        raise SceneError("there is no point to label")
    row = int(np.hypot(*(scene.shown - label.at).T).argmin())
    class_id = class_named(scene, label.name).id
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

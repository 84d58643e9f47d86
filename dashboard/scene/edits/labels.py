"""Edits that give and take labels."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from ....datasets.markers import class_key
from ..classes import new_class, with_classes
from ..labelling import reveal, with_label
from ..model import NONE, Scene, SceneError
from ..truth import stated_groups, with_groups
from .base import Edit, PointedEdit
from .classes import Name, SetClass


class Label(PointedEdit):
    """Label a point, or clear the label if it has that one already.

    In a multi-label scene the mark goes round: has the label, has it not, not said.
    """

    op: Literal["label"]
    class_id: int

    def apply(self, scene: Scene) -> Scene:
        column, row = scene.position(self.class_id), self.row(scene)
        if scene.marks is not None:
            marks = scene.marks.copy()
            marks[row, column] = {0: 1, 1: -1, -1: 0}[int(marks[row, column])]
            return replace(scene, marks=marks)
        return with_label(scene, row, NONE if scene.labels[row] == self.class_id else self.class_id)


class Discover(PointedEdit):
    """Name an unknown class after one of its points, which becomes its label.

    If a known class has that name already, the point is simply labelled with it.
    """

    op: Literal["discover"]
    class_id: int
    name: Name

    def apply(self, scene: Scene) -> Scene:
        row = self.row(scene)
        scene, class_id = with_named_class(scene, self.name, self.class_id, row)
        return with_label(scene, row, class_id)


def with_named_class(scene: Scene, name: str, class_id: int | None, row: int) -> tuple[Scene, int]:
    """Return a scene with a known class of this name for the point at ``row``, and the class's id.

    Unless there is one already, it is the class ``class_id``, or a new one if that is ``None``.
    """
    for item in scene.known:
        if class_key(item.name) == class_key(name):  # As in a table, which the results become.
            return scene, item.id
    if class_id is None:
        added = new_class(scene.classes, known=True)
        scene, class_id = with_classes(scene, [*scene.classes, added]), added.id
    naming = SetClass(op="set_class", class_id=class_id, name=name, known=True)
    return naming.apply(_bound(scene, class_id, row)), class_id


def _bound(scene: Scene, class_id: int, row: int) -> Scene:
    """Trade places with the unknown class that withholds the labels of the point's group."""
    own = scene.classes[scene.position(class_id)]
    for other in scene.unknown:
        if not own.known and other.group == scene.truth[row] != NONE:
            labels = scene.labels.copy()
            labels[scene.labels == own.id] = other.id
            labels[scene.labels == other.id] = own.id
            groups = stated_groups(scene) | {other.id: own.group, own.id: other.group}
            return with_groups(replace(scene, labels=labels), groups)
    return scene


class Reveal(Edit):
    """Label random points of each known class with their true class."""

    op: Literal["reveal"]
    per_class: int = Field(default=1, ge=1, le=1000)
    seed: int = Field(default=0, ge=0)

    def apply(self, scene: Scene) -> Scene:
        if scene.marks is None:
            return reveal(scene, self.per_class, self.seed)
        # Points with a mark are not drawn again, so their truth is hidden from the draw.
        nothing = np.full_like(scene.labels, NONE)
        unmarked = replace(
            scene, labels=nothing, truth=np.where(scene.labelled, nothing, scene.truth)
        )
        revealed = reveal(unmarked, self.per_class, self.seed)
        return replace(scene, marks=np.where(_as_marks(revealed), np.int8(1), scene.marks))


class ClearLabels(Edit):
    op: Literal["clear_labels"]

    def apply(self, scene: Scene) -> Scene:
        if (scene.labels == NONE).all() and (scene.marks is None or not scene.marks.any()):
            return scene
        marks = None if scene.marks is None else np.zeros_like(scene.marks)
        return replace(scene, labels=np.full_like(scene.labels, NONE), marks=marks)


class SetMultilabel(Edit):
    """Switch between one label and several labels for each point."""

    op: Literal["multilabel"]
    on: bool

    def apply(self, scene: Scene) -> Scene:
        if self.on == (scene.marks is not None):
            return scene
        if scene.marks is None:
            marks = _as_marks(scene).astype(np.int8)
            return replace(scene, marks=marks, labels=np.full_like(scene.labels, NONE))
        if (scene.marks < 0).any() or (scene.marks.sum(axis=1) > 1).any():
            raise SceneError(
                "Some points have several labels or a negative one, which would be lost. "
                "Clear those first."
            )
        ids = np.array([item.id + 1 for item in scene.classes], dtype=np.int16)
        return replace(scene, marks=None, labels=scene.marks @ ids - np.int16(1))


def _as_marks(scene: Scene) -> np.ndarray:
    return np.equal.outer(scene.labels, [item.id for item in scene.classes])

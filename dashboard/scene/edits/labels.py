"""Edits that give and take labels."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from ..labelling import reveal, with_label
from ..model import NONE, Scene, SceneError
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
        for item in scene.known:
            if item.name == self.name:
                return with_label(scene, row, item.id)
        named = SetClass(op="set_class", class_id=self.class_id, name=self.name, known=True)
        return with_label(named.apply(self._bound(scene, row)), row, self.class_id)

    def _bound(self, scene: Scene, row: int) -> Scene:
        """Make the point's true group this class's own, as it was matched while unknown."""
        group = int(scene.truth[row])
        if group == NONE or any(item.id == group for item in scene.known):
            return scene
        swapped = np.arange(max(scene.truth.max(), scene.labels.max(), self.class_id) + 2)
        swapped[[group, self.class_id, NONE]] = self.class_id, group, NONE
        # Withheld labels go with their group, provided that it has a class to hold them.
        follows = any(item.id == group for item in scene.classes)
        labels = swapped[scene.labels].astype(np.int16) if follows else scene.labels
        return replace(scene, truth=swapped[scene.truth].astype(np.int16), labels=labels)


class Reveal(Edit):
    """Label random points of each known class with their true class."""

    op: Literal["reveal"]
    per_class: int = Field(default=1, ge=1, le=1000)
    seed: int = Field(default=0, ge=0)

    def apply(self, scene: Scene) -> Scene:
        if scene.marks is None:
            return reveal(scene, self.per_class, self.seed)
        revealed = reveal(
            replace(scene, labels=np.where(scene.labelled, scene.truth, np.int16(NONE))),
            self.per_class,
            self.seed,
        )
        marks = np.where(_as_marks(revealed) & ~scene.labelled[:, None], np.int8(1), scene.marks)
        return replace(scene, marks=marks)


class ClearLabels(Edit):
    op: Literal["clear_labels"]

    def apply(self, scene: Scene) -> Scene:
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

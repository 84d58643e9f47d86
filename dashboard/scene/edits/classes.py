"""Edits of the classes."""

import re
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import StringConstraints

from ..classes import default_name, new_class, with_classes
from ..labelling import with_label
from ..model import MAX_NAME_LENGTH, NONE, Scene, SceneError
from .base import Edit

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]


class AddClass(Edit):
    op: Literal["add_class"]
    known: bool = True

    def apply(self, scene: Scene) -> Scene:
        return with_classes(scene, [*scene.classes, new_class(scene.classes, self.known)])


class SetClass(Edit):
    """Rename a class, or mark it known or unknown."""

    op: Literal["set_class"]
    class_id: int
    name: Name | None = None
    known: bool | None = None

    def apply(self, scene: Scene) -> Scene:
        old = scene.classes[scene.position(self.class_id)]
        known = old.known if self.known is None else self.known
        name = self.name or old.name
        if known and not old.known and self.name is None and re.fullmatch(r"unknown \d+", name):
            name = default_name(scene.classes, known=True)
        if any(item.name == name and item is not old for item in scene.classes):
            raise SceneError(f"Another class is called “{name}”. Choose a different name.")
        new = replace(old, name=name, known=known)
        if known and not old.known and old.id not in scene.labels:
            # While unknown it stood for whichever group it found, and no label says otherwise.
            new = replace(new, group=NONE)
        if new == old:
            return scene
        return with_classes(scene, (new if item is old else item for item in scene.classes))


class RemoveClass(Edit):
    """Remove a class with its labels. Its points stay, and so does their true group."""

    op: Literal["remove_class"]
    class_id: int

    def apply(self, scene: Scene) -> Scene:
        old = scene.classes[scene.position(self.class_id)]
        if len(scene.classes) == 1:
            raise SceneError("A scene needs one class. Add another before removing this one.")
        scene = with_label(scene, np.flatnonzero(scene.labels == old.id), NONE)
        return with_classes(scene, (item for item in scene.classes if item is not old))

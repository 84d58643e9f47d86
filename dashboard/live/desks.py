"""A visitor's own scene and a lesson's scene lie on separate desks, each with its own undo."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace

from ..scene.edits import REPLACING, apply_edit
from ..scene.history import History
from ..scene.model import Scene
from .requests import Numbered

#: The name of the visitor's own desk. A lesson's is named after its step.
OWN = ""


def new_name() -> str:
    return secrets.token_urlsafe(12)


@dataclass(frozen=True, eq=False)
class Desk:
    """A scene with its history. Every change returns a new desk."""

    history: History
    #: The scene as a click or a link gave it, which is no loss until it has been edited.
    stock: Scene | None = None
    #: Names the line of edits since all the points were last replaced: one recent scene.
    work: str = field(default_factory=new_name)

    @classmethod
    def stocked(cls, scene: Scene) -> Desk:
        return cls(History(scene), stock=scene)

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def holding(self, scene: Scene) -> Desk:
        """Return the desk with another scene, as one step that can be undone."""
        history = self.history.record(scene)
        if scene.points is self.scene.points:
            return replace(self, history=history)
        return Desk(history)

    def after(self, numbered: Numbered) -> Desk:
        """Return the desk after an edit, or raise ``SceneError``."""
        operation, gesture, history = numbered.edit.get("op"), numbered.gesture, self.history
        if operation in ("undo", "redo"):
            history = history.undo() if operation == "undo" else history.redo()
        elif operation in REPLACING:
            # Each step of a drag starts from the same scene, so that dragging back loses nothing.
            dragging = gesture is not None and gesture == history.gesture
            start = history.past[-1][0] if dragging else self.scene
            scene = apply_edit(start, numbered.edit)
            if operation == "generate" and numbered.edit.get("noise") is not None:
                # This varies the present cloud, and carries the visitor's work along.
                stock = scene if self.scene is self.stock else None
                return Desk(history.record(scene, gesture), stock, self.work)
            return Desk(history.record(scene, gesture), stock=scene)
        else:
            history = history.record(apply_edit(self.scene, numbered.edit), gesture)
        same = _points_origin(history.scene) == _points_origin(self.scene)
        return replace(self, history=history, work=self.work if same else new_name())


def _points_origin(scene: Scene) -> tuple[object, ...]:
    return scene.recipe, scene.source


def plane(scene: Scene) -> tuple[object, ...]:
    """Tell apart scenes whose points lie in different planes."""
    described = scene.projection and scene.projection.description
    return *_points_origin(scene), described, scene.settings.standardise

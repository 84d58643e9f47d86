"""A visitor's own scene and a lesson's scene lie on separate desks, each with its own undo."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from ..scene.edits import REPLACING, apply_edit
from ..scene.history import History
from ..scene.model import Scene
from .requests import Numbered

#: The name of the visitor's own desk. A lesson's is named after its step.
OWN = ""


def new_name() -> str:
    return secrets.token_urlsafe(12)


@dataclass(frozen=True)
class Work:
    """A line of edits since all the points were replaced. The browser keeps the last of each."""

    #: False for a scene as a click or a link gave it, which is no loss.
    edited: bool
    name: str = field(default_factory=new_name)


@dataclass(frozen=True, eq=False)
class Desk:
    """A scene with its history. Every change returns a new desk."""

    history: History
    #: The work of each scene in the history, so that undo and redo never join two of them.
    works: WeakKeyDictionary[Scene, Work]

    @classmethod
    def of(cls, scene: Scene, work: Work | None = None) -> Desk:
        return cls(History(scene), WeakKeyDictionary({scene: work or Work(edited=False)}))

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def work(self) -> Work:
        return self.works[self.scene]

    def holding(self, scene: Scene, work: Work | None = None, gesture: str | None = None) -> Desk:
        """Return the desk with another scene as a step to undo: by default, of the same work."""
        self.works.setdefault(scene, work or replace(self.work, edited=True))
        return replace(self, history=self.history.record(scene, gesture))

    def after(self, numbered: Numbered) -> Desk:
        """Return the desk after an edit, or raise ``SceneError``."""
        edit, gesture, history = numbered.edit, numbered.gesture, self.history
        operation = edit.get("op")
        if operation in ("undo", "redo"):
            return replace(self, history=history.undo() if operation == "undo" else history.redo())
        if operation not in REPLACING:
            return self.holding(apply_edit(self.scene, edit), gesture=gesture)
        # Each step of a drag starts from the same scene, so that dragging back loses nothing.
        dragging = gesture is not None and gesture == history.gesture
        scene = apply_edit(history.past[-1][0] if dragging else self.scene, edit)
        # With its noise given, the present cloud is varied, and carries the visitor's work along.
        varied = operation == "generate" and edit.get("noise") is not None
        return self.holding(scene, self.work if varied else Work(edited=False), gesture)

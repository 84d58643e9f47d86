"""One visitor's state: the scene's history, the edits applied so far, and the latest results."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary

from ..scene.edits import REPLACING, apply_edit
from ..scene.edits.parameters import InvalidMatrix
from ..scene.gallery import first_scene
from ..scene.history import History
from ..scene.link import from_link
from ..scene.model import Scene, SceneError
from ..solving import Results
from .requests import Hello, Numbered
from .worker import Worker

#: A lab lives as long as its Streamlit session or its connection does.
_LABS: WeakValueDictionary[str, Lab] = WeakValueDictionary()


def find_lab(token: str | None) -> Lab | None:
    """Return the lab that was given this secret token."""
    return _LABS.get(token or "")


def _origin(scene: Scene) -> tuple[object, ...]:
    """Tell apart scenes whose points lie in different planes."""
    return scene.recipe, scene.source, scene.projection and scene.projection.description


class Lab:
    """Shared by the visitor's websocket and their Streamlit script, each on its own thread."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.history = History(first_scene())
        self.worker = Worker(lambda: self.scene)
        #: Counts the changes to the scene.
        self.revision = 0
        #: Counts the times that all the points were replaced.
        self.epoch = 0
        #: The number of the last edit that was applied or refused.
        self.acknowledged = 0
        #: The token in the visitor's address bar, and the scene last saved to a file.
        self.link: str | None = None
        self.saved: Scene | None = None
        #: Called, from any thread, when there is something new to send.
        self.on_change: Callable[[], object] = lambda: None
        self.lock = threading.RLock()
        self._client: str | None = None
        self._outbox: dict[str, Any] = {}
        _LABS[self.token] = self

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def results(self) -> Results:
        """Return the results for the present scene, waiting for them if need be."""
        return self.worker.results()

    def replace(self, scene: Scene) -> None:
        """Show another scene, as one step that can be undone."""
        with self.lock:
            self._move_to(self.history.record(scene), scene.shown is not self.scene.shown)
        self.on_change()

    def mark_saved(self) -> None:
        self.saved = self.scene
        self.on_change()

    def present(self, **choices: Any) -> None:
        """Set the canvas's ``overlays``, ``enlarged`` panel, ``chart`` or ``tool``."""
        with self.lock:
            self._outbox["present"] = choices
        self.on_change()

    def take_outbox(self) -> dict[str, Any]:
        """Return what is to be said only once."""
        with self.lock:
            outbox, self._outbox = self._outbox, {}
        return outbox

    def greet(self, hello: Hello) -> None:
        """On a first connection, resume from the visitor's earlier lab or else from their link."""
        with self.lock:
            if self._client is None:
                earlier = find_lab(hello.previous)
                if earlier and earlier is not self and hello.link == earlier.link:
                    self._move_to(earlier.history, True)
                    self._client, self.acknowledged = earlier._client, earlier.acknowledged
                    self.saved = earlier.saved
                elif hello.link:
                    try:
                        self._move_to(History(from_link(hello.link)), True)
                    except SceneError as error:
                        self._refuse(error)
                self.link = hello.link
            if hello.client != self._client:
                self._client, self.acknowledged = hello.client, hello.linked

    def receive(self, edits: Iterable[Numbered]) -> None:
        """Apply each edit once, however often it is sent."""
        for numbered in edits:
            with self.lock:
                if numbered.number > self.acknowledged:
                    self.acknowledged = numbered.number
                    try:
                        self._apply(numbered)
                        self._outbox["refusal"] = None
                    except SceneError as error:
                        self._refuse(error)

    def _apply(self, numbered: Numbered) -> None:
        operation = numbered.edit.get("op")
        if operation in ("undo", "redo"):
            history = self.history.undo() if operation == "undo" else self.history.redo()
            self._move_to(history, _origin(history.scene) != _origin(self.scene))
        else:
            scene = apply_edit(self.scene, numbered.edit)
            self._move_to(self.history.record(scene, numbered.gesture), operation in REPLACING)
            if operation in REPLACING:
                # Until it is edited, the same click or link brings this scene back.
                self.saved = scene

    def _move_to(self, history: History, replaced: bool) -> None:
        self.revision += history.scene is not self.scene
        self.epoch += replaced
        self.history = history

    def _refuse(self, error: SceneError) -> None:
        refusal: dict[str, Any] = {"text": str(error)}
        if isinstance(error, InvalidMatrix):
            refusal["remedy"] = "Use the nearest valid P"
            refusal["edits"] = [{"op": "matrix", "P": error.nearest.tolist()}]
        self._outbox["refusal"] = refusal

"""One visitor's state: the scene's history, the edits applied so far, and the latest results."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary, proxy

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
    described = scene.projection and scene.projection.description
    return scene.recipe, scene.source, described, scene.settings.standardise


class Lab:
    """Shared by the visitor's websocket and their Streamlit script, each on its own thread."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.history = History(first_scene())
        # No cycle, so that a lab's arrays are freed as soon as its visitor has gone.
        lab = proxy(self)
        self.worker = Worker(lambda: lab.scene)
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
        #: The visitor's own scene, while lessons replace it with theirs.
        self.aside: Scene | None = None
        self._offered: Scene | None = None
        #: Guards the fields. It is only ever held briefly, since the server's event loop takes it.
        self.lock = threading.RLock()
        self._editing = threading.Lock()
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
        with self._editing, self.lock:
            self._move_to(self.history.record(scene), scene.shown is not self.scene.shown)
            self._outbox["refusal"] = None
        self.on_change()

    def offer_aside(self) -> None:
        """After the lessons, offer the scene that they replaced, if it was the visitor's work."""
        aside, self.aside = self.aside, None
        if aside not in (None, self.scene, first_scene()):
            self._offered = aside
            offer = {"text": "This is the lesson's scene.", "remedy": "Back to my scene"}
            with self.lock:
                self._outbox["refusal"] = offer | {"edits": [{"op": "return"}]}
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
                        self._outbox["refusal"] = _refusal(error)
                self.link = hello.link
            if hello.client != self._client:
                self._client, self.acknowledged = hello.client, hello.linked

    def receive(self, edits: Iterable[Numbered]) -> None:
        """Apply each edit once, however often it is sent."""
        with self._editing:
            for numbered in edits:
                if numbered.number <= self.acknowledged:
                    continue
                try:
                    (history, replaced), refusal = self._after(numbered), None
                except SceneError as error:
                    history, replaced, refusal = self.history, False, _refusal(error)
                with self.lock:
                    self._move_to(history, replaced)
                    self.acknowledged, self._outbox["refusal"] = numbered.number, refusal

    def _after(self, numbered: Numbered) -> tuple[History, bool]:
        """Return the history after an edit, and whether the view must be fitted anew."""
        operation = numbered.edit.get("op")
        if operation in ("undo", "redo"):
            history = self.history.undo() if operation == "undo" else self.history.redo()
        elif operation == "return":
            history = self.history.record(self._offered or self.scene)
        else:
            scene = apply_edit(self.scene, numbered.edit)
            history = self.history.record(scene, numbered.gesture)
            if operation in REPLACING:
                # Until it is edited, the same click or link brings this scene back.
                self.saved = scene
        return history, operation in REPLACING or _origin(history.scene) != _origin(self.scene)

    def _move_to(self, history: History, replaced: bool) -> None:
        self.revision += history.scene is not self.scene
        self.epoch += replaced
        self.history = history


def _refusal(error: SceneError) -> dict[str, Any]:
    refusal: dict[str, Any] = {"text": str(error)}
    if isinstance(error, InvalidMatrix):
        refusal["remedy"] = "Use the nearest valid P"
        refusal["edits"] = [{"op": "matrix", "P": error.nearest.tolist()}]
    return refusal

"""One visitor's state: the scene's history, the edits applied so far, and the latest results."""

from __future__ import annotations

import logging
import secrets
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary, proxy

from ..analysis.solving import Results
from ..lessons.goals import Goal
from ..scene.edits import REPLACING
from ..scene.edits.parameters import InvalidMatrix
from ..scene.gallery import first_scene
from ..scene.history import History
from ..scene.look import Look
from ..scene.look_link import look_in
from ..scene.model import Scene, SceneError
from .desks import OWN, Desk, new_name, plane
from .requests import Copy, Hello, Numbered
from .resuming import kept_desk, restored_desks
from .worker import Worker

_LOG = logging.getLogger(__name__)
_FAULT = "That edit met a fault in Volume Lab, which is in the server's log. Nothing has changed."

#: A lab lives as long as its Streamlit session or its connection does.
_LABS: WeakValueDictionary[str, Lab] = WeakValueDictionary()


def find_lab(token: str | None) -> Lab | None:
    """Return the lab that was given this secret token."""
    return _LABS.get(token or "")


class Lab:
    """Shared by the visitor's websocket and their Streamlit script, each on its own thread."""

    def __init__(self, scene: Scene | None = None) -> None:
        self.token = secrets.token_urlsafe(24)
        #: The visitor's own desk, and that of the lesson's step that was last open.
        self.desks = {OWN: Desk.stocked(scene or first_scene())}
        #: The name of the desk on screen.
        self.desk = OWN
        # No cycle, so that a lab's arrays are freed as soon as its visitor has gone.
        lab = proxy(self)
        self.worker = Worker(lambda: lab.scene)
        #: Counts the changes to the scene.
        self.revision = 0
        #: Counts the times that all the points were replaced.
        self.epoch = 0
        #: The number of the last edit that was applied or refused.
        self.acknowledged = 0
        #: Names the last change that was no edit, and that the browser therefore cannot repeat.
        self.opened: str | None = None
        #: The scene last saved to a file.
        self.saved: Scene | None = None
        #: The goals of the lesson's step that was last open, by its desk's name.
        self.goals: dict[str, list[Goal]] = {}
        #: The last `Run` of each experiment.
        self.runs: dict[str, Any] = {}
        #: How the visitor last looked at the scene.
        self.look = Look()
        #: Called, from any thread, when there is something new to send.
        self.on_change: Callable[[], object] = lambda: None
        #: Guards the fields. It is only ever held briefly, since the server's event loop takes it.
        self.lock = threading.RLock()
        self._editing = threading.Lock()
        self._client: str | None = None
        self._outbox: dict[str, Any] = {}
        _LABS[self.token] = self

    @property
    def history(self) -> History:
        with self.lock:
            return self.desks[self.desk].history

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def results(self) -> Results:
        """Return the results for the present scene, waiting for them if need be."""
        return self.worker.results()

    def replace(self, scene: Scene) -> None:
        """Show another scene, as one step that can be undone."""
        with self._editing, self.lock:
            desk = self.desks[self.desk].holding(scene)
            self._put({self.desk: desk}, refit=scene.shown is not self.scene.shown)
            self.opened, self._outbox["refusal"] = new_name(), None
        self.on_change()

    def open_lesson(self, name: str, scene: Scene, reset: bool = False) -> bool:
        """Show the desk of a lesson's step, which starts with ``scene``. Say if that is new."""
        if name == self.desk and not reset:
            return False
        with self._editing, self.lock:
            desk = self.desks.get(name) or Desk.stocked(scene)
            if reset:
                desk = Desk(desk.history.record(scene), stock=scene)
            self._put({name: desk}, refit=True, show=name)
            self.desks, self._outbox["refusal"] = {OWN: self.desks[OWN], name: desk}, None
        self.on_change()
        return True

    def leave_lesson(self) -> None:
        """Show the visitor's own desk."""
        if self.desk != OWN:
            with self._editing, self.lock:
                self._put({}, refit=True, show=OWN)
                self._outbox["refusal"] = None
                self._outbox.pop("present", None)
            self.on_change()

    def open_recent(self, copy: Copy, content: bytes) -> None:
        """Put a scene that the browser kept on the visitor's own desk, as a step to undo."""
        try:
            desk = kept_desk(copy, content)
        except SceneError as error:
            with self.lock:
                self._outbox["refusal"] = _refusal(error)
            return
        with self._editing, self.lock:
            history = self.desks[OWN].history.record(desk.scene)
            self._put({OWN: replace(desk, history=history)}, refit=self.desk == OWN)
            self.opened, self._outbox["refusal"] = new_name(), None

    def mark_saved(self, scene: Scene | None = None) -> None:
        self.saved = scene or self.scene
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

    def greet(self, hello: Hello, sent: bytes = b"") -> bool:
        """On a first connection, resume the visitor's work. False asks for the browser's copies."""
        with self._editing:
            earlier = find_lab(hello.previous)
            if self._client is None and earlier and earlier is not self:
                with earlier.lock:
                    desks, self.saved, self.opened = earlier.desks, earlier.saved, earlier.opened
                    self._client, self.acknowledged = earlier._client, earlier.acknowledged
                    self.runs = earlier.runs
                self._resume(desks, None)
            elif self._client is None:
                if hello.copies and not hello.sent:
                    return False
                self._resume(*restored_desks(hello, sent, self.desk))
                self._look_as_linked(hello.link or "")
            if hello.client != self._client:
                self._client, self.acknowledged = hello.client, hello.linked
        return True

    def _resume(self, desks: dict[str, Desk], fault: str | None) -> None:
        with self.lock:
            wanted = {
                name: desk
                for name, desk in desks.items()
                if self.desk in (OWN, name) or name == OWN
            }
            self._put(wanted, refit=self.desk in wanted)
            if fault:
                self._outbox["refusal"] = {"text": fault, "lasting": True}

    def receive(self, edits: Iterable[Numbered]) -> None:
        """Apply each edit once, however often it is sent, on the desk where it was made."""
        with self._editing:
            for numbered in edits:
                if numbered.number <= self.acknowledged:
                    continue
                name = self.desk if numbered.desk is None else numbered.desk
                try:
                    changed = {name: self.desks[name].after(numbered)} if name in self.desks else {}
                    refusal = None
                except SceneError as error:
                    changed, refusal = {}, _refusal(error)
                except Exception:
                    # Left to end the connection, the edit would be sent again for ever.
                    _LOG.exception("An edit failed")
                    changed, refusal = {}, {"text": _FAULT}
                refit = self.desk in changed and (
                    numbered.edit.get("op") in REPLACING
                    or plane(changed[name].scene) != plane(self.scene)
                )
                with self.lock:
                    self._put(changed, refit)
                    self.acknowledged, self._outbox["refusal"] = numbered.number, refusal
                if refit and numbered.edit.get("op") == "link":
                    self._look_as_linked(numbered.edit["token"])

    def _look_as_linked(self, token: str) -> None:
        if look := look_in(token, self.epoch):
            self.present(**look)

    def _put(self, changed: dict[str, Desk], refit: bool, show: str | None = None) -> None:
        before = self.scene
        self.desks, self.desk = self.desks | changed, self.desk if show is None else show
        self.revision += self.scene is not before
        self.epoch += refit


def _refusal(error: SceneError) -> dict[str, Any]:
    refusal: dict[str, Any] = {"text": str(error)}
    if isinstance(error, InvalidMatrix):
        refusal["remedy"] = "Use the nearest valid P"
        refusal["edits"] = [{"op": "matrix", "P": error.nearest.tolist()}]
    return refusal

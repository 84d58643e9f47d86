"""One visitor's state: their desks, the edits applied so far, and the latest results."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary, proxy

from ..analysis.solving import Results
from ..lessons.goals import Goal
from ..scene.edits import REPLACING
from ..scene.gallery import first_scene
from ..scene.history import History
from ..scene.look import Look
from ..scene.look_link import look_in
from ..scene.model import Scene
from .desks import OWN, Desk, Work, new_name
from .refusals import refusal_of
from .requests import Numbered
from .worker import Worker

#: A lab lives as long as its Streamlit session or its connection does.
_LABS: WeakValueDictionary[str, Lab] = WeakValueDictionary()


def find_lab(token: str | None) -> Lab | None:
    """Return the lab that was given this secret token."""
    return _LABS.get(token or "")


class Lab:
    """Shared by the visitor's websocket and their Streamlit script, each on its own thread.

    A *client* is one load of the page. A notebook's lab can have several at a time.
    """

    def __init__(self, scene: Scene | None = None) -> None:
        self.token = secrets.token_urlsafe(24)
        #: The visitor's own desk, and that of the lesson's step that was last open.
        self.desks = {OWN: Desk.of(scene or first_scene())}
        #: The name of the desk on screen.
        self.desk = OWN
        # No cycle, so that a lab's arrays are freed as soon as its visitor has gone.
        lab = proxy(self)
        self.worker = Worker(lambda: lab.scene)
        #: Count the changes to the scene, and the times that all the points were replaced.
        self.revision = self.epoch = 0
        #: For each client, the number of its last edit that was applied or refused.
        self.numbers: dict[str, int] = {}
        #: For each client, what to call, from any thread, when there is something new to send.
        self.wakers: dict[str, Callable[[], None]] = {}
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
        #: Guards the fields. It is only ever held briefly, since the server's event loop takes it.
        self.lock = threading.RLock()
        #: Held for the whole of a change to the desks, and taken before ``lock``.
        self.editing = threading.Lock()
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

    def replace(self, scene: Scene, work: Work | None = None) -> None:
        """Put a table, a file or a kept scene on the visitor's own desk, as a step to undo."""
        with self.editing, self.lock:
            own = self.desks[OWN]
            if work is None and scene.points is not own.scene.points:
                work = Work(edited=True)
            refit = self.desk == OWN and scene.shown is not own.scene.shown
            self.put({OWN: own.holding(scene, work)}, refit)
            self.opened, self._outbox["refusal"] = new_name(), None
        self.announce()

    def open_lesson(self, name: str, scene: Scene, reset: bool = False) -> bool:
        """Show the desk of a lesson's step, which starts with ``scene``. Say if that is new."""
        if name == self.desk and not reset:
            return False
        with self.editing, self.lock:
            desk = self.desks.get(name) or Desk.of(scene)
            if reset:
                desk = desk.holding(scene, Work(edited=False))
            self.put({name: desk}, refit=True, show=name)
            self.desks, self._outbox["refusal"] = {OWN: self.desks[OWN], name: desk}, None
        self.announce()
        return True

    def leave_lesson(self) -> None:
        """Show the visitor's own desk."""
        if self.desk != OWN:
            with self.editing, self.lock:
                self.put({}, refit=True, show=OWN)
                self._outbox["refusal"] = None
                self._outbox.pop("present", None)
            self.announce()

    def receive(self, edits: Iterable[Numbered], client: str = "") -> None:
        """Apply each edit once, however often it is sent, on the desk where it was made."""
        with self.editing:
            for numbered in edits:
                if numbered.number > self.numbers.get(client, 0):
                    self._apply(numbered, client)

    def _apply(self, numbered: Numbered, client: str) -> None:
        name = self.desk if numbered.desk is None else numbered.desk
        operation, changed, refusal = numbered.edit.get("op"), {}, None
        try:
            if name in self.desks:
                changed[name] = self.desks[name].after(numbered)
        except Exception as error:  # Left to end the connection, it would be sent again for ever.
            refusal = refusal_of(error)
        refit = self.desk in changed and (
            operation in REPLACING or _plane(changed[name].scene) != _plane(self.scene)
        )
        with self.lock:
            self.put(changed, refit)
            self.numbers[client], self._outbox["refusal"] = numbered.number, refusal
            if refit and operation == "link":
                self.look_as_linked(numbered.edit["token"])

    def put(self, changed: dict[str, Desk], refit: bool, show: str | None = None) -> None:
        """Change some desks, and perhaps which is on screen. The caller holds both locks."""
        before = self.scene
        self.desks, self.desk = self.desks | changed, self.desk if show is None else show
        self.revision += self.scene is not before
        self.epoch += refit

    def mark_saved(self, scene: Scene) -> None:
        self.saved = scene
        self.announce()

    def look_as_linked(self, token: str) -> None:
        if look := look_in(token, self.epoch):
            self.tell(present=look)

    def tell(self, **news: Any) -> None:
        """Have something said once: a ``refusal``, or the look to ``present``."""
        with self.lock:
            self._outbox |= news

    def take_outbox(self) -> dict[str, Any]:
        with self.lock:
            outbox, self._outbox = self._outbox, {}
        return outbox

    def announce(self, but: str | None = None) -> None:
        """Have every client, ``but`` one, sent what is new."""
        for client, wake in self.wakers.copy().items():
            if client != but:
                wake()


def _plane(scene: Scene) -> tuple[object, ...]:
    """Tell apart scenes whose points lie in different planes."""
    described = scene.projection and scene.projection.description
    return scene.recipe, scene.source, described, scene.settings.standardise

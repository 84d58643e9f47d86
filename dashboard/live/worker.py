"""Solving a visitor's latest scene, and giving up on work that a newer edit has made stale."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakMethod

from ...solver.workspace import Workspace
from ..scene.model import Scene
from ..solving import Results, solve
from ..tasks import features, obstacle

T = TypeVar("T")

#: Stale work younger than this is finished, so that a long drag still repaints on its way.
_GRACE_SECONDS = 0.5


class Superseded(Exception):
    """The scene changed, so the work on the old one is dropped."""


class Worker:
    """Keeps one visitor's workspace and results. Whoever asks for results does the work."""

    def __init__(self, latest: Callable[[], Scene]) -> None:
        self._latest = latest
        self._results: Results | None = None
        self._workspace: tuple[Scene, Workspace] | None = None
        self._local = threading.local()
        #: Held while the workspace is in use.
        self.lock = threading.RLock()
        #: What the solver is doing.
        self.stage = ""

    def results(self) -> Results:
        """Solve the latest scene, starting again whenever it is superseded."""
        while True:
            try:
                return self.solve(self._latest())
            except Superseded:
                continue

    def solve(self, scene: Scene) -> Results:
        """Solve a scene, or raise ``Superseded``."""
        with self.lock:
            if self._results is None or self._results.scene is not scene:
                workspace = None if obstacle(scene) else self._workspace_of(scene)
                self._results = self.for_scene(
                    scene, lambda: solve(scene, workspace=workspace, previous=self._results)
                )
            return self._results

    def for_scene(self, scene: Scene, work: Callable[[], T]) -> T:
        """Do work on the workspace that may be dropped once ``scene`` is no longer the latest."""
        with self.lock:
            self._local.job = scene, time.monotonic() + _GRACE_SECONDS
            try:
                return work()
            finally:
                self._local.job, self.stage = None, ""

    def _workspace_of(self, scene: Scene) -> Workspace:
        if self._workspace:
            source, workspace = self._workspace
            same_scale = source.settings.standardise == scene.settings.standardise
            if source.points is scene.points and same_scale:
                return workspace
        # Weakly, or the workspace and its worker would keep each other alive.
        weak = WeakMethod(self._report)
        self._workspace = (
            scene,
            Workspace(features(scene), lambda text: (to := weak()) and to(text)),
        )
        return self._workspace[1]

    def _report(self, stage: str) -> None:
        if job := getattr(self._local, "job", None):
            self.stage = stage
            scene, deadline = job
            if self._latest() is not scene and time.monotonic() > deadline:
                raise Superseded

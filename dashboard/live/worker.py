"""Solving a visitor's latest scene, and giving up on work that a newer edit has made stale."""

import threading
import time
from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar
from weakref import WeakMethod

from ...solver.graphs.workspace import Workspace
from ..analysis.solving import Results, solve
from ..analysis.tasks import obstacle
from ..scene.features import features
from ..scene.model import Scene

T = TypeVar("T")

#: Starting again within this time loses less than a step that is a whole frame newer gains.
_RESTART_SECONDS = 0.01


class Superseded(Exception):
    """The scene changed, so the work on the old one is dropped."""


class Worker:
    """Keeps one visitor's workspace and results. Whoever asks for results does the work."""

    def __init__(self, latest: Callable[[], Scene]) -> None:
        self._latest = latest
        self._results: Results | None = None
        self._methods: Sequence[str] | None = None
        self._workspace: tuple[Scene, Workspace] | None = None
        self._local = threading.local()
        #: Held while the workspace is in use.
        self.lock = threading.RLock()
        #: What the solver is doing.
        self.stage = ""
        #: During a drag, stale work is finished, or nothing would be painted until the drag ended.
        self.held = False
        self._committed = 0.0

    def take_up(self) -> None:
        """Note that work on the next picture begins. For a moment, a newer step may replace it."""
        self._committed = time.monotonic() + _RESTART_SECONDS

    def results(self, methods: Sequence[str] | None = None) -> Results:
        """Solve the latest scene, starting again whenever it is superseded."""
        while True:
            try:
                return self.solve(self._latest(), methods)
            except Superseded:
                continue

    def solve(
        self, scene: Scene, methods: Sequence[str] | None = None, most_fits: float = inf
    ) -> Results:
        """Solve a scene as `solving.solve` does, or raise ``Superseded``."""
        with self.lock:
            last = self._results
            if last and last.scene is scene and self._methods == methods and not last.waiting:
                return last
            workspace = None if obstacle(scene) else self._workspace_of(scene)
            results = self.for_scene(
                scene, lambda: solve(scene, methods, workspace, last, most_fits)
            )
            self._results, self._methods = results, methods
            return results

    def for_scene(
        self, scene: Scene, work: Callable[[], T], needless: Callable[[], bool] = bool
    ) -> T:
        """Do work on the workspace. It is dropped once ``scene`` is stale, or ``needless()``."""
        with self.lock:
            outer, self._local.job = getattr(self._local, "job", None), (scene, needless)
            try:
                return work()
            finally:
                self._local.job, self.stage = outer, ""

    def _workspace_of(self, scene: Scene) -> Workspace:
        source, earlier = self._workspace or (scene, None)
        same_scale = source.settings.standardise == scene.settings.standardise
        if earlier and source.points is scene.points and same_scale:
            return earlier
        # Weakly, or the workspace and its worker would keep each other alive.
        weak = WeakMethod(self._report)
        workspace = Workspace(features(scene), lambda text: (to := weak()) and to(text), earlier)
        self._workspace = scene, workspace
        return workspace

    def _report(self, stage: str) -> None:
        if job := getattr(self._local, "job", None):
            self.stage = stage
            scene, needless = job
            committed = self.held and time.monotonic() > self._committed
            if needless() or (self._latest() is not scene and not committed):
                raise Superseded

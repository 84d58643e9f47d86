"""Neighbour maps, made in the background. No result depends on one, so none is in a scene."""

import hashlib
import logging
import threading
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...scene.embedding import needs_map, neighbour_map
from ...scene.features import features
from ...scene.model import Scene

_LOG = logging.getLogger(__name__)
#: So many maps are remembered, for a reload and for visitors who open the same data.
_KEPT = 8
_REPORT_SECONDS = 0.5


class _Abandoned(Exception):
    """Nobody is waiting for the map."""


class _Job:
    """One map in the making. ``stage`` is ``None`` once it is made, or cannot be."""

    def __init__(self, key: tuple[bytes, str]) -> None:
        self.key, self._told = key, 0.0
        self.readers: set[Callable[[], object]] = set()
        self.places: NDArray[np.float64] | None = None
        self.stage: str | None = "Finding neighbours"

    def run(self, scene: Scene) -> None:
        try:
            self.places = neighbour_map(
                features(scene), scene.shown, scene.settings.metric, self._report
            )
        except _Abandoned:
            return
        except Exception:
            _LOG.exception("A map could not be made")
        self.stage, self._told = None, 0.0
        self._tell()

    def _report(self, stage: str) -> None:
        self.stage = stage
        with _LOCK:
            if not self.readers:
                _JOBS.pop(self.key, None)
                raise _Abandoned
        self._tell()

    def _tell(self) -> None:
        if time.monotonic() - self._told > _REPORT_SECONDS:
            self._told = time.monotonic()
            for wake in list(self.readers):
                wake()


_JOBS: dict[tuple[bytes, str], _Job] = {}
_LOCK = threading.Lock()


class Atlas:
    """One connection's map. ``wake`` is called, from any thread, when there is news of it."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._mapped: tuple[Scene, _Job] | None = None
        self._erased: tuple[object, object, NDArray[np.float64]] | None = None

    def look_up(self, scene: Scene) -> tuple[NDArray[np.float64] | None, str | None]:
        """Return the scene's map if it is ready, and what is being done if it is on its way."""
        if not needs_map(scene):
            self.close()
            return None, None
        if self._mapped is None or not _is_part(scene, self._mapped[0]):
            self.close()
            self._mapped = scene, self._join(scene)
        whole, job = self._mapped
        stage, places = job.stage, job.places
        if places is None or scene.points is whole.points:
            return places, stage if places is None else None
        # Erasing rows leaves the others where they were.
        if not (self._erased and self._erased[0] is scene.rows and self._erased[1] is job):
            assert whole.rows is not None and scene.rows is not None
            order = np.argsort(whole.rows)
            found = order[np.searchsorted(whole.rows, scene.rows, sorter=order)]
            self._erased = scene.rows, job, places[found]
        return self._erased[2], None

    def close(self) -> None:
        """Stop waiting. A map that nobody else waits for is dropped."""
        if self._mapped:
            self._mapped[1].readers.discard(self._wake)
        self._mapped = self._erased = None

    def _join(self, scene: Scene) -> _Job:
        key = hashlib.sha256(scene.shown.tobytes()).digest(), scene.settings.metric
        with _LOCK:
            job = _JOBS.pop(key, None)
            if job is None:
                job = _Job(key)
                threading.Thread(target=job.run, args=[scene], daemon=True).start()
            job.readers.add(self._wake)
            _JOBS[key] = job
            for old in list(_JOBS)[:-_KEPT]:
                del _JOBS[old]
        return job


def _is_part(scene: Scene, whole: Scene) -> bool:
    """Say whether the scene has the other's points, or what is left of them, in the same space."""
    if any(
        vars(scene.settings)[name] != vars(whole.settings)[name]
        for name in ("standardise", "metric")
    ):
        return False
    if scene.points is whole.points:
        return True
    if scene.source is not whole.source or scene.rows is None or whole.rows is None:
        return False
    return bool(np.isin(scene.rows, whole.rows).all())

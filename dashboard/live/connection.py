"""One open websocket: takes requests as they come, and sends the newest results when ready."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ..scene.link import to_link
from ..scene.model import Scene
from ..solving import Results
from . import controls
from .details import Details
from .inspection import describe_point
from .lab import Lab
from .picture import Painter
from .requests import Look, Request
from .wire import pack
from .worker import Superseded

T = TypeVar("T")
_LOG = logging.getLogger(__name__)

#: Work that outlasts this is announced, and the edits behind it are acknowledged meanwhile.
_PATIENCE_SECONDS = 0.2
#: With no request for this long, the visitor has paused: chart, advice and link catch up.
_PAUSE_SECONDS = 0.1
#: During a drag, the chart is redrawn no oftener than this.
_CHART_SECONDS = 0.2


class Fault(Exception):
    """Work failed unexpectedly. The visitor is told why, and keeps the scene and its undo."""


class Connection:
    """Solving runs on this connection's own thread, so a heavy job holds up no other visitor."""

    def __init__(self, lab: Lab, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._lab, self._send = lab, send
        self._look, self._request = Look(), 0
        self._painter, self._details = Painter(), Details()
        self._results: Results | None = None
        self._linked: Scene | None = None
        self._changed = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "volumelab-solver")
        loop, wake = asyncio.get_running_loop(), self._changed.set
        lab.on_change = lambda: loop.is_closed() or loop.call_soon_threadsafe(wake)

    async def take(self, request: Request) -> None:
        """Apply a request. Its answer is sent by ``serve``."""
        if request.hover is not None:
            if self._results:
                point = await asyncio.to_thread(describe_point, self._results, request.hover)
                await self._say(hover=point)
            return
        if request.hello:
            await asyncio.to_thread(self._lab.greet, request.hello)
            await self._say(catalogue=controls.catalogue())
        if request.edits:
            await asyncio.to_thread(self._lab.receive, request.edits)
        self._look, self._request = request.look or self._look, request.id
        self._changed.set()

    async def serve(self) -> None:
        """Answer every change until cancelled: the picture first, and the rest in the pauses."""
        charted, interrupted = 0.0, False
        try:
            while await self._changed.wait():
                self._changed.clear()
                try:
                    results, acknowledged = await self._paint()
                    if interrupted and time.monotonic() - charted > _CHART_SECONDS:
                        await self._chart(results, settled=False)
                        charted = time.monotonic()
                    interrupted = await self._interrupted()
                    if not interrupted:
                        await self._settle(results, acknowledged)
                        charted = time.monotonic()
                except Superseded:
                    self._changed.set()
        finally:
            self._thread.shutdown(wait=False, cancel_futures=True)

    async def _paint(self) -> tuple[Results, int]:
        lab, look = self._lab, self._look
        with lab.lock:
            scene, epoch = lab.scene, lab.epoch
            stamp = {"revision": lab.revision, "acknowledged": lab.acknowledged}
        if epoch != self._painter.epoch and scene.points.size > 20_000:
            # Show new points unsolved, so that no click lands on a picture of the old ones.
            unsolved = await self._work(scene, self._painter.paint, Results(scene), look, epoch)
            await self._say(**self._news(), picture=unsolved)

        try:
            results = await self._work(scene, lab.worker.solve, scene)
            picture = await self._work(scene, self._painter.paint, results, look, epoch)
        except Fault as fault:
            results = Results(scene, blocked=f"This scene could not be solved ({fault}). Try Undo.")
            picture = await self._work(scene, self._painter.paint, results, look, epoch)
        await self._say(**self._news(), picture=picture | stamp, busy=None)
        self._results = results
        return results, stamp["acknowledged"]

    async def _chart(self, results: Results, settled: bool) -> None:
        try:
            news = await self._work(
                results.scene, self._details.chart, results, self._look, settled
            )
        except Fault as fault:
            news = {"chart": {"text": f"This chart could not be drawn ({fault})."}}
        await self._say(**news, busy=None)

    async def _settle(self, results: Results, acknowledged: int) -> None:
        lab, scene = self._lab, results.scene
        request = self._request
        if scene is not self._linked:
            lab.link, self._linked = await self._work(scene, to_link, scene), scene
        unsaved = lab.link is None and scene is not lab.saved
        await self._say(link={"token": lab.link, "edits": acknowledged, "unsaved": unsaved})
        await self._chart(results, settled=True)
        if not self._changed.is_set():
            try:
                notes = await self._work(scene, self._details.notes, results, self._look)
            except Fault as fault:
                notes = {"advice": [{"text": f"This result could not be examined ({fault})."}]}
            await self._say(**notes, busy=None, settled=not self._changed.is_set() and request)

    async def _interrupted(self) -> bool:
        try:
            return await asyncio.wait_for(self._changed.wait(), _PAUSE_SECONDS)
        except TimeoutError:
            return False

    async def _work(self, scene: Scene, work: Callable[..., T], *arguments: Any) -> T:
        """Run work off the event loop, reporting progress and newer edits while it lasts."""
        worker = self._lab.worker
        job = asyncio.wrap_future(
            self._thread.submit(worker.for_scene, scene, lambda: work(*arguments))
        )
        while not (await asyncio.wait([job], timeout=_PATIENCE_SECONDS))[0]:
            await self._say(**self._news(), busy=worker.stage or "Working")
        if (error := job.exception()) is None:
            return job.result()
        # Whatever the work had marked as sent is not.
        self._painter.changes.forget()
        self._details.changes.forget()
        if isinstance(error, Superseded):
            raise error
        _LOG.error("Work on a scene failed", exc_info=error)
        raise Fault(f"{type(error).__name__}: {error}")

    def _news(self) -> dict[str, Any]:
        with self._lab.lock:
            history, edits = self._lab.history, self._lab.acknowledged
        news = {"answered": self._request, "edits": edits, "state": controls.state(history)}
        return news | self._lab.take_outbox()

    async def _say(self, **message: Any) -> None:
        await self._send(pack(message))

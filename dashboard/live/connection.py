"""One open websocket: takes requests as they come, and sends the newest results when ready."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from typing import Any, TypeVar

from ..analysis.shown import needed_keys, shown_panels
from ..analysis.solving import Results
from ..scene.look import Look
from ..scene.model import Scene
from ..scene.storage import MAX_FILE_BYTES
from . import controls
from .details import Details, estimate
from .discovery.tab import Discovery
from .inspection import describe_point
from .lab import Lab
from .picture import Painter
from .requests import Request
from .snapshots import Snapshots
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
#: During a drag, the first panel gets this many times as long as the others last took.
_LEAD = 3


class Fault(Exception):
    """Work failed unexpectedly. The visitor is told why, and keeps the scene and its undo."""


class Connection:
    """Solving runs on this connection's own thread, so a heavy job holds up no other visitor."""

    def __init__(self, lab: Lab, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._lab, self._send = lab, send
        self._look, self._request = Look(), 0
        self._panels, self._details = Painter(), Details()
        self._discovery = Discovery(lambda: self._lab.on_change())
        self._painter: Painter | Discovery = self._panels
        #: What the canvas shows, with the scene's revision.
        self._painted: tuple[Results, int] | None = None
        self._inspecting: asyncio.Task[None] | None = None
        #: How long the other panels last took to follow the first, and since when they have waited.
        self._following_seconds = self._followed = 0.0
        self._snapshots, self._upload = Snapshots(), bytearray()
        self._changed = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "volumelab-solver")

    def take_bytes(self, piece: bytes) -> None:
        """Collect a piece of the scene files that the next request describes."""
        self._upload += piece[: MAX_FILE_BYTES - len(self._upload)]

    async def take(self, request: Request) -> None:
        """Apply a request. Its answer is sent by ``serve``."""
        if request.hover is not None:
            # Apart from the requests, so that the click that follows a hover does not wait for it.
            if self._inspecting:
                self._inspecting.cancel()
            self._inspecting = asyncio.create_task(self._inspect(request.hover, request.prefer))
            return
        sent, self._upload = bytes(self._upload), bytearray()
        if request.hello:
            if not await asyncio.to_thread(self._lab.greet, request.hello, sent):
                await self._say(wanted=True)
                return
            loop, wake = asyncio.get_running_loop(), self._changed.set
            self._lab.on_change = lambda: loop.is_closed() or loop.call_soon_threadsafe(wake)
            await self._say(catalogue=controls.catalogue())
        if request.edits:
            await asyncio.to_thread(self._lab.receive, request.edits)
        if request.recent:
            await asyncio.to_thread(self._lab.open_recent, request.recent, sent)
        if not self._lab.worker.held:
            self._followed = time.monotonic()
        self._lab.worker.held = request.held
        self._look, self._request = request.look or self._look, request.id
        self._lab.look = self._look
        self._changed.set()

    async def _inspect(self, at: tuple[float, float], prefer: int | None) -> None:
        if self._painted:
            results, revision = self._painted
            describe = self._discovery.hover if self._discovering else describe_point
            point = await asyncio.to_thread(describe, results, at, prefer)
            await asyncio.shield(self._say(hover=point and point | {"revision": revision}))

    async def serve(self) -> None:
        """Answer every change until cancelled: the picture first, and the rest in the pauses."""
        charted, interrupted = 0.0, False
        try:
            while await self._changed.wait():
                self._changed.clear()
                try:
                    results = await self._paint()
                    await self._judge(results)
                    if results.waiting:
                        continue
                    await self._discover(results.scene)
                    if interrupted and time.monotonic() - charted > _CHART_SECONDS:
                        await self._chart(results, settled=False)
                        charted = time.monotonic()
                    interrupted = await self._interrupted()
                    if not interrupted:
                        await self._settle(results)
                        charted = time.monotonic()
                except Superseded:
                    self._changed.set()
        finally:
            if self._inspecting:
                self._inspecting.cancel()
            self._discovery.atlas.close()
            self._thread.shutdown(wait=False, cancel_futures=True)

    async def _paint(self) -> Results:
        """Paint the first panel, then the others, unless a newer request leaves them waiting."""
        lab, look = self._lab, self._look
        if self._discovering != bool(look.discover):
            self._painter = self._discovery if look.discover else self._panels
            self._painter.changes.forget()
            self._details.changes.forget()
        with lab.lock:
            scene, epoch = lab.scene, lab.epoch
            stamp = {"revision": lab.revision, "acknowledged": lab.acknowledged}
        if epoch != self._painter.epoch and scene.points.size > 20_000:
            # Show new points unsolved, so that no click lands on a picture of the old ones.
            unsolved = await self._work(scene, self._painter.paint, Results(scene), look, epoch)
            await self._say(**self._news(), picture=unsolved)
            await self._keep()

        results = await self._paint_next(scene, look, epoch, stamp)
        early = time.monotonic() - self._followed < _LEAD * self._following_seconds
        if not results.waiting or (lab.worker.held and early and await self._interrupted()):
            return results
        started = time.monotonic()
        while results.waiting and (lab.worker.held or not self._changed.is_set()):
            results = await self._paint_next(scene, look, epoch, stamp)
        if not results.waiting:
            self._followed = time.monotonic()
            self._following_seconds = self._followed - started
        return results

    async def _paint_next(
        self, scene: Scene, look: Look, epoch: int, stamp: dict[str, int]
    ) -> Results:
        """Fit one more method, and send what that changes."""
        fits = inf if "disagreement" in look.overlays else 1

        def work() -> tuple[Results, dict[str, Any]]:
            results = self._lab.worker.solve(scene, needed_keys(scene, look), fits)
            with self._painter.changes.undone_on_error():
                return results, self._painter.paint(results, look, epoch)

        try:
            results, picture = await self._work(scene, work)
        except Fault as fault:
            results = Results(scene, blocked=f"This scene could not be solved ({fault}). Try Undo.")
            picture = await self._work(scene, self._painter.paint, results, look, epoch)
        self._painted = results, stamp["revision"]
        await self._say(**self._news(), picture=picture | stamp, busy=None)
        return results

    @property
    def _discovering(self) -> bool:
        return self._painter is self._discovery

    async def _discover(self, scene: Scene) -> None:
        """Send what goes with Discover's map, part by part, until an edit makes it stale."""
        for step in self._discovery.steps if self._discovering else ():
            if self._lab.scene is not scene:
                return
            try:
                with self._discovery.changes.undone_on_error():
                    news = await self._work(scene, step)
            except Fault as fault:
                news = {"refusal": {"text": f"These rows could not be examined ({fault})."}}
            await self._say(**news, busy=None)

    async def _judge(self, results: Results) -> None:
        """Say which of a lesson's goals are met, if the result and the look are both its step's."""
        lab, look = self._lab, self._look
        with lab.lock:
            current = (lab.desk, lab.epoch) == (look.step, self._painter.epoch)
        if current and (goals := lab.goals.get(look.step)):
            with suppress(Fault):
                met = await self._work(results.scene, lambda: [g.met(results, look) for g in goals])
                await self._say(met={"step": look.step, "goals": met}, busy=None)

    async def _chart(self, results: Results, settled: bool) -> None:
        if self._discovering:
            return
        try:
            news = await self._work(
                results.scene, self._details.chart, results, self._look, settled
            )
        except Fault as fault:
            news = {"chart": {"text": f"This chart could not be drawn ({fault})."}}
        await self._say(**news, busy=None)

    async def _keep(self) -> None:
        """Give the browser the link, and what it needs to keep a copy of each desk."""
        await self._say(**await asyncio.to_thread(self._snapshots.news, self._lab))

    async def _settle(self, results: Results) -> None:
        scene, request = results.scene, self._request
        await self._keep()
        await self._chart(results, settled=True)
        if not self._changed.is_set():
            try:
                notes = await self._work(scene, self._details.notes, results, self._look, idle=True)
            except Fault as fault:
                notes = {"advice": [{"text": f"This result could not be examined ({fault})."}]}
            await self._say(**notes, busy=None)
            await self._estimate(results)
            await self._say(settled=not self._changed.is_set() and request)

    async def _estimate(self, results: Results) -> None:
        """Send the estimated accuracy of each panel on screen, which takes further fits."""
        shown = {} if self._discovering else shown_panels(results.scene, self._look)
        for panel, key in shown.items():
            if key in results.outcomes and self._painted and not self._changed.is_set():
                with suppress(Fault):
                    share = await self._work(results.scene, estimate, results, key, idle=True)
                    news = {"panel": panel, "share": share, "revision": self._painted[1]}
                    await self._say(accuracy=news)

    async def _interrupted(self) -> bool:
        try:
            return await asyncio.wait_for(self._changed.wait(), _PAUSE_SECONDS)
        except TimeoutError:
            return False

    async def _work(
        self, scene: Scene, work: Callable[..., T], *arguments: Any, idle: bool = False
    ) -> T:
        """Run work off the event loop, reporting progress and newer edits while it lasts.

        Work for ``idle`` time is not announced, and gives way to any request.
        """
        worker, needless = self._lab.worker, lambda: idle and self._changed.is_set()
        job = asyncio.wrap_future(
            self._thread.submit(worker.for_scene, scene, lambda: work(*arguments), needless)
        )
        while not (await asyncio.wait([job], timeout=_PATIENCE_SECONDS))[0]:
            await self._say(**self._news(), busy=None if idle else worker.stage or "Working")
        if (error := job.exception()) is None:
            return job.result()
        # Whatever the details had marked as sent is not.
        self._details.changes.forget()
        if isinstance(error, Superseded):
            raise error
        _LOG.error("Work on a scene failed", exc_info=error)
        raise Fault(f"{type(error).__name__}: {error}")

    def _news(self) -> dict[str, Any]:
        with self._lab.lock:
            history, edits = self._lab.history, self._lab.acknowledged
            desk = {"name": self._lab.desk, "epoch": self._lab.epoch, "opened": self._lab.opened}
            outbox = self._lab.take_outbox()
        news = {"answered": self._request, "edits": edits, "state": controls.state(history)}
        return news | {"desk": desk} | outbox

    async def _say(self, **message: Any) -> None:
        await self._send(pack(message))

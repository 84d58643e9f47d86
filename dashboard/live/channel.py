"""What the parts of a connection share: the last request, the way back, and a thread to work on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ..scene.look import Look
from ..scene.model import Scene
from . import controls
from .lab import Lab
from .snapshots import Snapshots
from .wire import pack
from .worker import Superseded

T = TypeVar("T")

#: Work that outlasts this is announced, and the edits behind it are acknowledged meanwhile.
_PATIENCE_SECONDS = 0.2
#: With no request for this long, the visitor has paused: chart, advice and link catch up.
_PAUSE_SECONDS = 0.1
#: A drag's step that is not answered in this time is confirmed, so that the next frame's may come.
_CONFIRM_SECONDS = 0.008


class Fault(Exception):
    """Work failed unexpectedly. The visitor is told why, and keeps the scene and its undo."""


class Channel:
    """Work runs on this channel's own thread, so a heavy job holds up no other visitor."""

    def __init__(self, lab: Lab, send: Callable[[bytes], Awaitable[None]]) -> None:
        self.lab, self.client = lab, ""
        #: The number and the look of the last request.
        self.request, self.look = 0, Look()
        #: Set while there is a request, or a change to the lab, that has not been taken up.
        self.changed = asyncio.Event()
        self._send, self._snapshots = send, Snapshots()
        self._loop = asyncio.get_running_loop()
        self._confirming: asyncio.Task[None] | None = None
        self._answered = 0
        self._thread = ThreadPoolExecutor(1, "volumelab-solver")

    @property
    def acknowledged(self) -> int:
        """The number of this client's last edit that was applied or refused."""
        return self.lab.numbers.get(self.client, 0)

    def open(self, client: str) -> None:
        """Follow the lab's changes, in place of any earlier channel to this client."""
        self.client, self.lab.wakers[client] = client, self.wake

    def close(self) -> None:
        if self.lab.wakers.get(self.client) == self.wake:
            del self.lab.wakers[self.client]
        if self._confirming:
            self._confirming.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def wake(self) -> None:
        """Set ``changed``, from any thread."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.changed.set)

    async def interrupted(self) -> bool:
        """Wait for a pause, and say whether a change came first."""
        try:
            return await asyncio.wait_for(self.changed.wait(), _PAUSE_SECONDS)
        except TimeoutError:
            return False

    async def work(self, scene: Scene, work: Callable[[], T], idle: bool = False) -> T:
        """Run work off the event loop, reporting progress and newer edits while it lasts.

        Work for ``idle`` time is not announced, and gives way to any request.
        """
        worker, needless = self.lab.worker, lambda: idle and self.changed.is_set()
        job = asyncio.wrap_future(self._thread.submit(worker.for_scene, scene, work, needless))
        while not (await asyncio.wait([job], timeout=_PATIENCE_SECONDS))[0]:
            await self.answer(busy=None if idle else worker.stage or "Working")
        if (error := job.exception()) is None or isinstance(error, Superseded):
            return job.result()
        logging.getLogger(__name__).error("Work on a scene failed", exc_info=error)
        raise Fault(f"{type(error).__name__}: {error}")

    async def say(self, **message: Any) -> None:
        await self._send(pack(message))

    def confirm_soon(self) -> None:
        """Say that the last request has been applied, unless its answer comes first."""

        async def confirm(request: int) -> None:
            await asyncio.sleep(_CONFIRM_SECONDS)
            if self._answered < request:
                await self.say(taken=request)

        self._confirming = asyncio.create_task(confirm(self.request))

    async def answer(self, **message: Any) -> None:
        """Say something, together with the lab's state and how far the requests have come."""
        lab = self.lab
        with lab.lock:
            history = lab.history
            self._answered = self.request
            news = {"answered": self.request, "edits": self.acknowledged}
            desk = {"name": lab.desk, "epoch": lab.epoch, "opened": lab.opened}
            outbox = lab.take_outbox()
        await self.say(**news, state=controls.state(history), desk=desk, **outbox, **message)

    async def keep(self) -> None:
        """Give the browser the link, and what it needs to keep a copy of each desk."""
        await self.say(**await asyncio.to_thread(self._snapshots.news, self.lab, self.client))

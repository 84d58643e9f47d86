"""One open websocket: takes requests as they come, and sends the newest results when ready."""

import asyncio
from collections.abc import Awaitable, Callable

from ..scene.storage import MAX_FILE_BYTES
from . import controls
from .channel import Channel
from .lab import Lab
from .painting import Painting
from .requests import Request
from .resuming import greet, open_recent
from .settling import Settling
from .worker import Superseded


class Connection:
    """``take`` and ``serve`` run side by side, so that no edit waits for a solve."""

    def __init__(self, lab: Lab, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._channel = Channel(lab, send)
        self._painting = Painting(self._channel)
        self._settling = Settling(self._channel, self._painting)
        self._inspecting: asyncio.Task[None] | None = None
        self._upload = bytearray()

    def take_bytes(self, piece: bytes) -> None:
        """Collect a piece of the scene files that the next request describes."""
        self._upload += piece[: MAX_FILE_BYTES - len(self._upload)]

    async def take(self, request: Request) -> None:
        """Apply a request. Its answer is sent by ``serve``."""
        channel, lab = self._channel, self._channel.lab
        if request.hover is not None:
            # Apart from the requests, so that the click that follows a hover does not wait for it.
            self._stop_inspecting()
            inspection = self._painting.inspect(request.hover, request.prefer)
            self._inspecting = asyncio.create_task(inspection)
            return
        sent, self._upload = bytes(self._upload), bytearray()
        if request.hello:
            if not await asyncio.to_thread(greet, lab, request.hello, sent):
                await channel.say(wanted=True)
                return
            await channel.say(catalogue=controls.catalogue())
            channel.open(request.hello.client)
        revision = lab.revision
        if request.edits:
            await asyncio.to_thread(lab.receive, request.edits, channel.client)
        if request.recent:
            await asyncio.to_thread(open_recent, lab, request.recent, sent)
        self._painting.hold(request.held)
        channel.request, channel.look = request.id, request.look or channel.look
        lab.look = channel.look
        channel.changed.set()
        if lab.revision != revision:
            lab.announce(but=channel.client)
        if request.held:
            channel.confirm_soon()

    async def serve(self) -> None:
        """Answer every change until cancelled: the picture first, and the rest in the pauses."""
        changed, restarted = self._channel.changed, False
        try:
            while await changed.wait():
                changed.clear()
                if not restarted:
                    self._channel.lab.worker.take_up()
                try:
                    await self._settling.follow(await self._painting.paint())
                    restarted = False
                except Superseded:
                    restarted = True
                    changed.set()
        finally:
            self._stop_inspecting()
            self._painting.close()
            self._channel.close()

    def _stop_inspecting(self) -> None:
        if self._inspecting:
            self._inspecting.cancel()

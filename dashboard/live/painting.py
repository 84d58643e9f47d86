"""Sending a scene's picture panel by panel, at a pace that keeps a drag quick."""

import asyncio
import time
from functools import partial
from math import inf
from typing import Any

from ..analysis.shown import needed_keys
from ..analysis.solving import Results
from ..scene.look import Look
from ..scene.model import Scene
from .channel import Channel, Fault
from .discovery.tab import Discovery
from .inspection import describe_point
from .picture import Painter

#: During a drag, the first panel gets this many times as long as the others last took.
_LEAD = 3
#: New points with more coordinates than this are shown before they are solved.
_QUICK_SIZE = 20_000


class Painting:
    """Paints the panels or Discover for one channel, and answers questions about the picture."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._panels, self._discovery = Painter(), Discovery(channel.wake)
        self.painter: Painter | Discovery = self._panels
        #: What the canvas shows, and the revision of its scene.
        self._results: Results | None = None
        self.revision = 0
        #: How long the other panels last took to follow the first, and since when they have waited.
        self._following_seconds = self._followed = 0.0

    @property
    def discovering(self) -> bool:
        return self.painter is self._discovery

    def hold(self, held: bool) -> None:
        """Note whether the visitor is in the middle of a drag."""
        worker = self._channel.lab.worker
        if not worker.held:
            self._followed = time.monotonic()
        worker.held = held

    def close(self) -> None:
        self._discovery.atlas.close()

    async def paint(self) -> Results:
        """Paint the first panel, then the others, unless a newer request leaves them waiting."""
        channel, lab, look = self._channel, self._channel.lab, self._channel.look
        if self.discovering != bool(look.discover):
            self.painter = self._discovery if look.discover else self._panels
            self.painter.changes.forget()
        with lab.lock:
            scene, epoch = lab.scene, lab.epoch
            stamp = {"revision": lab.revision, "acknowledged": channel.acknowledged}
        if epoch != self.painter.epoch and scene.points.size > _QUICK_SIZE:
            # No click may land on a picture of the old points.
            unsolved = partial(self.painter.paint, Results(scene), look, epoch)
            await channel.answer(picture=await channel.work(scene, unsolved))
            await channel.keep()

        results = await self._paint_next(scene, look, epoch, stamp)
        early = time.monotonic() - self._followed < _LEAD * self._following_seconds
        if not results.waiting or (lab.worker.held and early and await channel.interrupted()):
            return results
        started = time.monotonic()
        while results.waiting and (lab.worker.held or not channel.changed.is_set()):
            results = await self._paint_next(scene, look, epoch, stamp)
        if not results.waiting:
            self._followed = time.monotonic()
            self._following_seconds = self._followed - started
        return results

    async def _paint_next(
        self, scene: Scene, look: Look, epoch: int, stamp: dict[str, int]
    ) -> Results:
        """Fit one more method, and send what that changes."""
        channel, fits = self._channel, inf if "disagreement" in look.overlays else 1

        def work() -> tuple[Results, dict[str, Any]]:
            results = channel.lab.worker.solve(scene, needed_keys(scene, look), fits)
            with self.painter.changes.undone_on_error():
                return results, self.painter.paint(results, look, epoch)

        try:
            results, picture = await channel.work(scene, work)
        except Fault as fault:
            results = Results(scene, blocked=f"This scene could not be solved ({fault}). Try Undo.")
            picture = await channel.work(scene, partial(self.painter.paint, results, look, epoch))
        self._results, self.revision = results, stamp["revision"]
        await channel.answer(picture=picture | stamp, busy=None)
        return results

    async def discover(self, scene: Scene) -> None:
        """Send what goes with Discover's map, part by part, until an edit makes it stale."""
        for step in self._discovery.steps if self.discovering else ():
            if self._channel.lab.scene is not scene:
                return
            try:
                with self._discovery.changes.undone_on_error():
                    news = await self._channel.work(scene, step)
            except Fault as fault:
                news = {"refusal": {"text": f"These rows could not be examined ({fault})."}}
            await self._channel.say(**news, busy=None)

    async def inspect(self, at: tuple[float, float], prefer: int | None) -> None:
        """Send the facts about the point that is painted at a place."""
        if results := self._results:
            stamp = {"revision": self.revision}
            describe = self._discovery.hover if self.discovering else describe_point
            point = await asyncio.to_thread(describe, results, at, prefer)
            await asyncio.shield(self._channel.say(hover=point and point | stamp))

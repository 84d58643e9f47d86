"""Sending what follows a picture: a lesson's ticks at once, and the rest in the pauses."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..analysis.shown import shown_panels
from ..analysis.solving import Results
from .channel import Channel, Fault
from .details import Details, estimate
from .painting import Painting

#: During a drag, the chart is redrawn no oftener than this.
_CHART_SECONDS = 0.2


class Settling:
    def __init__(self, channel: Channel, painting: Painting) -> None:
        self._channel, self._painting, self._details = channel, painting, Details()
        self._charted, self._interrupted = 0.0, False

    async def follow(self, results: Results) -> None:
        """Send all that goes with the picture of these results, unless a request comes first."""
        await self._judge(results)
        if results.waiting:
            return
        await self._painting.discover(results.scene)
        if self._interrupted and time.monotonic() - self._charted > _CHART_SECONDS:
            await self._chart(results, settled=False)
        self._interrupted = await self._channel.interrupted()
        if not self._interrupted:
            await self._settle(results)

    async def _judge(self, results: Results) -> None:
        """Say which of a lesson's goals are met, if the result and the look are both its step's."""
        channel, lab, look = self._channel, self._channel.lab, self._channel.look
        with lab.lock:
            current = (lab.desk, lab.epoch) == (look.step, self._painting.painter.epoch)
        if current and (goals := lab.goals.get(look.step)):
            with suppress(Fault):
                met = await channel.work(
                    results.scene, lambda: [g.met(results, look) for g in goals]
                )
                await channel.say(met={"step": look.step, "goals": met}, busy=None)

    async def _settle(self, results: Results) -> None:
        channel, request = self._channel, self._channel.request
        await channel.keep()
        await self._chart(results, settled=True)
        if channel.changed.is_set():
            return
        try:
            notes = partial(self._details.notes, results, channel.look)
            await self._send(results, notes, idle=True)
        except Fault as fault:
            text = f"This result could not be examined ({fault})."
            await channel.say(advice=[{"text": text}], busy=None)
        await self._estimate(results)
        await channel.say(settled=not channel.changed.is_set() and request)

    async def _chart(self, results: Results, settled: bool) -> None:
        if self._painting.discovering:
            return
        try:
            await self._send(
                results, partial(self._details.chart, results, self._channel.look, settled)
            )
        except Fault as fault:
            text = f"This chart could not be drawn ({fault})."
            await self._channel.say(chart={"text": text}, busy=None)
        self._charted = time.monotonic()

    async def _send(
        self, results: Results, detail: Callable[[], dict[str, Any]], idle: bool = False
    ) -> None:
        with self._details.changes.undone_on_error():
            news = await self._channel.work(results.scene, detail, idle)
        await self._channel.say(**news, busy=None)

    async def _estimate(self, results: Results) -> None:
        """Send the estimated accuracy of each panel on screen, which takes further fits."""
        channel, painting = self._channel, self._painting
        shown = {} if painting.discovering else shown_panels(results.scene, channel.look)
        for panel, key in shown.items():
            if key in results.outcomes and not channel.changed.is_set():
                with suppress(Fault):
                    work = partial(estimate, results, key)
                    share = await channel.work(results.scene, work, idle=True)
                    news = {"panel": panel, "share": share, "revision": painting.revision}
                    await channel.say(accuracy=news)

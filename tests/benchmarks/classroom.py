"""A class on one server: ``python -m tests.benchmarks.classroom [--memory]``.

Scripted visitors on loopback each edit their own 300-point scene every five seconds, starting at
random moments. A delay runs from sending an edit to receiving its picture. After every edit the
visitor compares the server's scene with its own copy: a lost edit, or another's, is a fault.
The heavy visitor generates 100,000 points over and over. Memory is the server's resident size
while one visitor makes 5,000 edits as fast as they are answered.
"""

import argparse
import asyncio
import subprocess
import time
from contextlib import AsyncExitStack

import numpy as np

from ..browser.serving import Server
from .student import student

CLASS_SIZE, INTERVAL = 30, 5


async def work(visitor, seconds, interval):
    start, delays = time.monotonic() + visitor.random.uniform(0, interval), []
    for due in np.arange(0, seconds, interval):
        await asyncio.sleep(
            start + due + visitor.random.uniform(0, 1) * interval / 5 - time.monotonic()
        )
        delays.append(await visitor.edit())
    return delays


async def generate_forever(visitor):
    for seed in range(10_000):
        await visitor.edit({"op": "generate", "name": "moons", "size": 100_000, "seed": seed})


async def lesson(port, size, seconds, interval=INTERVAL, heavy=False):
    """Return the delays in milliseconds, and the number of faults."""
    async with AsyncExitStack() as stack:
        *visitors, extra = [
            await stack.enter_async_context(student(port, seed)) for seed in range(size + 1)
        ]
        if heavy:
            stack.callback(asyncio.create_task(generate_forever(extra)).cancel)
        delays = await asyncio.gather(*(work(visitor, seconds, interval) for visitor in visitors))
        return 1000 * np.concatenate(delays), sum(len(visitor.faults) for visitor in visitors)


async def megabytes_by_edit(server, marks=(1000, 2000, 3000, 4000, 5000)):
    async with student(server.port, 99) as visitor:
        for mark in marks:
            while visitor.number < mark:
                await visitor.edit()
            size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
            yield f"{int(size) / 1024:.0f} MB after {mark:,}"


async def load(minutes):
    print("| Visitors | Edits | Faults | Median | 95th percentile | Against a lone user's |")
    print("|---|---|---|---|---|---|")
    with Server() as server:
        lone = None
        for name, options in {
            "One": {"size": 1, "seconds": 50, "interval": 0.25},
            f"{CLASS_SIZE}": {"size": CLASS_SIZE, "seconds": 60 * minutes},
            f"{CLASS_SIZE} and a heavy one": {"size": CLASS_SIZE, "seconds": 40, "heavy": True},
        }.items():
            delays, faults = await lesson(server.port, **options)
            middle, tail = np.percentile(delays, [50, 95])
            lone = lone or tail
            cells = f"{middle:.0f} ms | {tail:.0f} ms | {tail / lone:.1f}×"
            print(f"| {name} | {len(delays):,} | {faults} | {cells} |", flush=True)
        print("\nErrors in the server's log:", server.log.count("Traceback"))


async def memory():
    with Server() as server:
        print("Memory:", ", ".join([text async for text in megabytes_by_edit(server)]), "edits")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--memory", action="store_true", help="measure memory instead")
    options = parser.parse_args()
    asyncio.run(memory() if options.memory else load(options.minutes))

"""What a command says on standard error while it works."""

import re
import sys
import time

#: Seconds before work counts as long, and between two lines about one stage.
_PAUSE = 2


class Progress:
    """Writes notes, and the stages of the work once it is ``long``."""

    def __init__(self, quiet: bool) -> None:
        self.quiet, self.long = quiet, False
        self._start = self._last = time.monotonic()
        self._begun: set[str] = set()

    def __call__(self, activity: str) -> None:
        now, stage = time.monotonic(), re.sub(r"[\d,.]+", "", activity)
        self.long |= now > self._start + _PAUSE
        if self.long and (stage not in self._begun or now > self._last + _PAUSE):
            self._begun.add(stage)
            self._last = now
            self.say(f"[{now - self._start:5.1f} s] {activity}")

    def say(self, *lines: str) -> None:
        if lines and not self.quiet:
            print(*lines, sep="\n", file=sys.stderr, flush=True)

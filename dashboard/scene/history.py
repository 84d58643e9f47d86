"""Undo and redo, bounded in steps and in memory."""

from __future__ import annotations

from dataclasses import dataclass, is_dataclass, replace

import numpy as np
import pandas as pd

from .model import Scene

MAX_STEPS = 500
MAX_BYTES = 400_000_000


def _own_bytes(part: object, successor: object) -> int:
    """Return the memory that a scene, or a part of one, holds and its successor does not share."""
    if part is successor:
        return 0
    if isinstance(part, np.ndarray):
        return part.nbytes
    if isinstance(part, pd.DataFrame):
        return int(part.memory_usage(deep=True).sum())
    fields = vars(part).items() if is_dataclass(part) else ()
    return sum(_own_bytes(value, getattr(successor, name, None)) for name, value in fields)


@dataclass(frozen=True)
class History:
    """The present scene with those before and after it. Every change returns a new history."""

    scene: Scene
    #: Earlier scenes, oldest first, each with the bytes that keeping it costs.
    past: tuple[tuple[Scene, int], ...] = ()
    future: tuple[Scene, ...] = ()
    #: The gesture that made ``scene``. Further edits of that gesture join its undo step.
    gesture: str | None = None

    def record(self, scene: Scene, gesture: str | None = None) -> History:
        """Make ``scene`` the present, and forget what could have been redone."""
        if scene is self.scene:
            return self
        past, previous = self.past, self.scene
        if gesture is not None and gesture == self.gesture:
            past, previous = past[:-1], past[-1][0]
        past = (*past[1 - MAX_STEPS :], (previous, _own_bytes(previous, scene)))
        while len(past) > 1 and sum(cost for _, cost in past) > MAX_BYTES:
            past = past[1:]
        return History(scene, past, (), gesture)

    def undo(self) -> History:
        if not self.past:
            return self
        return History(self.past[-1][0], self.past[:-1], (self.scene, *self.future))

    def redo(self) -> History:
        if not self.future:
            return self
        return replace(self.record(self.future[0]), future=self.future[1:])

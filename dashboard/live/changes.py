"""Remembering what was sent, so that only what has changed is computed and sent again."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import numpy as np


class Changes:
    """Arrays compare by identity, which is exact because no array of a scene is ever written to."""

    def __init__(self) -> None:
        self._inputs: dict[Hashable, tuple[object, ...]] = {}

    def fresh(self, part: Hashable, *inputs: object) -> bool:
        """Say whether a part's inputs differ from the last time that this was asked."""
        before, self._inputs[part] = self._inputs.get(part), inputs
        return before is None or not all(map(_same, before, inputs))

    def forget(self) -> None:
        """Treat everything as changed, as is right when work was dropped before it was sent."""
        self._inputs.clear()

    @contextmanager
    def undone_on_error(self) -> Iterator[None]:
        """Forget everything if the work inside fails, since none of it will be sent."""
        try:
            yield
        except BaseException:
            self.forget()
            raise


def _same(first: object, second: object) -> bool:
    arrays = isinstance(first, np.ndarray) or isinstance(second, np.ndarray)
    return first is second or (not arrays and first == second)

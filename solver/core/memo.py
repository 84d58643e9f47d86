"""A bounded store for the stages of a computation."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
Report = Callable[[str], None]
Key = str | tuple[Hashable, ...]


class Progress:
    """Holds the progress callback, so that a workspace and its graphs share the current one."""

    def __init__(self, callback: Callable[[str], object] | None = None) -> None:
        self.callback = callback

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Progress, ()


class Memo:
    """Remembers the most recently used results of each kind of stage.

    A stage is stored only once it is complete, so one that raises leaves no trace. Pickling
    drops every stage, and the callback.
    """

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._stages: dict[Hashable, dict[Key, Any]] = {}

    def stage(self, key: Key, build: Callable[[], T], keep: int = 2) -> T:
        """Return ``build()``, computed at most once while ``key`` is remembered.

        ``key`` is the name of a kind of stage, or a tuple of that name and everything that the
        result depends on. The last ``keep`` results of each kind are remembered.
        """
        results = self._stages.setdefault(key if isinstance(key, str) else key[0], {})
        result = results[key] = results.pop(key) if key in results else build()
        while len(results) > keep:
            del results[next(iter(results))]
        return result

    def remembers(self, key: tuple[Hashable, ...]) -> bool:
        return key in self._stages.get(key[0], ())

    def report(self, activity: str) -> None:
        """Pass ``activity`` to the progress callback, if there is one."""
        if self.progress.callback is not None:
            self.progress.callback(activity)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_stages": {}}

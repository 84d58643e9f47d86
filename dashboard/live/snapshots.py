"""Scene files for the browser to keep, cut so that an edit sends only what it changed.

A snapshot is a list of pieces: text, a part's name, text, and so on. With each name replaced by
its part's text, they join into a scene file. A part is a large array or the imported table. It is
packed only when the browser asks for it, which it does once, and apart from the websocket.
"""

import json
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any
from weakref import WeakValueDictionary, finalize

import numpy as np
from numpy.typing import NDArray

from ..scene.document import to_document
from ..scene.link import to_link
from ..scene.look_link import look_ending
from ..scene.model import Scene
from ..scene.packed_table import pack_table
from ..scene.packing import pack_array
from . import controls
from .desks import OWN
from .lab import Lab

_INLINE_BYTES = 16_000
#: Marks a part's place in the text. It never leaves the server, so no name in a scene holds it.
_MARK = secrets.token_hex(16)
_PARTS: WeakValueDictionary[str, Any] = WeakValueDictionary()
_NAMES: dict[int, str] = {}


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    pieces: list[str]
    #: Held, so that the browser can fetch them for as long as this is the latest snapshot.
    parts: list[Any]

    @property
    def key(self) -> str:
        return blake2b("".join(self.pieces).encode(), digest_size=16).hexdigest()


def snapshot(scene: Scene) -> Snapshot:
    parts: list[Any] = []

    def later(part: Any) -> str:
        if id(part) not in _NAMES:
            _PARTS[_NAMES.setdefault(id(part), secrets.token_hex(16))] = part
            finalize(part, _NAMES.pop, id(part), None)
        parts.append(part)
        return _MARK + _NAMES[id(part)]

    table = later(scene.source.table) if scene.source else None
    document = to_document(
        scene, 0, table, lambda array: (later if array.nbytes > _INLINE_BYTES else _packed)(array)
    )
    return Snapshot(scene, re.split(f'"{_MARK}(\\w+)"', json.dumps(document)), parts)


def part_text(name: str) -> Iterator[str] | None:
    """Return a part's text bit by bit, or None if no scene holds that part."""
    part = _PARTS.get(name)
    return None if part is None else _text(part)


def _text(part: Any) -> Iterator[str]:
    if isinstance(part, np.ndarray):
        yield json.dumps(_packed(part))
        return
    for index, column in enumerate(part.columns):
        yield ("," if index else "[") + json.dumps(pack_table(part[[column]])[0])
    yield "]"


def _packed(array: NDArray[Any]) -> dict[str, Any]:
    return pack_array(array).model_dump(exclude_defaults=True)


class Snapshots:
    """Works for one connection, and sends only the desks that it does not have yet."""

    def __init__(self) -> None:
        self._sent: dict[str, Snapshot] = {}
        self._link: tuple[Scene, str | None] | None = None

    def news(self, lab: Lab, client: str) -> dict[str, Any]:
        with lab.lock:
            desks, shown, scene = lab.desks, lab.desk, lab.scene
            kept = {"edits": lab.numbers.get(client, 0), "opened": lab.opened, "shown": shown}
        if self._link is None or self._link[0] is not scene:
            self._link = scene, to_link(scene)
        before, self._sent = self._sent, {}
        described: dict[str, Any] = {}
        for name, desk in desks.items():
            same = name in before and before[name].scene is desk.scene
            self._sent[name] = taken = before[name] if same else snapshot(desk.scene)
            described[name] = {
                "key": taken.key,
                "work": desk.work.name,
                "edited": desk.work.edited,
                "title": controls.title_of(desk.scene),
                "points": len(desk.scene.points),
                "labelled": np.count_nonzero(desk.scene.labelled),
            } | ({} if same else {"pieces": taken.pieces})
        # A lesson's step sets its own look.
        ending = look_ending(lab.look, scene, lab.epoch) if shown == OWN else ""
        saved = desks[OWN].scene is lab.saved
        return {
            "link": {"token": self._link[1] and self._link[1] + ending},
            "kept": kept | {"desks": described, "saved": saved},
        }

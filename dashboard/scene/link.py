"""A whole scene as a token for the address bar: ``<page>/#scene=<token>``."""

import json
from weakref import WeakKeyDictionary

from .document import from_json, to_document
from .model import Scene, SceneError, Source
from .packed_table import PackedTable, pack_table
from .packing import pack_bytes, unpack_bytes

MAX_LINK_LENGTH = 64_000
#: The cap on a link's document, and on any one part of it, once unpacked.
MAX_UNPACKED_BYTES = 4_000_000
#: Scenes past these are refused without an attempt to pack them.
MAX_LINK_VALUES = 32_000
MAX_LINK_COLUMNS = 300
MAX_LINK_TABLE_BYTES = 1_000_000

#: A link is made after every edit, and no edit changes the table.
_TABLES: WeakKeyDictionary[Source, PackedTable | None] = WeakKeyDictionary()


def to_link(scene: Scene) -> str | None:
    """Return a token from which `from_link` restores the scene, or None if it is too large.

    The token holds the points themselves and never only their recipe, because a generator's
    output may change with NumPy's version.
    """
    if max(scene.points.size, scene.shown.size) > MAX_LINK_VALUES:
        return None
    table = None
    if scene.source is not None:
        if scene.source not in _TABLES:
            _TABLES[scene.source] = _packed_table(scene.source)
        if (table := _TABLES[scene.source]) is None:
            return None
    document = to_document(scene, plain_up_to=0, table=table)
    token = pack_bytes(json.dumps(document, separators=(",", ":")).encode())
    return token if len(token) <= MAX_LINK_LENGTH else None


def from_link(token: str) -> Scene:
    """Return the scene in a token, or raise a `SceneError` that says what is wrong with it."""
    token = token.partition("&")[0]  # The rest is `look_link`'s.
    try:
        if len(token) > MAX_LINK_LENGTH:
            raise SceneError(f"it is longer than {MAX_LINK_LENGTH:,} characters")
        return from_json(unpack_bytes(token, MAX_UNPACKED_BYTES), MAX_UNPACKED_BYTES)
    except SceneError as error:
        raise SceneError(f"This link cannot be opened: {error}.") from error


def _packed_table(source: Source) -> PackedTable | None:
    table = source.table
    if table.size > 2 * MAX_LINK_VALUES or table.shape[1] > MAX_LINK_COLUMNS:
        return None
    if table.memory_usage(deep=True).sum() > MAX_LINK_TABLE_BYTES:
        return None
    packed = pack_table(table)
    return packed if len(pack_bytes(json.dumps(packed).encode())) <= MAX_LINK_LENGTH else None

"""The bytes that go to the canvas: a JSON header, then the arrays that it points to."""

import json
import struct
from typing import Any

import numpy as np

_ALIGNMENT = 8


def pack(message: dict[str, Any]) -> bytes:
    """Serialise a message. An array becomes ``{"$array": [dtype, offset, size]}`` in the header."""
    blocks: list[bytes] = []

    def reference(value: np.ndarray | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        offset = sum(map(len, blocks))
        blocks.extend([value.tobytes(), bytes(-value.nbytes % _ALIGNMENT)])
        return {"$array": [value.dtype.name, offset, value.size]}

    header = json.dumps(message, default=reference, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-len(header) % _ALIGNMENT)
    return b"".join([struct.pack("<Q", len(header)), header, *blocks])

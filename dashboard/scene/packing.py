"""Lossless, compact text for bytes and arrays, with a cap on what it may unpack to."""

import base64
import zlib
from math import prod
from typing import Annotated, Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from .model import SceneError

MAX_DECIMALS = 8
#: Past this many bytes, compress for speed and not for size.
_LARGE = 100_000

NumberType = Literal[
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
    "float16", "float32", "float64",
]  # fmt: skip
TYPES = get_args(NumberType)


class Record(BaseModel):
    """A part of a file that comes from outside: no unknown keys, and finite numbers only."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PackedArray(Record):
    """An array's bytes, little-endian, column after column, grouped by their place in a value."""

    shape: Annotated[list[Annotated[int, Field(ge=0, lt=2**31)]], Field(min_length=1, max_length=2)]
    type: NumberType
    #: If given, the array is of float64, and is stored multiplied by 10 to this power.
    decimals: int | None = Field(default=None, ge=0, le=MAX_DECIMALS)
    data: str


def pack_bytes(raw: bytes) -> str:
    """Compress with zlib, and write in URL-safe Base64 without padding."""
    compressed = zlib.compress(raw, 1 if len(raw) > _LARGE else 6)
    return base64.urlsafe_b64encode(compressed).rstrip(b"=").decode("ascii")


def unpack_bytes(text: str, limit: int) -> bytes:
    """Undo `pack_bytes`, giving up as soon as the result passes ``limit`` bytes."""
    stream = zlib.decompressobj()
    try:
        raw = stream.decompress(base64.urlsafe_b64decode(text + "=="), limit + 1)
    except (ValueError, zlib.error):
        raise SceneError("it has been cut short or altered") from None
    if len(raw) > limit:
        raise SceneError(f"it unpacks to more than {limit:,} bytes")
    if not stream.eof:
        raise SceneError("it has been cut short or altered")
    return raw


def pack_array(array: NDArray[Any]) -> PackedArray:
    """Pack an array of one or two dimensions, as whole numbers wherever that loses nothing."""
    stored, decimals = _as_integers(array) if array.dtype == np.float64 else (array, None)
    values = stored.astype(stored.dtype.newbyteorder("<"), copy=False).ravel(order="F")
    planes = values.view(np.uint8).reshape(-1, values.itemsize).T
    return PackedArray.model_validate(
        {
            "shape": array.shape,
            "type": stored.dtype.name,
            "decimals": decimals,
            "data": pack_bytes(planes.tobytes()),
        }
    )


def unpack_array(packed: PackedArray, max_values: int) -> NDArray[Any]:
    """Undo `pack_array`, unless the array holds more than ``max_values``."""
    count = prod(packed.shape)
    if count > max_values:
        raise SceneError(f"an array holds {count:,} values, and the limit is {max_values:,}")
    dtype = np.dtype(packed.type).newbyteorder("<")
    raw = unpack_bytes(packed.data, count * dtype.itemsize)
    if len(raw) != count * dtype.itemsize:
        raise SceneError("an array holds fewer values than its shape says")
    planes = np.frombuffer(raw, np.uint8).reshape(dtype.itemsize, count)
    values = planes.T.ravel().view(dtype).reshape(packed.shape, order="F")
    return values if packed.decimals is None else values / np.float64(10**packed.decimals)


def _as_integers(array: NDArray[Any]) -> tuple[NDArray[Any], int | None]:
    """Return the array as 32-bit multiples of 10⁻ᵏ, and k; or else as it is."""
    largest = float(np.abs(array).max(initial=0))
    for decimals in range(MAX_DECIMALS + 1):
        scale = 10.0**decimals
        if largest * scale >= 2**31 - 1:
            break
        # The first rows rule out most scales at no cost.
        if all(np.array_equal(np.rint(part * scale) / scale, part) for part in (array[:8], array)):
            return np.rint(array * scale).astype(np.int32), decimals
    return array, None

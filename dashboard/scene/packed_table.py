"""A scene's source table as packed columns of numbers or of text.

Parquet would be shorter to write, but pyarrow aborts the process on some damaged metadata, and a
few bytes of it can stand for gigabytes. Here every size is known before anything is unpacked.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field

from .model import SceneError
from .packing import TYPES, PackedArray, Record, pack_array, pack_bytes, unpack_array, unpack_bytes

PackedTable = list[dict[str, Any]]


class Column(Record):
    """Numbers; or, with ``text``, the length in bytes of each cell of it (−1 for no value)."""

    name: str = Field(max_length=10_000)
    values: PackedArray
    text: str | None = None


def pack_table(table: pd.DataFrame) -> PackedTable:
    """Return the columns as JSON data. Cells that are not plain numbers are kept as their text."""
    return [
        _pack_column(str(name), cells).model_dump(exclude_defaults=True)
        for name, cells in table.items()
    ]


def unpack_table(columns: list[Column], limit: int) -> pd.DataFrame:
    """Undo `pack_table`, giving up before the table takes more than ``limit`` bytes."""
    shapes = {tuple(column.values.shape) for column in columns}
    if len(shapes) != 1 or len(shape := shapes.pop()) != 1:
        raise SceneError("its table needs columns of one length")
    too_large = SceneError(f"its table unpacks to more than {limit:,} bytes")
    left = limit - 8 * shape[0] * len(columns)
    if left < 0:
        raise too_large
    cells = {}
    for column in columns:
        values = unpack_array(column.values, shape[0])
        if column.text is not None:
            if values.dtype != np.int32:
                raise SceneError("the lengths of a text column must be int32")
            offsets = np.append(0, values.clip(0).cumsum(dtype=np.int64))
            if (left := left - int(offsets[-1])) < 0:
                raise too_large
            values = _unpack_text(column.text, offsets, missing=values < 0)
        cells[column.name] = values
    if len(cells) < len(columns):
        raise SceneError("two columns of its table share a name")
    return pd.DataFrame(cells)


def _pack_column(name: str, cells: pd.Series) -> Column:
    if isinstance(cells.dtype, np.dtype) and cells.dtype.name in TYPES:
        return Column(name=name, values=pack_array(cells.to_numpy()))
    text = pa.table({name: cells.astype("string")})[0].cast(pa.large_string()).combine_chunks()
    lengths = pc.binary_length(text).fill_null(-1).to_numpy().astype(np.int32)
    one_list = pa.LargeListArray.from_arrays([0, len(text)], text.fill_null(""))
    joined = pc.binary_join(one_list, pa.scalar("", pa.large_string()))[0].as_buffer()
    return Column(name=name, values=pack_array(lengths), text=pack_bytes(joined.to_pybytes()))


def _unpack_text(packed: str, offsets: np.ndarray, missing: np.ndarray) -> pd.Series:
    raw = unpack_bytes(packed, int(offsets[-1]))
    present = pa.py_buffer(np.packbits(~missing, bitorder="little"))
    try:
        text = pa.LargeStringArray.from_buffers(
            len(missing), pa.py_buffer(offsets), pa.py_buffer(raw), present
        )
        text.validate(full=True)
    except pa.ArrowInvalid:
        raise SceneError("the text in its table is damaged") from None
    return text.to_pandas()

"""Parquet and NPZ files, whose columns have types and may hold a whole vector in each row."""

import io
from math import prod

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from .cells import TEXT
from .table import Limits, Options, Table, TableError, listed, quoted, unique_names

Columns = list[tuple[str, pa.Array | pa.ChunkedArray]]


def read_parquet(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read a Parquet file. A column of equally long lists of numbers becomes one column each."""
    file = pa.parquet.ParquetFile(pa.BufferReader(content))
    limits.check(file.metadata.num_rows, file.metadata.num_columns)
    batches, size = [], 0
    for batch in file.iter_batches(batch_size=8192):
        batches.append(batch)
        size += batch.get_total_buffer_size()
        limits.check(size=size)
    cells = pa.Table.from_batches(batches, file.schema_arrow)
    cells.validate(full=True)
    columns: Columns = []
    for title, column in zip(cells.column_names, cells.columns, strict=True):
        if _holds_vectors(column):
            columns += _spread(title, _stacked(title, column), limits)
        else:
            columns.append((title, column))
    return _table(name, columns, options)


def read_npz(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read the arrays that are as long as the largest one. Nothing is unpickled."""
    with np.load(io.BytesIO(content), allow_pickle=False) as file:
        if {"indptr", "indices"} <= set(file.files):
            raise TableError("The file holds a sparse matrix. Save it dense, with numpy.savez.")
        arrays = {title: _load(file, title) for title in file.files}
    largest = max(arrays.values(), key=np.size, default=np.empty(()))
    if largest.ndim == 0:
        raise TableError("The file holds no array.")
    others = [title for title, array in arrays.items() if array.shape[:1] != largest.shape[:1]]
    columns: Columns = []
    for title, array in arrays.items():
        if title not in others:
            columns += _spread(title, array, limits)
    note = f"Not read, for want of {len(largest):,} rows: {listed(others)}."
    image_shape = (largest.shape[1], largest.shape[2]) if largest.ndim == 3 else None
    return _table(name, columns, options, (note,) if others else (), image_shape)


def _load(file: np.lib.npyio.NpzFile, title: str) -> np.ndarray:
    try:
        return np.asarray(file[title])
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise TableError(
            f"The array {quoted(title)} holds Python objects, which are unsafe to load. "
            "Save it as numbers, or as text with astype(str)."
        ) from error


def _holds_vectors(column: pa.ChunkedArray) -> bool:
    item = getattr(column.type, "value_type", None)
    return pa.types.is_nested(column.type) and item is not None and _is_number(item)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_floating(kind) or pa.types.is_integer(kind)


def _stacked(title: str, column: pa.ChunkedArray) -> np.ndarray:
    lengths = np.asarray(pc.list_value_length(column).fill_null(0))
    usual = np.bincount(lengths, minlength=1).argmax()
    if (odd := np.flatnonzero(lengths != usual)).size:
        raise TableError(
            f"Row {odd[0] + 1}, column {quoted(title)}: the list has {lengths[odd[0]]} numbers, "
            f"but most have {usual}."
        )
    return pc.list_flatten(column).to_numpy().reshape(len(column), usual)


def _spread(title: str, array: np.ndarray, limits: Limits) -> Columns:
    """Return an array's columns: ``title``, or ``title_0``, ``title_1``, …."""
    width = prod(array.shape[1:])
    limits.check(len(array), width)
    if array.dtype.kind not in "biufSUM":
        raise TableError(f"The array {quoted(title)} holds neither real numbers nor text.")
    native = array.dtype.newbyteorder("=") if array.dtype.kind != "S" else np.dtype(str)
    columns = array.reshape(len(array), width).T.astype(native, order="C")
    if width == 1:
        return [(title, pa.array(columns[0]))]
    return [(f"{title}_{index}", pa.array(column)) for index, column in enumerate(columns)]


def _plain(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Return the column as numbers or as text. pandas would turn integers with gaps into floats."""
    if pa.types.is_float16(column.type):
        return column.cast(pa.float32())
    if pa.types.is_floating(column.type) or (_is_number(column.type) and not column.null_count):
        return column
    try:
        return column.cast(TEXT)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return pa.array([_described(cell) for cell in column.to_pylist()], TEXT)


def _described(cell: object) -> str | None:
    if isinstance(cell, list):
        return "|".join(map(str, cell))
    return None if cell is None else str(cell)


def _table(
    name: str,
    columns: Columns,
    options: Options,
    notes: tuple[str, ...] = (),
    image_shape: tuple[int, int] | None = None,
) -> Table:
    names = unique_names(title for title, _ in columns)
    cells = pa.table([_plain(column) for _, column in columns], names=names)
    return Table(name, cells, np.arange(len(cells)) + 1, notes, options.decimal, image_shape)

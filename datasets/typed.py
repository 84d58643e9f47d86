"""A table from columns that have types, and may hold a whole vector or image in each row."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import TEXT
from .table import Hints, Limits, Table, TableError, quoted, unique_names

Column: TypeAlias = pa.Array | pa.ChunkedArray | np.ndarray


class DamagedVector(Exception):
    """A column of vectors has a cell that is none. That only matters if it is to be a feature."""


def typed_table(
    name: str,
    columns: Sequence[tuple[str, Column]],
    limits: Limits,
    hints: Hints | None = None,
    notes: Sequence[str] = (),
    decimal: str | None = None,
) -> Table:
    """Return the columns as numbers or text. A vector ``v`` becomes ``v_0``, ``v_1``, …."""
    hints = hints or Hints()
    damaged = {}
    cells: dict[str, pa.Array | pa.ChunkedArray] = {}
    vectors, categories, image_shape = dict(hints.vectors), set(hints.categories), None
    own = unique_names(title for title, _ in columns)
    for title, (_, column) in zip(own, columns, strict=True):
        try:
            column = column if isinstance(column, np.ndarray) else stacked(title, column, limits)
        except DamagedVector as fault:
            damaged[title] = str(fault)
        if not isinstance(column, np.ndarray):
            categories |= {title} if pa.types.is_dictionary(column.type) else set()
            cells[title] = _plain(column)
        elif len(parts := spread(title, column, limits)) == 1:
            cells[title] = parts[0]
        else:
            vectors[title] = members(title, len(parts), [*own, *cells])
            cells |= zip(vectors[title], parts, strict=True)
            sides = [side for side in column.shape[1:] if side > 1]
            image_shape = (sides[0], sides[1]) if len(sides) == 2 else image_shape
    hints = replace(
        hints,
        vectors=vectors,
        damaged=damaged,
        categories=frozenset(categories),
        image_shape=image_shape,
    )
    table = pa.table(cells)
    return Table(name, table, np.arange(len(table)) + 1, tuple(notes), decimal, hints)


def members(title: str, count: int, taken: Iterable[str]) -> tuple[str, ...]:
    """Return the names of a vector's columns."""
    return tuple(unique_names((f"{title}_{index}" for index in range(count)), taken))


def spread(title: str, array: np.ndarray, limits: Limits) -> list[pa.Array]:
    """Return one column for each value in a row of the array."""
    width = prod(array.shape[1:])
    limits.check(len(array), width)
    if array.dtype.kind not in "biufSUM":
        raise TableError(f"The array {quoted(title)} holds neither real numbers nor text.")
    native = np.uint8 if array.dtype == bool and width > 1 else array.dtype.newbyteorder("=")
    columns = array.reshape(len(array), width).T.astype(native, order="C")
    return [_plain(pa.array(column)) for column in columns]


def stacked(
    title: str, column: pa.Array | pa.ChunkedArray, limits: Limits, rows: np.ndarray | None = None
) -> Column:
    """Return equally long lists of numbers as an array, with NaN where a row has none.

    Any other column comes back as it is. ``rows`` are the rows' numbers, for a message.
    """
    shape = getattr(column.type, "shape", None)
    if isinstance(column.type, pa.BaseExtensionType):
        chunks = column.chunks if isinstance(column, pa.ChunkedArray) else [column]
        column = pa.chunked_array([chunk.storage for chunk in chunks], column.type.storage_type)
    values, levels = column, []
    while pa.types.is_nested(values.type) and hasattr(values.type, "value_type"):
        levels.append(np.asarray(pc.list_value_length(values).fill_null(0)))
        values = pc.list_flatten(values)
    if not (levels and _is_number(values.type) and len(values)):
        return column
    present = levels[0] > 0
    levels[0] = levels[0][present]
    sides = [int(np.bincount(lengths).argmax()) for lengths in levels]
    if any((lengths != side).any() for lengths, side in zip(levels, sides, strict=True)):
        if len(levels) > 1 or not np.any(np.asarray(values) % 1):
            return column  # Lists of classes or of tokens.
        odd = np.argmax(levels[0] != sides[0])
        row = (np.arange(len(column)) + 1 if rows is None else rows)[present][odd]
        raise DamagedVector(
            f"Row {row}, column {quoted(title)}: the list has {levels[0][odd]} numbers, "
            f"but most have {sides[0]}."
        )
    limits.check(len(column), prod(sides))
    array = np.asarray(values).reshape(-1, *(shape or sides))
    if present.all():
        return array
    padded = np.full((len(column), *array.shape[1:]), np.nan)
    padded[present] = array
    return padded


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_floating(kind) or pa.types.is_integer(kind)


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

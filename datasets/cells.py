"""The meaning of cells: numbers with either decimal mark, text, and blanks."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .table import Table, TableError, quoted

TEXT = pa.large_string()
_BLOCK_ROWS = 2**14

#: Ways to write that a row has no label.
UNLABELLED = frozenset(
    {"", "?", "-1", "-1.0", "−1", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
)

_GROUPING = {".": "[, '’\u00a0\u202f]", ",": "[. '’\u00a0\u202f]"}
_NUMBER = {
    mark: rf"^[-+−]?(([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)([{mark}][0-9]*)?"
    rf"|[{mark}][0-9]+)([eE][-+]?[0-9]+)?$"
    for mark, group in _GROUPING.items()
}
#: A regular expression for a number with either decimal mark.
ANY_NUMBER = "|".join(_NUMBER.values())


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return the cells as text without surrounding space; a missing value is empty."""
    return pc.utf8_trim_whitespace(column.cast(TEXT).fill_null(""))


def holds(column: pa.ChunkedArray, characters: str) -> bool:
    """Return whether any cell has one of these ASCII characters."""
    if column.type != TEXT:
        return False
    # The raw text is many times faster to search, but that of a slice includes other cells.
    texts = (bytes(chunk.buffers()[2] or b"") for chunk in column.chunks)
    possible = any(code in text for text in texts for code in characters.encode())
    return possible and bool(pc.any(pc.match_substring_regex(column, f"[{characters}]")).as_py())


def as_numbers(column: pa.ChunkedArray, decimal: str) -> NDArray[np.float64]:
    """Return the cells as numbers, with NaN where there is none."""
    if decimal == "." or column.type != TEXT:
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.float64(), safe=False).to_numpy()
    text = as_text(column)
    text = pc.if_else(pc.match_substring_regex(text, _NUMBER[decimal]), text, None)
    text = pc.replace_substring_regex(text, _GROUPING[decimal], "")
    text = pc.replace_substring(pc.replace_substring(text, "−", "-"), ",", ".")
    return text.cast(pa.float64()).to_numpy()


def read_features(table: Table, names: Sequence[str]) -> NDArray[np.float64]:
    """Return these columns as an array of shape (n, d), or name the first cell that is no number.

    One decimal mark holds for the whole table: the one with which every cell is a number.
    """
    columns = [table.cells[name] for name in names]
    marks = table.decimal or (".," if any(holds(column, ",") for column in columns) else ".")
    readings = [_as_matrix(columns, mark) for mark in marks]
    faults = [np.count_nonzero(~np.isfinite(reading)) for reading in readings]
    values = readings[int(np.argmin(faults))]
    if min(faults):
        raise _bad_cell(table, names, ~np.isfinite(values))
    if faults == [0, 0]:
        place, text = _first(table, names, readings[0] != readings[1])
        raise TableError(
            f"{place}: {quoted(text)} is one number with a decimal point and another with a "
            "decimal comma. Choose the decimal mark (--decimal)."
        )
    if len(values) > 5 and _ends_with_totals(values):
        raise TableError(f"Row {table.rows[-1]} holds the totals of the rows above. Remove it.")
    return values


def _as_matrix(columns: list[pa.ChunkedArray], decimal: str) -> NDArray[np.float64]:
    """Convert a block of rows at a time, so that the whole is never copied."""
    values = np.empty((len(columns[0]), len(columns)))
    for start in range(0, len(values), _BLOCK_ROWS):
        parts = [as_numbers(column.slice(start, _BLOCK_ROWS), decimal) for column in columns]
        values[start : start + _BLOCK_ROWS] = np.array(parts).T
    return values


def _bad_cell(table: Table, names: Sequence[str], bad: NDArray[np.bool_]) -> TableError:
    place, text = _first(table, names, bad)
    fault = f"{quoted(text)} is not a finite number" if text else "the cell is empty or an error"
    count = f" ({bad.sum():,} cells are at fault)" if bad.sum() > 1 else ""
    if bad[bad.any(axis=1).argmax()].all():
        remedy = "The row has no numbers: remove it if it is a note, or say if it is the header"
        return TableError(f"{place}: {fault}{count}. {remedy} (--header-row).")
    return TableError(f"{place}: {fault}{count}. Correct it, or leave the column out (--features).")


def _ends_with_totals(values: NDArray[np.float64]) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        totals = values[:-1].sum(axis=0)
    # One row and zeros have the same totals as that row.
    varied = (np.count_nonzero(values[:100], axis=0) > 2).any()
    return bool(varied and totals.any() and np.allclose(values[-1], totals, rtol=1e-4, atol=0))


def _first(table: Table, names: Sequence[str], chosen: NDArray[np.bool_]) -> tuple[str, str]:
    """Return the place and the text of the first chosen cell."""
    row, column = divmod(int(chosen.argmax()), len(names))
    text = as_text(table.cells[names[column]].slice(row, 1))[0].as_py()
    return f"Row {table.rows[row]}, column {quoted(names[column])}", text

"""From the grid of text in a CSV file or a worksheet to a table with named columns."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .cells import ANY_NUMBER, as_text
from .table import Options, Table, TableError, quoted, unique_names

#: How many rows may hold the titles, the header and the first row of data.
TOP_ROWS = 60

_COLUMN_WORDS = {"id", "label", "class", "truth", "name"}


def numbers_in(row: Sequence[str]) -> list[str]:
    """Return the cells of a row that are numbers."""
    return [cell for cell in map(str.strip, row) if re.match(ANY_NUMBER, cell)]


def find_start(top: Sequence[Sequence[str]], header_row: int | None) -> tuple[int, bool]:
    """Return the index of the table's first row in ``top``, and whether it names the columns.

    Features are numbers, so the data begin with the first row that has two. The header is the
    fullest row of names above it.
    """
    if header_row:
        if header_row > len(top):
            raise TableError(f"The header cannot be row {header_row}: there is no such row.")
        return header_row - 1, True
    filled = [sum(bool(cell.strip()) for cell in row) for row in top]
    headers, data = [], []
    for index, row in enumerate(top):
        numbers = numbers_in(row)
        if filled[index] < 2:
            continue
        if header_row is None and _could_be_names(row, numbers, top[index + 1 :]):
            headers.append(index)
        elif numbers:
            data.append(index)
            if len(numbers) > 1:
                break
    header = max(headers, key=filled.__getitem__, default=None)
    # With no more than half as many cells as the data, the fullest row is only a title.
    if header is not None and (not data or 2 * filled[header] > filled[data[-1]]):
        return header, True
    return (data[0], False) if data else (0, header_row is None)


def _could_be_names(row: Sequence[str], numbers: list[str], below: Sequence[Sequence[str]]) -> bool:
    """Columns are named by numbers too: wavelengths beside "id", or 0, 1, 2, … from pandas."""
    words = _COLUMN_WORDS.intersection(cell.strip().lower() for cell in row)
    counting = len(numbers) > 1 and numbers == [str(index) for index in range(len(numbers))]
    if counting and len(numbers) < 5:
        counting = not all(cell.isdigit() for other in below[:3] for cell in numbers_in(other))
    return not numbers or bool(words) or counting


def to_table(
    name: str,
    grid: pa.Table,
    rows: NDArray[np.int64],
    titles: Sequence[Sequence[str]],
    has_header: bool,
    options: Options,
) -> Table:
    """Name the columns of a grid, and drop its empty rows and its unnamed empty columns.

    Parameters
    ----------
    grid : pyarrow.Table
        Text, from the table's first row on.
    rows : ndarray of shape (len(grid),)
        Each row's number in the file.
    titles : rows of text
        What stands above the grid.
    """
    notes = []
    if first := next((cell for row in titles for cell in row if cell.strip()), None):
        notes.append(f"The text above row {rows[0]} ({quoted(first)}) is taken as a title.")
    header = [""] * grid.num_columns
    if has_header:
        header = [column[0].as_py().strip() for column in grid.columns]
        if numbers_in(header) and options.header_row is None:
            notes.append(f"Row {rows[0]} is taken as column names, although it holds numbers.")
        grid, rows = grid.slice(1), rows[1:]
    elif options.header_row is None:
        notes.append(f"No row names the columns, so row {rows[0]} is data (--header-row).")

    empty = np.arange(len(rows))
    for column in grid.columns:
        if len(empty):
            empty = empty[~_filled(column.take(empty))]
    if len(empty):
        kept = np.delete(np.arange(len(rows)), empty)
        grid, rows = grid.take(kept), rows[kept]

    grid = grid.rename_columns(
        unique_names(text or f"column{index + 1}" for index, text in enumerate(header))
    )
    used = [index for index, text in enumerate(header) if text or _filled(grid[index]).any()]
    return Table(name, grid.select(used), rows, tuple(notes), options.decimal)


def _filled(column: pa.ChunkedArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(as_text(column))) > 0

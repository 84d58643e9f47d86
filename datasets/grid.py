"""From the grid of text in a CSV file or a worksheet to a table with named columns."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .cells import as_text, unguarded
from .header import Rows, count_unit_rows, numbers_in
from .table import Hints, Options, Table, quoted, unique_names


def to_table(
    name: str,
    titles: Rows,
    header: Sequence[str] | None,
    grid: pa.Table,
    rows: NDArray[np.int64],
    options: Options,
) -> Table:
    """Name the columns of a grid, and drop its units, empty rows and unnamed empty columns.

    Parameters
    ----------
    titles : rows of text
        What stands above the header, or above the data if there is none.
    grid : pyarrow.Table
        Text, from the row after the header on.
    rows : ndarray of shape (len(grid),)
        Each row's number in the file.
    """
    notes, start = [], len(titles) + 1
    if first := next((cell for row in titles for cell in row if cell.strip()), None):
        notes.append(f"The text above row {start} ({quoted(first)}) is taken as a title.")
    if header is None and options.header_row is None:
        notes.append(f"No row names the columns, so row {start} is data (--header-row).")
    if header is not None:
        if numbers_in(header) and options.header_row is None:
            fact = f"Row {start} is taken as column names, although it holds numbers"
            notes.append(f"{fact} (--header-row).")
        top = list(zip(*(column.to_pylist() for column in grid.slice(0, 4).columns), strict=True))
        if units := count_unit_rows(top):
            notes.append(f"Row {rows[units - 1]} is taken as units, and the data begin below it.")
            grid, rows = grid.slice(units), rows[units:]

    empty = np.arange(len(rows))
    for column in grid.columns:
        if len(empty):
            empty = empty[~_filled(column if len(empty) == len(rows) else column.take(empty))]
    if len(empty):
        kept = np.delete(np.arange(len(rows)), empty)
        grid, rows = grid.take(kept), rows[kept]

    given = [unguarded(cell.strip()) for cell in header or [""] * grid.num_columns]
    # NumPy writes its header as a comment.
    given[0] = re.sub(r"^# +(?!of )", "", given[0])
    names = unique_names(text or f"column{index + 1}" for index, text in enumerate(given))
    used = [index for index, text in enumerate(given) if text or _filled(grid[index]).any()]
    # pandas and R leave the column of row names unnamed.
    row_names = tuple(names[index] for index in used[:1] if header is not None and not given[index])
    cells = grid.rename_columns(names).select(used)
    return Table(name, cells, rows, tuple(notes), options.decimal, Hints(row_names))


def _filled(column: pa.ChunkedArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(as_text(column))) > 0

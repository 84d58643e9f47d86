"""Excel workbooks, through calamine."""

import io
from dataclasses import replace

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook

from .cells import TEXT
from .grid import TOP_ROWS, find_start, numbers_in, to_table
from .table import Limits, Options, Table, TableError, listed, quoted


def read_workbook(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read the chosen worksheet, or else the first with the most numbers at its top."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    if options.sheet is not None and options.sheet not in book.sheet_names:
        raise TableError(
            f"The workbook has no sheet {quoted(options.sheet)}. It has {listed(book.sheet_names)}."
        )
    choices = book.sheet_names if options.sheet is None else [options.sheet]
    sheet = max(
        (book.get_sheet_by_name(choice, load_merged_cells=False) for choice in choices),
        key=_rows_of_numbers,
    )
    if sheet.end is None:
        raise TableError(f"The sheet {quoted(sheet.name)} is empty.")
    limits.check(sheet.end[0] - TOP_ROWS, sheet.end[1] + 1)
    cells = _cells(sheet)
    top = cells[: TOP_ROWS + (options.header_row or 0)]
    start, has_header = find_start(top, options.header_row)
    columns = zip(*cells[start:], strict=True)
    grid = pa.table({str(index): pa.array(column, TEXT) for index, column in enumerate(columns)})
    table = to_table(name, grid, np.arange(start, len(cells)) + 1, top[:start], has_header, options)
    if len(choices) > 1:
        note = f"Of the sheets {listed(choices)}, only {quoted(sheet.name)} is read (--sheet)."
        return replace(table, notes=(note, *table.notes))
    return table


def _rows_of_numbers(sheet: CalamineSheet) -> int:
    return sum(len(numbers_in(row)) > 1 for row in _cells(sheet, TOP_ROWS))


def _cells(sheet: CalamineSheet, count: int | None = None) -> list[list[str]]:
    """Return the cells as text. Excel keeps every number as a float, but shows 7 and not 7.0."""
    return [
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False, nrows=count)
    ]

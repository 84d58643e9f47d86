"""Workbooks. calamine reads the cells, and openpyxl the formats that calamine does not give."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .cells import TEXT
from .grid import to_table
from .header import TOP_ROWS, find_start, numbers_in
from .table import Limits, Options, Table, TableError, listed, quoted

#: A sheet may span this many cells however few it holds.
_SMALL_SHEET = 1_000_000


def read_workbook(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read the chosen worksheet, or else the first visible one with most numbers at its top."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    if options.sheet is not None and options.sheet not in book.sheet_names:
        raise TableError(
            f"The workbook has no sheet {quoted(options.sheet)}. It has {listed(book.sheet_names)}."
        )
    visible = [
        item.name
        for item in book.sheets_metadata
        if item.visible == SheetVisibleEnum.Visible and item.typ == SheetTypeEnum.WorkSheet
    ]
    choices = (visible or book.sheet_names) if options.sheet is None else [options.sheet]
    styled = _styled_sheets(content)
    for choice in set(choices) & set(styled):
        # calamine sets aside memory for every cell up to the last, so this is checked first.
        _check_extent(choice, styled[choice].max_row or 0, styled[choice].max_column or 0, content)
    sheets = (book.get_sheet_by_name(choice, load_merged_cells=False) for choice in choices)
    sheet = max(sheets, key=_rows_of_numbers)
    if sheet.end is None:
        raise TableError(f"The sheet {quoted(sheet.name)} is empty.")
    _check_extent(sheet.name, sheet.end[0] + 1, sheet.end[1] + 1, content)
    limits.check(sheet.end[0] - TOP_ROWS, sheet.end[1] + 1)
    cells = _cells(sheet)
    start, has_header = find_start(
        cells[: TOP_ROWS + (options.header_row or 0)], options.header_row
    )
    first = start + has_header
    if first == len(cells):
        raise TableError("The table has no rows of data.")
    columns = [list(column) for column in zip(*cells[first:], strict=True)]
    for index, digits in _zero_padding(styled.get(sheet.name), first).items():
        columns[index] = [cell.zfill(digits) if cell.isdigit() else cell for cell in columns[index]]
    grid = pa.table({str(index): pa.array(column, TEXT) for index, column in enumerate(columns)})
    header, rows = cells[start] if has_header else None, np.arange(first, len(cells)) + 1
    table = to_table(name, cells[:start], header, grid, rows, options)
    if len(choices) > 1:
        note = f"Of the sheets {listed(choices)}, only {quoted(sheet.name)} is read (--sheet)."
        return replace(table, notes=(note, *table.notes))
    return table


def _styled_sheets(content: bytes) -> dict[str, Any]:
    """Return the sheets of an .xlsx file, unread. Other workbooks give none."""
    import openpyxl

    # openpyxl raises whatever it meets in styles that it does not know; the cells do not need it.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        return {sheet.title: sheet for sheet in book.worksheets}
    return {}


def _zero_padding(sheet: Any, above: int) -> dict[int, int]:
    """Return the digits of each column that is formatted like 00000."""
    with suppress(Exception):
        return {
            index: len(cell.number_format)
            for row in sheet.iter_rows(min_row=above + 1, max_row=above + 4)
            for index, cell in enumerate(row)
            if cell.value is not None and re.fullmatch("00+", cell.number_format)
        }
    return {}


def _check_extent(title: str, rows: int, columns: int, content: bytes) -> None:
    # No file packs its cells into less than a few bits each.
    if rows * columns > _SMALL_SHEET + 4 * len(content):
        raise TableError(
            f"The sheet {quoted(title)} has a stray cell far from its table: it reaches row "
            f"{rows:,} and column {columns:,}. Delete the rows and columns beyond the table."
        )


def _rows_of_numbers(sheet: CalamineSheet) -> int:
    return sum(len(numbers_in(row)) > 1 for row in _cells(sheet, TOP_ROWS))


def _cells(sheet: CalamineSheet, count: int | None = None) -> list[list[str]]:
    """Return the cells as text. Excel keeps every number as a float, but shows 7 and not 7.0."""
    return [
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False, nrows=count)
    ]

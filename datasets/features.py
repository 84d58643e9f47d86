"""The chosen columns as a matrix of numbers, with categories one-hot and missing values known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING, Numbers, as_text, distinct, numbers, readings
from .table import Table, TableError, counted, listed, quoted, unique_names

#: A text column with more values than this is free text or an id.
MAX_CATEGORIES = 100
_BLOCK_CELLS = 2**18


@dataclass(frozen=True, eq=False)
class Features:
    """One row of ``values``, of shape (n, d), for each of the table's ``rows``."""

    values: NDArray[np.float64]
    rows: NDArray[np.intp]
    names: tuple[str, ...]
    #: The last of the ``names``, which are ``column=value``.
    one_hot: tuple[str, ...]
    decimal: str
    notes: tuple[str, ...] = ()


def read_features(
    table: Table, names: Sequence[str], categories: Sequence[str] = (), fill: bool = False
) -> Features:
    """Read these columns, and name the first cell that is neither a number nor missing.

    Those that are ``categories`` become one column for each value. A row with a missing value is
    left out, unless ``fill`` gives it the column's median.
    """
    if damaged := [table.hints.damaged[name] for name in names if name in table.hints.damaged]:
        raise TableError(f"{damaged[0]} Correct it, or leave the column out (--ignore).")
    numeric = [name for name in names if name not in categories]
    decimal = decimal_mark(table, numeric)
    columns = {name: numbers(table, name, decimal) for name in numeric}
    if any(column.bad.any() for column in columns.values()):
        raise _bad_cell(table, {name: column.bad for name, column in columns.items()})
    gaps = {name: column.missing for name, column in columns.items()}
    for name in (name for name in names if name in categories):
        indicators, gaps[name] = _one_hot(table, name)
        titles = unique_names((f"{name}={value}" for value in indicators), [*table.names, *columns])
        columns |= zip(titles, indicators.values(), strict=True)
    if blank := [name for name, missing in gaps.items() if missing.all()]:
        raise TableError(f"The column {quoted(blank[0])} is empty. Leave it out (--ignore).")
    if len(columns) < 2:
        found = f"only {listed(names)} is" if names else "none is"
        raise TableError(
            f"At least two columns of numbers are needed as features, and {found} in use. "
            "Choose them, or columns of categories (--features), or check the separator "
            "(--separator)."
        )
    incomplete = np.zeros(len(table.rows), dtype=bool)
    for missing in gaps.values():
        incomplete |= missing
    rows = np.flatnonzero(~incomplete | fill)
    values = _stacked([_filled(item) if fill else item.values for item in columns.values()], rows)
    if numeric:
        _check_totals(table, [columns[name].values for name in numeric])
    result = Features(values, rows, tuple(columns), tuple(columns)[len(numeric) :], decimal)
    if not incomplete.any():
        return result
    return replace(result, notes=(_missing_note(table, gaps, incomplete, fill),))


def decimal_mark(table: Table, names: Sequence[str]) -> str:
    """Return the one mark with which most cells of these columns are numbers."""
    marks = [list(readings(table, name)) for name in names]
    if table.decimal or all(possible == ["."] for possible in marks):
        return table.decimal or "."
    if [","] in marks and not any(numbers(table, name, ",").bad.any() for name in names):
        return ","
    point, comma = ({name: numbers(table, name, mark) for name in names} for mark in ".,")
    faults = [sum(int(item.bad.sum()) for item in read.values()) for read in (point, comma)]
    if faults == [0, 0]:
        differ = {name: np.abs(point[name].values - comma[name].values) > 0 for name in names}
        place, text = _first(table, differ)
        raise TableError(
            f"{place}: {quoted(text)} is one number with a decimal point and another with a "
            "decimal comma. Choose the decimal mark (--decimal)."
        )
    return "." if faults[0] <= faults[1] else ","


def _one_hot(table: Table, name: str) -> tuple[dict[str, Numbers], NDArray[np.bool_]]:
    texts, codes = distinct(table.cells[name])
    # "none" and "unknown" are categories like any other.
    gaps = np.array([text.lower() in MISSING - {"none", "unknown"} for text in texts])
    if (count := np.count_nonzero(~gaps)) > MAX_CATEGORIES:
        raise TableError(
            f"The column {quoted(name)} has {count:,} different values, and a feature may have "
            f"{MAX_CATEGORIES} categories. Leave it out (--ignore)."
        )
    missing, order = gaps[codes], sorted(np.flatnonzero(~gaps), key=texts.__getitem__)
    return {texts[code]: Numbers(codes == code, missing) for code in order}, missing


def _filled(column: Numbers) -> NDArray[np.float64]:
    if not column.missing.any():
        return column.values
    median = np.median(column.values[~column.missing].astype(float))
    return np.where(column.missing, median, column.values)


def _stacked(columns: list[NDArray[np.float64]], rows: NDArray[np.intp]) -> NDArray[np.float64]:
    """Turn a block of rows at a time, so that the whole is never copied."""
    values, step = np.empty((len(rows), len(columns))), max(256, _BLOCK_CELLS // len(columns))
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        chosen = block if len(rows) == len(columns[0]) else rows[block]
        values[block] = np.array([column[chosen] for column in columns]).T
    return values


def _missing_note(
    table: Table, gaps: dict[str, NDArray[np.bool_]], incomplete: NDArray[np.bool_], fill: bool
) -> str:
    count, where = int(incomplete.sum()), listed([name for name in gaps if gaps[name].any()])
    fact = f"Values are missing in {counted(count, 'row')}, from row {table.rows[incomplete][0]}"
    if fill:
        return f"{fact}, in {where}. Each is filled in with its column's median."
    if len(incomplete) - count < min(3, count):
        raise TableError(
            f"{fact}, in {where}, and too few rows are complete. Fill in the missing values "
            "(--fill-missing), or leave columns out (--ignore)."
        )
    return (
        f"{fact}, in {where}. Such rows are kept with blank results, unless you fill in missing "
        "values (--fill-missing)."
    )


def _bad_cell(table: Table, bad: dict[str, NDArray[np.bool_]]) -> TableError:
    place, text = _first(table, bad)
    total = sum(int(cells.sum()) for cells in bad.values())
    fault = f"{place}: {quoted(text)} is not a finite number"
    fault += f" ({total:,} cells are at fault)." if total > 1 else "."
    row = min(cells.argmax() for cells in bad.values() if cells.any())
    if all(cells[row] for cells in bad.values()):
        remedy = "The row has no numbers: remove it if it is a note, or say if it is the header"
        return TableError(f"{fault} {remedy} (--header-row).")
    return TableError(f"{fault} Correct it, blank it, or leave the column out (--ignore).")


def _check_totals(table: Table, columns: list[NDArray[np.float64]]) -> None:
    """Refuse a last row of numbers that holds the sum of each column."""
    tail = np.array([column[-5:] for column in columns], dtype=float)
    last = len(table.rows) - 1 - int(np.isfinite(tail).any(axis=0)[::-1].argmax())
    with np.errstate(over="ignore", invalid="ignore"):
        sums = all(
            np.isnan(column[last]) or np.isclose(column[last], np.nansum(column[:last]), 1e-4, 0)
            for column in columns
        )
    # One row and zeros have the same totals as that row.
    varied = (np.count_nonzero(column[:100]) > 2 and abs(column[last]) > 0 for column in columns)
    if last >= 5 and sums and any(varied):
        raise TableError(f"Row {table.rows[last]} holds the totals of the rows above. Remove it.")


def _first(table: Table, chosen: dict[str, NDArray[np.bool_]]) -> tuple[str, str]:
    """Return the place and the text of the first chosen cell."""
    rows = {name: int(cells.argmax()) for name, cells in chosen.items() if cells.any()}
    name = min(rows, key=rows.__getitem__)
    text = as_text(table.cells[name].slice(rows[name], 1))[0].as_py()
    return f"Row {table.rows[rows[name]]}, column {quoted(name)}", text

"""pandas DataFrames."""

import pandas as pd
import pyarrow as pa

from .cells import TEXT
from .table import Hints, Limits, Table, TableError, unique_names
from .typed import Column, typed_table
from .vectors import with_vectors


def frame_table(frame: pd.DataFrame, limits: Limits | None = None, name: str = "Table") -> Table:
    """Return a DataFrame as a table. An index that is more than 0, 1, 2, … is its first column."""
    limits = limits or Limits()
    limits.check(*frame.shape)
    if frame.empty:
        raise TableError("The table has no rows of data.")
    columns, index = frame_columns(frame)
    table = with_vectors(typed_table(name, columns, limits, Hints(index)), limits)
    limits.check(*table.cells.shape)
    return table


def frame_columns(frame: pd.DataFrame) -> tuple[list[tuple[str, Column]], tuple[str, ...]]:
    """Return the named columns, and the names of the first ones, which are the index's levels."""
    columns, index = [(str(title), _column(cells)) for title, cells in frame.items()], frame.index
    if index.name is None and index.equals(pd.RangeIndex(len(frame))):
        return columns, ()
    titles = unique_names((str(name or "index") for name in index.names), map(str, frame.columns))
    levels = (_column(index.get_level_values(level).to_series()) for level in range(index.nlevels))
    return [*zip(titles, levels, strict=True), *columns], tuple(titles)


def _column(cells: pd.Series) -> Column:
    if isinstance(cells.dtype, pd.SparseDtype):
        cells = cells.sparse.to_dense()
    # Arrow would keep a month as its number since 1970, and a bin as a pair of numbers.
    if isinstance(
        getattr(cells.dtype, "categories", cells).dtype, pd.PeriodDtype | pd.IntervalDtype
    ):
        cells = cells.map(str, na_action="ignore")
    try:
        return pa.array(cells)
    except (pa.ArrowException, OverflowError):
        # Arrow has no type for names among numbers, as in ["cat", -1], nor for 2-D arrays.
        values = cells.astype(object).where(cells.notna(), None)
        if all(getattr(cell, "ndim", 0) > 1 for cell in values):
            return pa.array([cell.tolist() for cell in values])
        return pa.array([None if cell is None else str(cell) for cell in values], TEXT)

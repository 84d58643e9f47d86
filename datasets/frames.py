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
    table = with_vectors(typed_table(name, columns, limits, Hints(id=index)), limits)
    limits.check(*table.cells.shape)
    return table


def frame_columns(frame: pd.DataFrame) -> tuple[list[tuple[str, Column]], str | None]:
    """Return the named columns, and the name of the first if that is the index."""
    columns = [(str(title), _column(cells)) for title, cells in frame.items()]
    if frame.index.name is None and frame.index.equals(pd.RangeIndex(len(frame))):
        return columns, None
    [title] = unique_names([str(frame.index.name or "index")], map(str, frame.columns))
    return [(title, _column(frame.index.to_flat_index().to_series())), *columns], title


def _column(cells: pd.Series) -> Column:
    if isinstance(cells.dtype, pd.SparseDtype):
        cells = cells.sparse.to_dense()
    try:
        return pa.array(cells)
    except (pa.ArrowException, OverflowError):
        # Arrow has no type for names among numbers, as in ["cat", -1], nor for 2-D arrays.
        values = cells.astype(object).where(cells.notna(), None)
        if all(getattr(cell, "ndim", 0) > 1 for cell in values):
            return pa.array([cell.tolist() for cell in values])
        return pa.array([None if cell is None else str(cell) for cell in values], TEXT)

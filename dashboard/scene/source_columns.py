"""The numbers in the table that a scene came from, whether or not they are features."""

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ...datasets.cells import TEXT, Numbers, as_numbers
from .model import NONE, Scene, SceneError, Source


def numbers_of(scene: Scene, column: str) -> NDArray[np.float64]:
    """Return each point's number in a column of the source table, or NaN where it has none."""
    if scene.source is None or scene.rows is None or column not in scene.source.table:
        raise SceneError(f"The points have no column “{column}”.")
    values = (
        read_numbers(scene.source.table[column], scene.source.decimal)
        .values[scene.rows]
        .astype(np.float64)
    )
    values[(scene.rows == NONE) | np.isinf(values)] = np.nan
    return values


def numeric_columns(source: Source) -> list[str]:
    """Return the table's columns that hold some numbers, and otherwise only missing values."""
    features = set(source.features)

    def numeric(name: str) -> bool:
        read = read_numbers(source.table[name], source.decimal)
        return not (read.bad.any() or read.missing.all())

    return [name for name in source.table.columns if name in features or numeric(name)]


def read_numbers(cells: pd.Series, decimal: str) -> Numbers:
    """Read cells of a source table, whose features have this decimal mark."""
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "biuf":
        return Numbers(cells.to_numpy(), cells.isna().to_numpy())
    text = pa.table({"cells": pa.array(cells.astype("string"))})[0].cast(TEXT)
    # The mark is that of the features, which may all be whole numbers.
    marks = [decimal, *{".", ","} - {decimal}]
    read = as_numbers(text, marks[0])
    other = as_numbers(text, marks[1]) if read.bad.any() else read
    return read if other.bad.any() else other

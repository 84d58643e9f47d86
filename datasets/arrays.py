"""NumPy's .npz files."""

import io

import numpy as np

from .table import Limits, Options, Table, TableError, listed, quoted
from .typed import typed_table


def read_npz(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read the arrays that are as long as the largest one. Nothing is unpickled."""
    with np.load(io.BytesIO(content), allow_pickle=False) as file:
        if {"indptr", "indices"} <= set(file.files):
            raise TableError("The file holds a sparse matrix. Save it dense, with numpy.savez.")
        arrays = {title: _load(file, title) for title in file.files}
    largest = max(arrays.values(), key=np.size, default=np.empty(()))
    if largest.ndim == 0:
        raise TableError("The file holds no array.")
    others = [title for title, array in arrays.items() if array.shape[:1] != largest.shape[:1]]
    notes = [f"Not read, for want of {len(largest):,} rows: {listed(others)}."] if others else []
    columns = [(title, array) for title, array in arrays.items() if title not in others]
    return typed_table(name, columns, limits, notes=notes, decimal=options.decimal)


def _load(file: np.lib.npyio.NpzFile, title: str) -> np.ndarray:
    try:
        return np.asarray(file[title])
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise TableError(
            f"The array {quoted(title)} holds Python objects, which are unsafe to load. "
            "Save it as numbers, or as text with astype(str)."
        ) from error

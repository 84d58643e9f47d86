"""Class names and labels from a table's columns."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from .cells import UNLABELLED, as_text
from .table import Table, TableError, quoted

_TICKS = {"1": 1, "+1": 1, "true": 1, "yes": 1, "y": 1, "x": 1, "0": 0, "false": 0, "no": 0, "n": 0}


@dataclass(frozen=True, eq=False)
class Labels:
    """Class names, and each row's classes.

    ``values`` has shape (n,) and holds an index into ``names``, or −1. In multi-label data it has
    shape (n, c) and holds 1 (has the class), −1 (has not) or 0 (not known).
    """

    names: tuple[str, ...]
    values: NDArray[np.integer]
    notes: tuple[str, ...] = ()


def class_key(name: str) -> str:
    """Return what two spellings of one class share. pandas writes 3 as 3.0 beside a blank."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", unicodedata.normalize("NFC", name))


def read_classes(table: Table, column: str, limit: int) -> Labels:
    """Read a column with one class in each row. Classes are in natural order: 2 before 10."""
    spellings, codes = _distinct(table, column)
    names = _names(spellings, column, limit)
    index = {class_key(name): position for position, name in enumerate(names)}
    values = np.array([index.get(class_key(text), -1) for text in spellings])[codes]
    notes = tuple(
        f"In {quoted(column)}, {quoted(text)} means unlabelled, and is not a class "
        f"({np.count_nonzero(codes == code):,} of {len(codes):,} rows)."
        for code, text in enumerate(spellings)
        if text and text in UNLABELLED and text.lower() != "nan"
    )
    return Labels(names, values, notes)


def read_lists(table: Table, column: str, split: str, limit: int) -> Labels:
    """Read a column that lists all of a row's classes; the row does not have the others."""
    spellings, codes = _distinct(table, column)
    lists = [{part.strip() for part in text.split(split)} - UNLABELLED for text in spellings]
    names = _names(sorted(set().union(*lists)), column, limit)
    marks = np.zeros((len(lists), len(names)), dtype=np.int8)
    for row, listed in zip(marks, lists, strict=True):
        if keys := set(map(class_key, listed)):
            row[:] = [1 if class_key(name) in keys else -1 for name in names]
    note = f"{quoted(column)} lists several classes in a row, separated by {quoted(split)}."
    return Labels(names, marks[codes], (note,))


def read_ticks(table: Table, columns: Sequence[str]) -> Labels:
    """Read one column for each class: 1 has it, a blank is not known, and 0 or −1 has not.

    Where −1 occurs, 0 is not known, as in the library. Where nothing is blank, a row of zeros is
    unlabelled.
    """
    ticks = np.column_stack([_ticks(table, column) for column in columns])
    marks, notes = np.nan_to_num(ticks).astype(np.int8), []
    if (ticks == -1).any():
        notes.append("In the label columns, -1 means that a row lacks the class, and 0 not known.")
    else:
        marks[ticks == 0] = -1
        if not np.isnan(ticks).any() and (bare := ~ticks.any(axis=1)).any():
            marks[bare] = 0
            notes.append(f"Rows with 0 in every label column are unlabelled ({bare.sum():,}).")
    return Labels(tuple(columns), marks, tuple(notes))


def _ticks(table: Table, column: str) -> NDArray[np.float64]:
    spellings, codes = _distinct(table, column)
    meanings = {text.lower(): np.nan for text in UNLABELLED} | _TICKS | {"-1": -1, "−1": -1}
    keys = [class_key(text).lower() for text in spellings]
    for code, key in enumerate(keys):
        if key not in meanings:
            raise TableError(
                f"Row {table.rows[np.argmax(codes == code)]}, column {quoted(column)}: "
                f"{quoted(spellings[code])} is not 1, 0, -1 or blank. With several label columns, "
                "each says whether a row has one class."
            )
    return np.array([meanings[key] for key in keys], dtype=float)[codes]


def _distinct(table: Table, column: str) -> tuple[list[str], NDArray[np.int32]]:
    """Return a column's distinct texts, and each row's index among them."""
    encoded = pc.dictionary_encode(as_text(table.cells[column]).combine_chunks())
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()


def _names(spellings: Sequence[str], column: str, limit: int) -> tuple[str, ...]:
    names = {class_key(text): text for text in reversed(spellings) if text not in UNLABELLED}
    if len(names) > limit:
        raise TableError(
            f"The column {quoted(column)} has {len(names):,} different values, and the limit is "
            f"{limit} classes. Choose another column, or merge some classes."
        )
    return tuple(unicodedata.normalize("NFC", names[key]) for key in sorted(names, key=_natural))


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name

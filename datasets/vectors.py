"""Vectors that were written into text cells, as pandas writes a column of lists or arrays."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import TEXT, as_numbers, as_text, holds
from .header import is_number
from .table import Limits, Table, quoted
from .typed import DamagedVector, members, spread, stacked

_WRAPPER = r"(np\.\w+|array|tensor)\(|,?\s*dtype=[\w.]+"


def is_vector(text: str) -> bool:
    """Return whether a cell is two or more numbers in brackets. "(0, 5]" is a bin."""
    if text[-1:] not in ")]}":
        return False
    bare = re.sub(_WRAPPER, "", text).strip()
    wrapped = bare[:1] + bare.rstrip(")")[-1:] in ("[]", "{}") or bare[:1] + bare[-1:] == "()"
    items = re.findall(r"[^\s,;()\[\]{}]+", bare) if wrapped else []
    return len(items) > 1 and all(is_number(item) or item in ("nan", "...") for item in items[:50])


def with_vectors(table: Table, limits: Limits) -> Table:
    """Add a column for each number in cells such as "[0.1, 0.2]". The results keep the text."""
    cells: dict[str, pa.Array] = {}
    vectors, damaged = dict(table.hints.vectors), dict(table.hints.damaged)
    own = dict(zip(table.names, table.cells.columns, strict=True))
    for title, column in own.items():
        try:
            if _holds_vectors(column):
                column = stacked(title, _lists(table, title), limits, table.rows)
        except DamagedVector as fault:
            damaged[title] = str(fault)
        if isinstance(column, np.ndarray):
            parts = spread(title, column, limits)
            vectors[title] = members(title, len(parts), [*own, *cells])
            cells |= zip(vectors[title], parts, strict=True)
    attached = (*table.hints.attached, *cells)
    hints = replace(table.hints, vectors=vectors, damaged=damaged, attached=attached)
    return replace(table, cells=pa.table(own | cells), hints=hints)


def _holds_vectors(column: pa.ChunkedArray) -> bool:
    top = column.slice(0, 20).to_pylist() if column.type == TEXT else []
    return any(text and is_vector(text) for text in top)


def _lists(table: Table, title: str) -> pa.Array:
    text = as_text(table.cells[title]).combine_chunks()
    bare = (
        pc.replace_substring_regex(text, _WRAPPER, "") if holds(table.cells[title], "(") else text
    )
    for mark in ",;[](){}":
        bare = pc.replace_substring(bare, mark, " ")
    bare = pc.ascii_trim_whitespace(bare)
    absent = as_numbers(pa.chunked_array([pc.utf8_slice_codeunits(bare, 0, 9)]), ".").missing
    lists = pc.ascii_split_whitespace(pc.if_else(absent, None, bare))
    read = as_numbers(pa.chunked_array([lists.values]), ".")
    if read.bad.any():
        place = int(read.bad.argmax())
        row, item = pc.list_parent_indices(lists)[place].as_py(), lists.values[place].as_py()
        fault = f"holds {quoted(item)}, which is not a number"
        if item == "...":
            fault = 'was cut short by "..." when it was saved. Save it as a list, or as Parquet'
        raise DamagedVector(f"Row {table.rows[row]}, column {quoted(title)}: the vector {fault}.")
    return pa.ListArray.from_arrays(lists.offsets, pa.array(read.values))

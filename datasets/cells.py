"""The meaning of cells: numbers with either decimal mark, text, and missing values."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .table import Table

TEXT = pa.large_string()
#: So many cells show what would be slow to find out from all.
_TOP = 256

#: Ways to write that there is no value, in lower case.
MISSING = frozenset(
    {"", "?", "??", "-", "--", "---", "–", "—", "−", ".", "..", r"\n", "missing", "unknown"}
    | {"na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "none", "n.d."}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)

#: The start of text that a spreadsheet would run as a formula.
FORMULA = r"\s*[-+=@].|[\t\r]"

_GROUPING = {".": "[, '’\u00a0\u202f]", ",": "[. '’\u00a0\u202f]"}
_MONEY, _SPACE = "[$€£¥]", "[ \u00a0\u202f]?"
_NUMBER = {
    mark: rf"^({_MONEY}{_SPACE})?[-+−–]?{_MONEY}?"
    rf"(([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)([{mark}][0-9]*)?|[{mark}][0-9]+)"
    rf"([eE][-+−]?[0-9]+)?({_SPACE}(%|{_MONEY}))?$"
    for mark, group in _GROUPING.items()
}
#: A regular expression for a number with either decimal mark.
ANY_NUMBER = "|".join(_NUMBER.values())


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column as numbers. A value that is not finite is either ``missing`` or ``bad``."""

    values: NDArray[Any]
    missing: NDArray[np.bool_]
    #: Whether every number is written as programs write it, with no grouping or symbol.
    plain: bool = True

    @cached_property
    def bad(self) -> NDArray[np.bool_]:
        return np.asarray(~(np.isfinite(self.values) | self.missing))


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return the cells as text without surrounding space; a missing value is empty."""
    return pc.utf8_trim_whitespace(column.cast(TEXT).fill_null(""))


def unguarded(text: str) -> str:
    """Remove the apostrophe with which an export keeps a spreadsheet from running ``text``."""
    return re.sub(f"(?s)^'(?={FORMULA})", "", text)


def distinct(column: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """Return a column's different texts, and each row's index among them."""
    encoded = pc.dictionary_encode(as_text(column).combine_chunks())
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()


def holds(column: pa.ChunkedArray, characters: str) -> bool:
    """Return whether any cell has one of these ASCII characters."""
    if column.type != TEXT:
        return False
    # The raw text is many times faster to search, but that of a slice includes other cells.
    texts = (bytes(chunk.buffers()[2] or b"") for chunk in column.chunks)
    possible = any(code in text for text in texts for code in characters.encode())
    return possible and bool(pc.any(pc.match_substring_regex(column, f"[{characters}]")).as_py())


def readings(table: Table, name: str) -> dict[str, Numbers]:
    """Return a column as numbers, by each decimal mark that it may be written with."""
    if (key := ("readings", name)) not in table.memo:
        table.memo[key] = _readings(table, name)
    return table.memo[key]


def _readings(table: Table, name: str) -> dict[str, Numbers]:
    column = table.cells[name]
    if table.decimal or column.type != TEXT:
        return {table.decimal or ".": numbers(table, name, table.decimal or ".")}
    top = column.slice(0, _TOP)
    commas = "," in "".join(filter(None, top[:16].to_pylist())) and as_numbers(top, ".").bad.any()
    if commas and not (comma := numbers(table, name, ",")).bad.any():
        return {",": comma}
    point = numbers(table, name, ".")
    if point.plain or not holds(column, ","):
        return {".": point}
    return {".": point, ",": numbers(table, name, ",")}


def numbers(table: Table, name: str, decimal: str) -> Numbers:
    """Return `as_numbers` of a column, parsing it only once."""
    if (key := ("numbers", name, decimal)) not in table.memo:
        table.memo[key] = as_numbers(table.cells[name], decimal)
    return table.memo[key]


def as_numbers(column: pa.ChunkedArray, decimal: str) -> Numbers:
    """Read cells as numbers. Thousands may be grouped, and 5% is 0.05."""
    values = column.to_numpy() if column.type != TEXT else _cast(column, decimal)
    if values is not None:
        return Numbers(values, np.isnan(values))
    text = as_text(column)
    missing = pc.is_in(pc.ascii_lower(text), pa.array(MISSING, TEXT))
    text = pc.if_else(missing, None, text)
    if (values := _cast(text, decimal)) is not None:
        return Numbers(values, np.isnan(values))
    text = pc.if_else(pc.match_substring_regex(text, _NUMBER[decimal]), text, None)
    percent = pc.ends_with(text, "%").fill_null(False).to_numpy()
    text = pc.replace_substring_regex(text, f"{_GROUPING[decimal]}|{_MONEY}|%", "")
    text = pc.replace_substring(pc.replace_substring_regex(text, "[−–]", "-"), ",", ".")
    values = text.cast(pa.float64()).to_numpy() / np.where(percent, 100, 1)
    return Numbers(values, missing.to_numpy(), plain=False)


def _cast(text: pa.ChunkedArray, decimal: str) -> NDArray[np.float64] | None:
    """Return the numbers, if all are plain. Arrow is slow to fail, so the top goes first."""
    if decimal == "," and holds(text, "."):
        return None
    with suppress(pa.ArrowInvalid):
        for part in (text.slice(0, _TOP), text):
            pointed = part if decimal == "." else pc.replace_substring(part, ",", ".")
            values = pointed.cast(pa.float64()).to_numpy()
        return values
    return None

"""What separates the cells of a text file: a character, or the spaces that align its columns."""

import csv
import re
from collections import Counter
from itertools import takewhile

from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect

from .header import TOP_ROWS, numbers_in
from .table import TableError

_SNIFFED_LINES, _SNIFFED_CHARACTERS = 12, 300
_WRAPPED = re.compile(r'"[^"]*"|\[[^\[\]\t"]*\]|[({][^(){}\t"\n]*[)}]')
_CELL = re.compile(rb'"[^"]*"|\S+')


def sniff(lines: list[str]) -> str:
    """Return the character that gives the most consistent rows, or else a space."""
    lines = [line for line in lines if line.strip()]
    if not lines:
        raise TableError("The file is empty.")
    comments = len(list(takewhile(lambda line: line.startswith("# "), lines[:-1])))
    text = _WRAPPED.sub(
        "text", "".join(lines[comments:][: 2 * TOP_ROWS]).replace("\0", "")
    ).replace('"', "")
    filled = re.split(r"[\r\n]+", text.strip("\r\n"))[:TOP_ROWS]
    filled = [line[:_SNIFFED_CHARACTERS] for line in filled[-_SNIFFED_LINES:]]
    # A title may hold a comma, whatever separates the cells below it.
    marks = [mark for mark in "\t;,|" if mark in "".join(filled[len(filled) // 2 :])]
    if len(marks) < 2:
        return next(iter(marks), " ")
    dialects = [SimpleDialect(mark, '"', "") for mark in marks]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores("\n".join(filled), dialects)
    return str(max(dialects, key=lambda item: scores[item].Q or 0).delimiter)


def single_spaced(text: bytes, lines: list[str]) -> bytes:
    """Return text that is separated by spaces with one space between cells.

    ``lines`` are its first lines. If they make even rows as they stand, two spaces are a blank.
    """
    data = [line for line in lines if line.strip() and not line.startswith("#")]
    rows = list(csv.reader(data, delimiter=" "))
    rows = rows[next((index for index, row in enumerate(rows) if numbers_in(row)), 0) :]
    blanks = Counter(index for row in rows for index, cell in enumerate(row) if not cell)
    if not blanks or (len(set(map(len, rows))) == 1 and len(blanks) == 1):
        return text
    raw = text.splitlines()
    cells = [_CELL.findall(line) if b'"' in line else line.split() for line in raw]
    _check_gaps(raw, list(map(len, cells)))
    return b"\n".join(map(b" ".join, cells))


def without_comments(top: list[list[str]]) -> list[list[str]]:
    """Make titles of the comments above space-separated rows; the last may be NumPy's header."""
    count = len(list(takewhile(lambda row: row and row[0].startswith("#"), top[:-1])))
    comments = [[" ".join(row)] for row in top[:count]]
    if count and numbers_in(top[count]):
        header = " ".join(top[count - 1]).lstrip("#").split()
        if len(header) == max(map(len, top[count:])):
            comments[-1] = header
    return comments + top[count:]


def _check_gaps(lines: list[bytes], counts: list[int]) -> None:
    """A blank in an aligned row would move the cells after it into the wrong columns."""
    texts = (line.decode(errors="ignore").split() for line in lines[:TOP_ROWS])
    first = next((index for index, row in enumerate(texts) if _is_data(row)), 0)
    start = first - (first > 0 and not lines[first - 1].startswith(b"#"))
    width = max(counts[start:])

    def last_cell(line: bytes) -> tuple[int, int]:
        return list(_CELL.finditer(line))[-1].span()

    pairs = list(zip(lines, counts, strict=True))
    full = map(last_cell, [line for line, count in pairs[start:] if count == width][:TOP_ROWS])
    edges = [set(side) for side in zip(*full, strict=True)]
    for number, (line, count) in enumerate(pairs, start=1):
        short = 1 < count < width and number > first and not line.startswith(b"#")
        if short and any({at} == edge for at, edge in zip(last_cell(line), edges, strict=True)):
            raise TableError(
                f"Row {number} has a blank between columns that are aligned with spaces. "
                "Write NA there, or save the table as CSV."
            )


def _is_data(row: list[str]) -> bool:
    return len(numbers_in(row)) > 1 and not row[0].startswith("#")

"""CSV, TSV and pasted text: charset-normalizer decodes, CleverCSV sniffs and Arrow parses."""

import codecs
import csv
import io
from dataclasses import replace
from itertools import islice

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect
from numpy.typing import NDArray

from .cells import TEXT, holds
from .grid import TOP_ROWS, find_start, numbers_in, to_table
from .table import Limits, Options, Table, TableError, quoted

# What Excel writes in the West. Among mostly digits, a free choice of code page is a lottery.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_TOP_BYTES = 2_000_000
_SNIFFED_CHARACTERS = 20_000


def read_delimited(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read text whose cells are separated by commas, semicolons, tabs, bars or single spaces."""
    text, encoding = _as_utf8(content, options.encoding)
    opening = io.StringIO(text[:_TOP_BYTES].decode(errors="ignore"), newline="")
    lines = list(islice(opening, 10 * TOP_ROWS))
    separator = options.separator or _sniff(lines)
    top, ends = _top_rows(lines, separator, TOP_ROWS + (options.header_row or 0))
    start, has_header = find_start(top, options.header_row)
    width = len(top[start]) if has_header else max(map(len, top[start:]))
    limits.check(columns=width)
    skipped = len("".join(lines[: ends[start - 1] if start else 0]).encode())
    grid, rows = _parse(pa.py_buffer(text).slice(skipped), separator, width, start, limits)
    _check_quotes(grid, rows, separator)
    table = to_table(name, grid, rows, top[:start], has_header, options)
    if options.encoding is None and encoding == "cp1252":
        note = "The text is not Unicode, and is read as Western European (--encoding)."
        return replace(table, notes=(note, *table.notes))
    return table


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the text as Arrow wants it, and the encoding that it came in."""
    candidates = [encoding] if encoding else _ENCODINGS
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=candidates, threshold=np.inf, preemptive_behaviour=False
    )
    if not matches:
        raise TableError(
            f"The file is not text in the encoding {' or '.join(candidates)}. "
            'Save it as "CSV UTF-8", or name its encoding (--encoding).'
        )
    match = min(matches, key=lambda item: item.encoding == "cp1252")
    text = content if match.encoding == "utf_8" else str(match).encode()
    return text.removeprefix(codecs.BOM_UTF8), match.encoding


def _sniff(lines: list[str]) -> str:
    filled = [line.rstrip("\r\n").replace("\0", "") for line in lines if line.strip()][:TOP_ROWS]
    if not filled:
        raise TableError("The file is empty.")
    sample = "\n".join(line[: _SNIFFED_CHARACTERS // len(filled)] for line in filled)
    dialects = [SimpleDialect(mark, '"', "") for mark in "\t;,|" if mark in sample]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    best = max(dialects, key=lambda item: scores[item].Q or 0, default=None)
    return " " if best is None else str(best.delimiter)


def _top_rows(lines: list[str], separator: str, count: int) -> tuple[list[list[str]], list[int]]:
    """Return the first rows, and for each the number of lines up to its end."""
    reader = csv.reader(lines, delimiter=separator)
    try:
        rows, ends = zip(*((row, reader.line_num) for row in islice(reader, count)), strict=True)
    except csv.Error as error:
        raise TableError(f"Line {reader.line_num} cannot be read: {error}.") from error
    return list(rows), list(ends)


def _parse(
    body: pa.Buffer, separator: str, width: int, above: int, limits: Limits
) -> tuple[pa.Table, NDArray[np.int64]]:
    """Return every row as text, short ones filled with blanks, and the rows' numbers."""
    names = [str(index) for index in range(width)]
    uneven: dict[int, str] = {}

    def set_aside(row: pa.csv.InvalidRow) -> str:
        uneven[above + row.number] = row.text
        return "skip"

    batches, count = [], 0
    for batch in pa.csv.open_csv(
        pa.BufferReader(body),
        pa.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 23),
        pa.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pa.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
    ):
        batches.append(batch)
        count += len(batch)
        limits.check(count + len(uneven) - TOP_ROWS, width)
    schema = pa.schema(dict.fromkeys(names, TEXT))
    grid = pa.Table.from_batches(batches, schema)
    rows = above + 1 + np.arange(count + len(uneven))
    if uneven:
        evened = [_evened(text, number, separator, width) for number, text in uneven.items()]
        grid = pa.concat_tables([grid, pa.table(list(zip(*evened, strict=True)), schema=schema)])
        grid = grid.take(np.argsort(np.isin(rows, list(uneven)), kind="stable").argsort())
    return grid, rows


def _evened(text: str, number: int, separator: str, width: int) -> list[str]:
    cells = _top_rows([text], separator, 1)[0][0]
    if any(cell.strip() for cell in cells[width:]):
        raise TableError(
            f"Row {number} has {len(cells)} cells, but the table has {width} columns. "
            f"Put quotes around any cell that contains {quoted(separator)}, or say which row is "
            "the header (--header-row)."
        )
    return cells[:width] + [""] * (width - len(cells))


def _check_quotes(grid: pa.Table, rows: NDArray[np.int64], separator: str) -> None:
    """A quote that is never closed makes one cell of all the rows after it."""
    for column in (column for column in grid.columns if holds(column, "\r\n")):
        broken = pc.match_substring_regex(column, r"[\r\n]")
        for row, text in zip(rows[np.asarray(broken)], column.filter(broken), strict=True):
            lines = (line.split(separator) for line in text.as_py().splitlines()[1:])
            if any(len(cells) >= grid.num_columns and numbers_in(cells)[1:] for cells in lines):
                raise TableError(f"Row {row} opens a quote that it does not close.")

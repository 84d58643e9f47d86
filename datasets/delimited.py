"""CSV, TSV and pasted text: charset-normalizer decodes, and Arrow parses."""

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
from numpy.typing import NDArray

from .cells import TEXT, holds
from .grid import to_table
from .header import TOP_ROWS, find_start, is_number, numbers_in
from .separator import single_spaced, sniff, without_comments
from .table import Limits, Options, Table, TableError, quoted
from .vectors import is_vector

# What Excel writes in the West. Among mostly digits, a free choice of code page is a lottery.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_TOP_BYTES = 2_000_000


def read_delimited(content: bytes, name: str, options: Options, limits: Limits) -> Table:
    """Read text whose cells are separated by commas, semicolons, tabs, bars or spaces."""
    text, encoding = as_utf8(content, options.encoding)
    lines = _top_lines(text)
    separator = options.separator or sniff(lines)
    if separator == " ":
        text = single_spaced(text, lines)
        lines = _top_lines(text)
    top, ends = _top_rows(lines, separator, TOP_ROWS + (options.header_row or 0))
    top = without_comments(top) if separator == " " else top
    start, has_header = find_start(top, options.header_row)
    first = start + has_header
    header = _with_row_names(top[start], top[first:]) if has_header else None
    width = max(map(len, top[start:]) if header is None else [len(header), 1])
    limits.check(columns=width)
    skipped = len("".join(lines[: ends[first - 1] if first else 0]).encode())
    if skipped >= len(text):
        raise TableError("The table has no rows of data.")
    grid, rows = _parse(pa.py_buffer(text).slice(skipped), separator, width, first, limits)
    _check_quotes(grid, rows, separator)
    table = to_table(name, top[:start], header, grid, rows, options)
    if options.encoding is None and encoding == "cp1252":
        note = "The text is not Unicode, and is read as Western European (--encoding)."
        return replace(table, notes=(note, *table.notes))
    return table


def as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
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


def _top_lines(text: bytes) -> list[str]:
    opening = io.StringIO(text[:_TOP_BYTES].decode(errors="ignore"), newline="")
    return list(islice(opening, 10 * TOP_ROWS))


def _with_row_names(header: list[str], below: list[list[str]]) -> list[str]:
    """R writes a name before each row, and no heading above those names."""
    rows = [row for row in below[:-1] or below if row]
    longer = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    named = len({row[0] for row in rows}) == len(rows)
    measured = any(is_number(row[0]) and not row[0].isdigit() for row in rows)
    return ["", *header] if longer and named and not measured else header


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
    """A stray quote makes one cell of everything up to the next, and so swallows rows."""
    for column in (column for column in grid.columns if holds(column, "\r\n")):
        broken = pc.match_substring_regex(column, r"[\r\n]")
        for row, text in zip(
            rows[np.asarray(broken)], column.filter(broken).to_pylist(), strict=True
        ):
            cells = [cell for line in text.splitlines() for cell in line.split(separator)]
            # Text may hold commas and line breaks, but hardly a whole row's numbers or tabs.
            tabs = separator == "\t" and text.count("\t") >= grid.num_columns - 1 > 3
            swallowed = len(cells) >= grid.num_columns and (tabs or numbers_in(cells)[1:])
            if swallowed and not is_vector(text):
                raise TableError(
                    f"Row {row} opens a quote that it does not close, which would join it to the "
                    "rows below. Remove that quote, or put the cell in quotes and double it."
                )

"""A user's table as it was read, with the options and limits of reading it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class TableError(ValueError):
    """A table cannot be read or used. The message is one line, written for the user.

    Here and in notes, a flag of the command stands in brackets, as in "(--sheet)".
    """


@dataclass(frozen=True)
class Limits:
    """The largest table to accept."""

    rows: int = 2_000_000
    columns: int = 10_000
    cells: int = 200_000_000
    #: Of the file, and of its unpacked content.
    size: int = 4 * 10**9
    #: Known and unknown.
    classes: int = 1_000
    #: What to do about a larger table.
    remedy: str = "Use a part of it, or the volumelab.solver library."

    def check(self, rows: int = 0, columns: int = 0, size: int = 0) -> None:
        """Raise a `TableError` that names the first limit to be exceeded."""
        for unit, found, limit in [
            ("rows", rows, self.rows),
            ("columns", columns, self.columns),
            ("cells", rows * columns, self.cells),
            ("bytes", size, self.size),
        ]:
            if found > limit:
                raise TableError(f"The table is over the limit of {limit:,} {unit}. {self.remedy}")


@dataclass(frozen=True)
class Options:
    """What the user has said about a file's form. ``None`` leaves it to the reader."""

    #: Counting from 1, as a spreadsheet does; 0 if no row names the columns.
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    #: Of an AnnData file: "X", or a key of ``obsm`` or ``layers``.
    representation: str | None = None

    def __post_init__(self) -> None:
        mark = self.separator
        if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n'):
            raise TableError(
                f"{quoted(mark)} cannot separate cells: give one character (--separator)."
            )
        if self.decimal not in (None, ".", ","):
            raise TableError("The decimal mark is a point or a comma (--decimal).")


@dataclass(frozen=True)
class Hints:
    """What a file's own structure says about its columns."""

    #: The columns that hold an index, or the names of the rows.
    index: tuple[str, ...] = ()
    label: str | None = None
    features: tuple[str, ...] = ()
    #: Columns that the file declares to be categories, even if they are written as numbers.
    categories: frozenset[str] = frozenset()
    #: The columns that each list, tensor or matrix was spread into.
    vectors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: What is wrong with each column that was meant as a vector, and is kept as text instead.
    damaged: Mapping[str, str] = field(default_factory=dict)
    #: Columns that the results leave out.
    attached: tuple[str, ...] = ()
    #: Height and width, if a vector is an image.
    image_shape: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Every row of a file that is not empty, in order.

    Attributes
    ----------
    cells : pyarrow.Table
        Uniquely named columns of text as it was written, or of numbers from a binary file.
    rows : ndarray of shape (n,)
        Each row's number in the file, for messages.
    notes : tuple of str
        What the reader assumed or left out, for the user to check.
    decimal : str, optional
        The decimal mark, if the user gave it.
    """

    name: str
    cells: pa.Table
    rows: NDArray[np.int64]
    notes: tuple[str, ...] = ()
    decimal: str | None = None
    hints: Hints = field(default_factory=Hints)
    #: What has been worked out about the cells, so that each column is parsed once.
    memo: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def names(self) -> list[str]:
        return self.cells.column_names

    def select(self, names: Iterable[str], taken: Collection[str | None] = ()) -> tuple[str, ...]:
        """Return the columns that these names, vectors or patterns such as ``PC*`` mean.

        A pattern passes over the columns that are ``taken``.
        """
        found: list[str] = []
        for name in names:
            if name in self.hints.vectors:
                found += self.hints.vectors[name]
            elif "*" in name and name not in self.names:
                matches = [item for item in self.names if fnmatchcase(item, name)]
                found += [item for item in matches or [self.find(name)] if item not in taken]
            else:
                found.append(self.find(name))
        return tuple(dict.fromkeys(found))

    def find(self, name: str) -> str:
        """Return the column that ``name`` means, whatever its letter case."""
        if self.cells.schema.get_field_index(name) >= 0:
            return name
        matches = [item for item in self.names if item.casefold() == name.strip().casefold()]
        if len(matches) == 1:
            return matches[0]
        close = get_close_matches(name, self.names, n=1)
        hint = f"Did you mean {quoted(close[0])}?" if close else f"It has {listed(self.names)}."
        raise TableError(f"The table has no column {quoted(name)}. {hint}")


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return the names, with ``_2``, ``_3``, … after those that are already taken."""
    used, result = set(taken), []
    for name in names:
        candidates = (name if copy == 1 else f"{name}_{copy}" for copy in count(1))
        result.append(next(item for item in candidates if item not in used))
        used.add(result[-1])
    return result


def quoted(text: object) -> str:
    """Quote a user's text for a message: short, on one line, without control characters."""
    shown = "".join(item if item.isprintable() else repr(item)[1:-1] for item in str(text)[:41])
    return f'"{shown}"' if len(shown) <= 40 else f'"{shown[:39]}…"'


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "2,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """List names in a message, leaving out the middle of a long list."""
    if len(names) <= 8:
        return ", ".join(map(quoted, names))
    return f"{listed(names[:4])}, … {listed(names[-2:])} ({len(names):,} in all)"

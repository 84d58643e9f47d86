"""Class names and labels from a table's columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .cells import distinct
from .markers import Markers, class_key, class_name
from .table import Table, TableError, listed, quoted

_TICKS = {
    **dict.fromkeys(["1", "true", "yes", "y", "x"], 1),
    **dict.fromkeys(["0", "false", "no", "n"], 0),
    "-1": -1,
}
_USUAL = Markers()


@dataclass(frozen=True, eq=False)
class Labels:
    """Class names, and each row's classes.

    ``values`` has shape (n,) and holds an index into ``names``, or −1. In multi-label data it has
    shape (n, c) and holds 1 (has the class), −1 (has not) or 0 (not known).
    """

    names: tuple[str, ...]
    values: NDArray[np.integer]
    notes: tuple[str, ...] = ()

    def take(self, rows: NDArray[np.intp]) -> "Labels":
        """Return the labels of these rows. A class that none of them has is left out."""
        values = self.values[rows]
        if values.ndim == 2:
            return replace(self, values=values)
        kept = np.bincount(values + 1, minlength=len(self.names) + 1)[1:] > 0
        if kept.all():
            return replace(self, values=values)
        names, lost = (np.array(self.names, object)[which].tolist() for which in (kept, ~kept))
        note = f"Only rows with missing values are labelled {listed(lost)}, so that is no class."
        return Labels(tuple(names), np.append(kept.cumsum() - 1, -1)[values], (*self.notes, note))


def read_classes(table: Table, column: str, limit: int, markers: Markers = _USUAL) -> Labels:
    """Read a column with one class in each row. Classes are in natural order: 2 before 10."""
    texts, codes = distinct(table.cells[column])
    # Spellings are compared one by one, which is slow for a column of ids.
    _check_count(len(texts) if len(texts) > 10 * limit else 0, column, limit)
    counts = dict(zip(texts, np.bincount(codes).tolist(), strict=True))
    hidden = {text: count for text, count in counts.items() if markers.hides(text)}
    names, notes = _names({t: n for t, n in counts.items() if t not in hidden}, column, limit)
    index = {class_key(name): position for position, name in enumerate(names)}
    values = np.array([-1 if text in hidden else index[class_key(text)] for text in texts])
    notes += [
        f"In {quoted(column)}, {quoted(text)} means unlabelled ({count:,} of {len(codes):,} rows), "
        "unless you say that it is a class (--keep-class)."
        for text, count in sorted(hidden.items())
        if text.lower() not in ("", "nan")
    ]
    return Labels(names, values[codes], tuple(notes))


def read_lists(
    table: Table, column: str, split: str, limit: int, markers: Markers = _USUAL
) -> Labels:
    """Read a column that lists all of a row's classes; the row does not have the others."""
    texts, codes = distinct(table.cells[column])
    lists = [[part.strip() for part in text.split(split)] for text in texts]
    counts = Counter(part for parts in lists for part in parts)
    counts = Counter({part: count for part, count in counts.items() if not markers.hides(part)})
    names, notes = _names(counts, column, limit)
    index = {class_key(name): position for position, name in enumerate(names)}
    places = {part: index[class_key(part)] for part in counts}
    marks = np.zeros((len(lists), len(names)), dtype=np.int8)
    for row, parts in zip(marks, lists, strict=True):
        if present := [places[part] for part in parts if part in places]:
            row[:] = -1
            row[present] = 1
    note = f"{quoted(column)} lists several classes in a row, separated by {quoted(split)}."
    return Labels(names, marks[codes], (note, *notes))


def read_ticks(table: Table, columns: Sequence[str], markers: Markers = _USUAL) -> Labels:
    """Read one column for each class: 1 has it, a blank is not known, and 0 or −1 has not.

    Where −1 occurs, 0 is not known, as in the library. Where nothing is blank, a row of zeros is
    unlabelled.
    """
    ticks = np.column_stack([_ticks(table, column, markers) for column in columns])
    marks, notes = np.nan_to_num(ticks).astype(np.int8), []
    if (ticks == -1).any():
        notes.append("In the label columns, -1 means that a row lacks the class, and 0 not known.")
    else:
        marks[ticks == 0] = -1
        if not np.isnan(ticks).any() and (bare := ~ticks.any(axis=1)).any():
            marks[bare] = 0
            notes.append(f"Rows with 0 in every label column are unlabelled ({bare.sum():,}).")
    return Labels(tuple(columns), marks, tuple(notes))


def _ticks(table: Table, column: str, markers: Markers) -> NDArray[np.float32]:
    texts, codes = distinct(table.cells[column])
    meanings = []
    for code, text in enumerate(texts):
        meanings.append(_TICKS.get(class_key(text).lower(), np.nan))
        if np.isnan(meanings[-1]) and not markers.hides(text):
            raise TableError(
                f"Row {table.rows[np.argmax(codes == code)]}, column {quoted(column)}: "
                f"{quoted(text)} is not 1, 0, -1 or blank. With several label columns, "
                "each says whether a row has one class."
            )
    return np.array(meanings, dtype=np.float32)[codes]


def _names(counts: Mapping[str, int], column: str, limit: int) -> tuple[tuple[str, ...], list[str]]:
    """Return each class under its commonest spelling, and notes on names that look alike."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, count in sorted(counts.items()):
        spellings[class_key(text)][class_name(text)] += count
    _check_count(len(spellings), column, limit)
    names = tuple(spellings[key].most_common(1)[0][0] for key in sorted(spellings, key=_natural))
    cases, looks = defaultdict(list), defaultdict(list)
    for key, written in spellings.items():
        for name in written:
            cases[key, name.casefold()].append(name)
    for name in names:
        looks[_look(name)].append(name)
    notes = []
    for alike, verdict in [(cases.values(), "one class"), (looks.values(), "different classes")]:
        if groups := [" and ".join(map(quoted, group)) for group in alike if group[1:]]:
            more = "; …" if len(groups) > 5 else ""
            notes.append(f"In {quoted(column)}, {'; '.join(groups[:5])}{more} are {verdict}.")
    return names, notes


def _look(name: str) -> str:
    """Return what is left without case, width, a full stop, or the marks that join two words."""
    return re.sub(r"(?<=[^\W\d])[ _.-](?=\w)|\.$", "", normalize("NFKC", name).casefold())


def _check_count(count: int, column: str, limit: int) -> None:
    if count > limit:
        raise TableError(
            f"The column {quoted(column)} has {count:,} different values, and the limit is "
            f"{limit:,} classes. Choose another column, or merge some classes."
        )


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name

"""The role of each column, and a guess at it from the columns' names and contents."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import ANY_NUMBER, UNLABELLED, as_numbers, as_text
from .labels import class_key
from .table import Table, TableError, listed, quoted

_SAMPLED_ROWS = 400
_FEW_CLASSES = 24

# These match a name's words, in lower case and joined by single spaces.
_ID = re.compile(
    r"(.* )?(id|uuid|idx|index)|id .*|unnamed \d+|index level \d+|ids|key|name|file ?(name)?|#"
    r"|no|nr|(row|sample|subject|patient|case|record|item|obs|line) ?(id|no|nr|num|number|names?)?"
)
_MEASURED_INDEX = re.compile(r"(?!(row|sample|item) ).+ index")
_LABEL = re.compile(r"(.* )?(labels?|class(es)?)|target|category|species|tags?|y train")
_TRUTH = re.compile(r"(ground ?)?truth|gt|(true|actual|gold)( (label|class|y|species))?|y true")
_ONE_OF_MANY = re.compile(r"(label|class|tag|has) .+|y \d+")
_RESULT = re.compile(r"(predicted|confidence|novelty|given label)( \d+)?|score .+")


@dataclass(frozen=True)
class Columns:
    """Which columns are used, and for what.

    Several ``labels`` are one class each, in multi-label data. With ``split``, the one label
    column lists a row's classes, separated by that text.
    """

    features: tuple[str, ...]
    labels: tuple[str, ...] = ()
    truth: str | None = None
    id: str | None = None
    split: str | None = None

    def check(self) -> None:
        """Raise a `TableError` unless there are two features, and no feature has another role."""
        if shared := [
            name for name in (*self.labels, self.truth, self.id) if name in self.features
        ]:
            raise TableError(f"The column {quoted(shared[0])} cannot also be a feature.")
        if len(self.features) < 2:
            found = f"only {listed(self.features)} is" if self.features else "none is"
            raise TableError(
                f"At least two columns of numbers are needed as features, and {found} in use. "
                "Choose them (--features), or check the separator (--separator)."
            )

    def unused(self, table: Table) -> list[str]:
        """Return the table's columns that have no role."""
        used = {*self.features, *self.labels, self.truth, self.id}
        return [name for name in table.names if name not in used]


@dataclass(frozen=True)
class _Profile:
    """What a sample of one column looks like."""

    words: str
    numeric: bool
    whole: bool
    values: frozenset[str]
    filled: int
    gaps: int

    @property
    def categorical(self) -> bool:
        few = len(self.values) <= _FEW_CLASSES and len(self.values) < self.filled + self.gaps
        return few and (self.whole or not self.numeric)


def guess_columns(
    table: Table,
    labels: Sequence[str] = (),
    truth: str | None = None,
    id: str | None = None,
    features: Sequence[str] = (),
) -> Columns:
    """Complete the roles that the user gave. Every other column of numbers is a feature.

    Ids, row numbers, classes and the columns of an earlier result are never guessed to be features.
    """
    labels, features = ([table.find(name) for name in names] for names in (labels, features))
    truth, id = (name and table.find(name) for name in (truth, id))
    taken = {*labels, *features, truth, id}
    sample = table.cells
    if len(sample) > _SAMPLED_ROWS:
        sample = sample.take(np.linspace(0, len(sample) - 1, _SAMPLED_ROWS).astype(int))
    free = {name: _profile(name, sample[name]) for name in table.names if name not in taken}
    if {"predicted", "confidence"} <= set(table.names):
        free = {name: item for name, item in free.items() if not _RESULT.fullmatch(item.words)}

    fractions = sum(item.numeric and not item.whole for item in free.values())
    truths = [name for name, item in free.items() if _TRUTH.fullmatch(item.words)]
    classes = [name for name, item in free.items() if _names_classes(item, free)]
    ids = [name for name, item in free.items() if _is_id(item, table, name, fractions)]
    ids = [name for name in ids if name not in classes]
    profiles, special = free, {*truths, *classes, *ids}
    free = {name: item for name, item in profiles.items() if name not in special}
    labels = labels or _guess_labels(classes, free, fractions)
    if len(labels) == 1 and not (truth or truths):
        truths = _agreeing(table, labels[0], {name: profiles[name] for name in classes} | free)
    truth = truth or next(iter(truths), None)
    features = features or [
        name for name, item in free.items() if item.numeric and name not in (*labels, *truths)
    ]
    id = id or next(iter(ids), None)
    return Columns(tuple(features), tuple(labels), truth, id, guess_split(table, labels))


def _profile(name: str, column: pa.ChunkedArray) -> _Profile:
    words = " ".join(re.findall(r"[^\W_]+|#", re.sub(r"([a-z])([A-Z])", r"\1 \2", name))).lower()
    text = as_text(column)
    given = text.filter(pc.invert(pc.is_in(text, pa.array(UNLABELLED))))
    count = len(pc.indices_nonzero(pc.match_substring_regex(given, ANY_NUMBER)))
    # A column that is partly numbers is a feature with bad cells, which must be reported.
    numeric = 4 * count >= len(given) > 0
    whole = pc.all(pc.match_substring_regex(given, r"^-?\d+([.,]0)?$")).as_py()
    values = frozenset(given.unique()[: _FEW_CLASSES + 1].to_pylist())
    return _Profile(words, numeric, bool(whole), values, len(given), len(text) - len(given))


def _names_classes(item: _Profile, columns: dict[str, _Profile]) -> bool:
    if item.words == "y":
        coordinate = any(other.words == "x" for other in columns.values())
        return item.categorical and not coordinate
    return bool(_LABEL.fullmatch(item.words)) and not _TRUTH.fullmatch(item.words)


def _is_id(item: _Profile, table: Table, name: str, fractions: int) -> bool:
    if _ID.fullmatch(item.words) and not _MEASURED_INDEX.fullmatch(item.words):
        return item.whole or not item.numeric or item.words.endswith("id")
    first, column = name == table.names[0], table.cells[name]
    if item.gaps or (item.numeric and not item.whole) or len(item.values) < min(item.filled, 25):
        return False
    if len(column.unique()) < len(column) or item.words in ("x", "y", "z"):
        return False
    if not item.numeric:
        return first
    numbers = as_numbers(column, ".")
    counts = np.ptp(numbers) == len(numbers) - 1
    rises = (np.diff(numbers) > 0).all() and (len(numbers) >= 20 or (first and fractions >= 2))
    return bool((counts and len(numbers) >= 5) or rises or (first and fractions >= 2))


def _guess_labels(named: list[str], free: dict[str, _Profile], fractions: int) -> list[str]:
    if named:
        return [min(named, key=lambda name: "label" not in name.lower())]
    ticks = {"0", "1", "0.0", "1.0"}
    marks = [name for name, item in free.items() if item.values and item.values <= ticks]
    marks = [
        name
        for name in marks
        if _ONE_OF_MANY.fullmatch(free[name].words) or 2 * free[name].gaps > free[name].filled
    ]
    if 1 < len(marks) <= _FEW_CLASSES:
        return marks
    last = next(reversed(free), None)
    candidates = [
        name
        for name, item in free.items()
        if item.categorical
        and (not item.numeric or item.gaps > item.filled or (name == last and fractions >= 2))
    ]
    return sorted(candidates, key=lambda name: (not free[name].filled, -free[name].gaps))[:1]


def _agreeing(table: Table, label: str, columns: dict[str, _Profile]) -> list[str]:
    """Return the columns that repeat the labels more often than chance explains: the answers."""
    given = as_text(table.cells[label])
    rows = np.flatnonzero(pc.invert(pc.is_in(given, pa.array(UNLABELLED))))[:50]

    def classes(name: str) -> list[str]:
        return list(map(class_key, as_text(table.cells[name].take(rows)).to_pylist()))

    expected = classes(label)
    convincing = len(set(expected)) ** len(expected) > 1000 * len(columns)
    return [
        name
        for name, item in columns.items()
        if name != label
        and item.categorical
        and (convincing or (expected and not item.numeric))
        and classes(name) == expected
    ]


def guess_split(table: Table, labels: Sequence[str]) -> str | None:
    """Return the bar in "cat|dog", or a semicolon, if one of the parts also occurs alone."""
    if len(labels) != 1:
        return None
    values = as_text(table.cells[labels[0]]).unique()[:1000].to_pylist()
    for mark in "|;":
        parts = {part.strip() for value in values if mark in value for part in value.split(mark)}
        if parts.intersection(values) - UNLABELLED:
            return mark
    return None

"""Guessing which columns hold the labels, and which the true classes."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from . import names
from .cells import as_text, distinct
from .markers import Markers, class_key
from .profile import FEW_VALUES, Profile
from .table import Table

_UNNAMED = len(names.LABELS)


def name_rank(item: Profile) -> int:
    """Return how surely a column is named as classes, from 0; `_UNNAMED` if it is not."""
    if item.name == item.table.hints.label:
        return 0
    ranks = (rank for rank, pattern in enumerate(names.LABELS) if pattern.fullmatch(item.words))
    rank = next(ranks, _UNNAMED)
    if rank == _UNNAMED or item.in_series or named_as_truth(item):
        return _UNNAMED
    if item.words == "y":
        coordinate = "x" in map(names.words, item.table.names)
        return rank if not item.numeric or (item.categorical and not coordinate) else _UNNAMED
    if item.words in ("label", "class") or not item.numeric:
        return rank
    return rank if item.categorical else _UNNAMED


def named_as_classes(item: Profile) -> bool:
    return name_rank(item) < _UNNAMED


def named_as_truth(item: Profile) -> bool:
    return not item.in_series and bool(names.TRUTH.fullmatch(item.words))


def guess_labels(free: Mapping[str, Profile]) -> tuple[list[str], list[str]]:
    """Return the label columns; or none, and those between which the user has to choose."""
    if not any(name_rank(item) < 2 for item in free.values()):
        marks = [name for name, item in free.items() if _holds_ticks(item)]
        if 1 < len(marks) <= 100:
            return marks, []
    ranks = {name: _rank(item) for name, item in free.items() if _could_be_labels(item)}
    order = sorted(ranks, key=ranks.__getitem__)
    best = [name for name in order if ranks[name] == ranks[order[0]]]
    if len(best) != 1:
        return [], best
    chosen = free[best[0]]
    if chosen.labelled == chosen.length:
        # A few of its classes, copied to another column, are the labels, and this is the truth.
        for item in (free[name] for name in order[1:]):
            if item.labelled < item.length and agreeing(item, [chosen]):
                return [item.name], []
    return best, []


def _could_be_labels(item: Profile) -> bool:
    if named_as_classes(item):
        return True
    if item.in_series or item.fractional or not item.labelled:
        return False
    batch = names.BATCH.fullmatch(item.words) and not _often_blank(item)
    if batch or names.REMARKS.fullmatch(item.words):
        return False
    if not item.numeric:
        return item.categorical
    others = (Profile(item.table, name, item.markers) for name in item.table.names[-3:-1])
    # Files without a header put the class last, as does numpy.savez(file, X, y).
    last = item.name == item.table.names[-1] and names.stem(item.name) in ("column", "arr")
    last = last and len(item.table.names) > 2 and all(other.fractional for other in others)
    sparse = 2 * item.labelled <= item.length and not names.unit(item.name)
    return (last or sparse) and item.categorical


def _rank(item: Profile) -> tuple[bool, bool, bool, int, bool]:
    """Order columns by name, then by what is usual in labels: several classes, and many blanks."""
    rank, count = name_rank(item), len(item.classes or ())
    # Remarks are mostly blank too, but they do not repeat.
    partial = _often_blank(item) and (count < item.labelled or rank < _UNNAMED)
    return rank > 1, count < 2, not partial, rank, "label" not in item.words


def _often_blank(item: Profile) -> bool:
    return 5 * item.labelled < 4 * item.length


def _holds_ticks(item: Profile) -> bool:
    named = bool(names.ONE_OF_MANY.fullmatch(item.words))
    if not (named or (item.mostly_empty and not item.in_series)):
        return False
    return item.whole and set(np.unique(item.numbers)) <= {0, 1}


def agreeing(label: Profile, columns: Iterable[Profile]) -> list[str]:
    """Return the columns that repeat every label, more often than chance explains: the answers."""
    table, others = label.table, [item for item in columns if not item.in_series]
    if not label.classes:
        return []
    texts, codes = distinct(table.cells[label.name])
    rows = np.flatnonzero(np.array([text in label.classes for text in texts])[codes])

    def agrees(item: Profile, chosen: np.ndarray) -> bool:
        theirs, their_codes = distinct(table.cells[item.name].take(chosen))
        pairs = np.unique(codes[chosen].astype(np.int64) * len(theirs) + their_codes)
        return all(
            class_key(texts[pair // len(theirs)]) == class_key(theirs[pair % len(theirs)])
            for pair in pairs
        )

    convincing = len(label.classes) ** min(len(rows), 64) > 1000 * len(others)
    return [
        item.name
        for item in others
        if item.name != label.name
        and not item.fractional
        and (convincing or not item.numeric)
        and agrees(item, rows[:FEW_VALUES])
        and agrees(item, rows)
    ]


def guess_split(table: Table, labels: Sequence[str], markers: Markers) -> str | None:
    """Return the bar in "cat|dog", or a semicolon, if one of the parts also occurs alone."""
    if len(labels) != 1:
        return None
    values = as_text(table.cells[labels[0]]).unique().to_pylist()
    for mark in "|;":
        parts = {part.strip() for value in values if mark in value for part in value.split(mark)}
        if not all(map(markers.hides, parts.intersection(values))):
            return mark
    return None

"""Guessing the roles that the user did not give, from the columns' names and whole contents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from . import names
from .earlier_results import result_columns, resuming_notes
from .feature_guess import guess_features
from .label_guess import agreeing, guess_labels, guess_split, named_as_classes, named_as_truth
from .markers import Markers
from .profile import Profile
from .roles import Columns
from .table import Table, quoted


def guess_columns(
    table: Table,
    labels: Sequence[str] | None = None,
    truth: str | None = None,
    id: str | None = None,
    features: Sequence[str] | None = None,
    *,
    display: Sequence[str] | None = None,
    one_hot: Sequence[str] = (),
    ignore: Sequence[str] = (),
    split: str | None = None,
    markers: Markers | None = None,
) -> Columns:
    """Complete the roles that the user gave. ``None`` asks for a guess, and "" or () for none.

    Columns in ``one_hot`` are features as well, and categories even if they hold numbers. Those in
    ``ignore`` get no role.
    """
    markers = markers or Markers()
    truth, id = (name and table.find(name) for name in (truth, id))
    labels, display = (given and table.select(given) for given in (labels, display))
    ignored = set(table.select(ignore))
    taken = {*(labels or ()), truth, id, *ignored}
    features = features and table.select(features, taken)
    one_hot = table.select(one_hot, {*taken, *(features or ())})
    chosen = [name for name in (*(features or ()), *one_hot) if name not in ignored]
    in_series = {name for members in names.series(table).values() for name in members}

    def profile(name: str) -> Profile:
        if (key := ("profile", name, markers)) not in table.memo:
            table.memo[key] = Profile(table, name, markers, name in in_series)
        return table.memo[key]

    free = {name: profile(name) for name in _open_to_guess(table, {*taken, *chosen})}
    truths = [name for name, item in free.items() if named_as_truth(item)]
    classes = [name for name, item in free.items() if named_as_classes(item)]
    ids = _ids({name: item for name, item in free.items() if name not in (*truths, *classes)})
    free = {name: item for name, item in free.items() if name not in (*truths, *ids)}
    candidates: list[str] = []
    if labels is None:
        labels, candidates = guess_labels(free)
    elif set(labels) & set(result_columns(table.names)):
        classes += guess_labels(free)[0]  # The labels from which those results came.
    if len(labels) == 1:
        truths += agreeing(profile(labels[0]), free.values())
    truth = next(iter(truths), None) if truth is None else truth
    if id is None:
        # One that mostly repeats is a patient's or a batch's, and describes groups of rows.
        id = next((name for name in ids if 2 * profile(name).n_values > len(table.rows)), None)

    free = {name: item for name, item in free.items() if name not in (*labels, *truths)}
    axes = _axes({name: item for name, item in free.items() if not item.mostly_empty})
    if display is None:
        display = next((members[:2] for members in axes if len(members) > 1), [])
    guessed, notes = list[str](), list[str]()
    if features is None:
        shown = {*display, *(name for members in axes for name in members)}
        guessed, notes = guess_features(table, free, classes, shown, len(one_hot))
        # A damaged vector, like a bad cell among numbers, is reported and not passed over.
        guessed += [name for name in table.hints.damaged if name not in taken]
    features = tuple(dict.fromkeys([*guessed, *chosen]))
    if candidates:
        options = " or ".join(map(quoted, candidates[:5]))
        notes.insert(0, f"The labels could be in {options}. Say which (--label).")
    notes += resuming_notes(table, labels, profile)
    return Columns(
        features,
        tuple(labels),
        truth or None,
        id or None,
        guess_split(table, labels, markers) if split is None else split or None,
        tuple(name for name in chosen if name in one_hot or not profile(name).numeric),
        () if tuple(display) == features else tuple(display),
        markers,
        tuple(candidates),
        tuple(notes),
    )


def full_labels_as_truth(table: Table, columns: Columns) -> Columns:
    """A class in every row leaves nothing to learn, so make such a label column the truth."""
    if len(columns.labels) != 1 or columns.truth or columns.split:
        return columns
    if Profile(table, columns.labels[0], columns.markers).labelled < len(table.rows):
        return columns
    return replace(columns, labels=(), truth=columns.labels[0])


def label_question(notes: Sequence[str]) -> str | None:
    """Return the note that asks the user to choose the label column, if there is one."""
    return next((note for note in notes if note.endswith("(--label).")), None)


def _open_to_guess(table: Table, taken: set[str | None]) -> list[str]:
    """Leave out what is only attached, vectors that are text, and an earlier result."""
    hints = table.hints
    spread = {name for members in hints.vectors.values() for name in members}
    closed = {*taken, *hints.vectors, *hints.damaged, *(set(hints.attached) - spread)}
    closed.update(result_columns(table.names))
    return [name for name in table.names if name not in closed]


def _ids(free: Mapping[str, Profile]) -> list[str]:
    """Return the columns that name rows, those that tell them apart first."""
    named = [name for name, item in free.items() if _named_as_id(item)]
    spare = sum(item.numeric for name, item in free.items() if name not in named) > 2
    found = [name for name, item in free.items() if name in named or _looks_like_id(item, spare)]
    return sorted(
        found, key=lambda name: (not free[name].unique, free[name].words != "id", name not in named)
    )


def _named_as_id(item: Profile) -> bool:
    if names.ID.fullmatch(item.words):
        return not item.in_series and (not item.fractional or item.words.endswith("id"))
    if item.name in item.table.hints.index:
        return item.whole or (not item.numeric and item.unique)
    return bool(names.MAYBE_ID.fullmatch(item.words)) and not item.fractional and item.unique


def _looks_like_id(item: Profile, spare: bool) -> bool:
    """Counts and areas can differ in every row too, but they do not number the rows."""
    if item.in_series or item.fractional or item.words in ("x", "y", "z") or names.unit(item.name):
        return False
    first = item.name == item.table.names[0]
    if not item.numeric:
        return first and item.unique
    if not (spare and item.unique):
        return False
    steps = np.diff(item.numbers.astype(float))
    counts = np.ptp(item.numbers.astype(float)) == item.length - 1
    if item.length < 10:
        return item.zero_padded or bool(first and (steps == 1).all() and item.numbers[0] <= 1)
    return bool(item.zero_padded or counts or (item.dense and (first or (steps > 0).all())))


def _axes(free: Mapping[str, Profile]) -> list[list[str]]:
    """Return the columns of each picture, such as UMAP1 and UMAP2, with UMAP's first."""
    pictures = defaultdict(list)
    for name in sorted(free, key=lambda name: free[name].words):
        if (match := names.DISPLAY.fullmatch(free[name].words)) and free[name].numeric:
            pictures[match[1]].append(name)
    # In more dimensions than a picture has, it is a representation to solve in.
    order = sorted(pictures, key=lambda method: method != "umap")
    return [pictures[method] for method in order if len(pictures[method]) <= 3]

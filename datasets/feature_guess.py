"""Guessing which columns of numbers are measurements, and so features."""

from collections.abc import Collection, Mapping

from . import names
from .profile import Profile
from .table import Table, listed

#: An embedding of this many columns describes a row well without the columns beside it.
_WHOLE_EMBEDDING = 10
#: A feature with no more values than this cuts the rows into slices.
_SLICES = 6


def guess_features(
    table: Table,
    free: Mapping[str, Profile],
    classes: Collection[str],
    shown: Collection[str],
    chosen: int,
) -> tuple[list[str], list[str]]:
    """Return the features among the columns that are ``free``, and notes on the doubtful ones.

    ``classes`` look like labels, ``shown`` place the points, and ``chosen`` counts the
    features that the user has added.
    """
    if table.hints.features:
        return [name for name in table.hints.features if name in free], []
    kept, notes = [name for name, item in free.items() if item.numeric], []

    def set_aside(columns: Collection[str], reason: str, always: bool = False) -> None:
        nonlocal kept
        rest = [name for name in kept if name not in columns]
        if len(rest) < len(kept) and (always or len(rest) + chosen >= 2):
            if reason:
                left = listed([name for name in kept if name in columns])
                notes.append(f"Not a feature unless you choose it (--features): {left}, {reason}.")
            kept = rest

    set_aside(classes, "which looks like classes", always=True)
    empty = {name for name in kept if free[name].mostly_empty}
    set_aside(empty, "mostly empty", always=True)
    batches = {name for name in kept if _is_batch(free[name])}
    set_aside(batches, "which looks like a date, a batch or a grouping")
    set_aside(shown, "")
    if blocks := _embeddings(table) & set(kept):
        set_aside(set(kept) - blocks, "in other units than the embedding or image")

    fractional = sum(free[name].fractional for name in kept if not free[name].in_series)
    whole = [free[name] for name in kept if not free[name].in_series and free[name].whole]
    if fractional >= 2 and (codes := [item.name for item in whole if _makes_slices(item)]):
        notes.append(
            f"A feature with only a few values can be found as classes: {listed(codes)}. If it is "
            "a code and not a measurement, leave it out (--ignore)."
        )
    if whole and whole[0].name == table.names[0] and whole[0].unique and fractional:
        notes.append(
            f"{listed(table.names[:1])} differs in every row, and is taken for a measurement. "
            "If it only names the rows, make it the id (--id)."
        )
    return kept, notes


def _is_batch(item: Profile) -> bool:
    if item.in_series or not item.whole:
        return False
    if names.DATE.fullmatch(item.words):
        return True
    years = 1900 <= item.numbers.min() <= item.numbers.max() <= 2100 and item.dense
    named = names.BATCH.fullmatch(item.words)
    return bool(named or (years and not names.unit(item.name))) and item.categorical


def _makes_slices(item: Profile) -> bool:
    return item.classes is not None and 1 < len(item.classes) <= min(_SLICES, item.length // 3)


def _embeddings(table: Table) -> set[str]:
    return {
        name
        for start, members in names.series(table).items()
        if (names.EMBEDDING.fullmatch(names.words(start)) and len(members) >= _WHOLE_EMBEDDING)
        or (start in table.hints.vectors and len(members) >= names.LONG_VECTOR)
        for name in members
    }

"""The import dialog's preview, and its controls for the role of each column."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from ...datasets.cells import as_text
from ...datasets.columns import full_labels_as_truth, guess_columns
from ...datasets.label_guess import guess_split
from ...datasets.markers import Markers
from ...datasets.roles import Columns
from ...datasets.table import Table, unique_names
from .data_choices import Choices

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 40
#: With more features than this, it is easier to say which columns are not features.
_FEW = 12
_MOST_VALUES = 300


def choose_columns(table: Table, choices: Choices) -> Columns:
    """Show the first rows, and let the user change each column's guessed role."""
    columns = _guess(table, choices)
    _preview(table, columns)
    attached = set(table.hints.attached)
    names = [
        name for name in table.names if name not in attached and name not in table.hints.vectors
    ]
    first, second, third, fourth = st.columns(4)
    first.multiselect(
        "Labels",
        names,
        placeholder="Choose a column" if columns.candidates else "None: label by clicking",
        help="Class names, blank where unlabelled. For multi-label data, choose one column of "
        "1 and 0 for each class.",
        **choices.control("labels", list(columns.labels)),
    )
    with second:
        _choose_markers(table, columns, choices)
    for place, role, chosen, hint in [
        (third, "truth", columns.truth, "True classes. They only measure the error."),
        (fourth, "id", columns.id, "Names each row. It is never a feature."),
    ]:
        control = choices.control(role, chosen or "")
        place.selectbox(
            role.title(),
            ["", *names],
            format_func=lambda name: name or "(none)",
            help=hint,
            **control,
        )
    if split := guess_split(table, columns.labels, columns.markers):
        label = f"A label cell lists several classes, as in cat{split}dog"
        st.checkbox(label, **choices.kept("split", True))
    _choose_features(table, columns, choices, names)
    return columns


def _guess(table: Table, choices: Choices) -> Columns:
    """Guess around the user's choices, as far as the table still has the columns that they name."""
    given, present = choices.given, {*table.names, *table.hints.vectors}

    def still(names: Sequence[str] | None, taken: Sequence[str | None] = ()) -> list[str] | None:
        if names is None or not present.issuperset(names):
            return None
        return [name for name in names if name not in taken]

    labels = still(given.get("labels"))
    truth, id = (
        name if name in {"", *present} else None for name in map(given.get, ("truth", "id"))
    )
    taken = [*(labels or ()), truth, id]
    features, one_hot = (still(given.get(role), taken) for role in ("features", "one_hot"))
    columns = guess_columns(
        table,
        labels,
        truth,
        id,
        features,
        one_hot=[name for name in one_hot or () if features is None or name in features],
        split=None if given.get("split", True) else "",
        markers=given.get("markers"),
    )
    if labels is None and truth is None:
        return full_labels_as_truth(table, columns)
    return replace(columns, labels=()) if columns.labels == (truth,) and not labels else columns


def _choose_markers(table: Table, columns: Columns, choices: Choices) -> None:
    name = columns.labels[0] if len(columns.labels) == 1 else columns.truth
    values = as_text(table.cells[name]).unique()[:_MOST_VALUES].to_pylist() if name else []
    values = sorted(filter(None, values))

    def markers(hidden: list[str]) -> Markers:
        return Markers(tuple(hidden), tuple(value for value in values if value not in hidden))

    st.multiselect(
        "Means unlabelled",
        values,
        placeholder="Only a blank",
        disabled=not values,
        help="Values that are not a class. A blank never is.",
        **choices.control("markers", list(filter(columns.markers.hides, values)), markers),
    )


def _choose_features(table: Table, columns: Columns, choices: Choices, names: list[str]) -> None:
    """A long vector is offered as one column."""
    taken, used = {*columns.labels, columns.truth, columns.id}, set(columns.features)
    long = {name: parts for name, parts in table.hints.vectors.items() if len(parts) > _FEW}
    short = [
        part for name, parts in table.hints.vectors.items() if name not in long for part in parts
    ]
    taken |= {part for parts in long.values() for part in parts}
    free = [name for name in dict.fromkeys([*long, *names, *short]) if name not in taken]
    chosen = [name for name in free if used.intersection(long.get(name, [name]))]

    def others(names: list[str]) -> list[str]:
        return [name for name in free if name not in set(names)]

    hint = "The columns between which distances are measured. Text counts as categories."
    left, right = st.columns([3, 1])
    if len(chosen) <= _FEW:
        left.multiselect("Features", free, help=hint, **choices.control("features", chosen))
    else:
        control = choices.control("features", others(chosen), others, widget="left-out")
        label = "Features: every other column, except"
        left.multiselect(label, free, placeholder="No exceptions", help=hint, **control)
    right.multiselect(
        "Categories",
        [name for name in chosen if name not in long],
        placeholder="None",
        help="Features whose values are codes, not amounts. Each value becomes a 0/1 feature.",
        **choices.control("one_hot", list(columns.one_hot)),
    )


def _preview(table: Table, columns: Columns) -> None:
    roles = dict.fromkeys(filter(None, [columns.id]), "id") | dict.fromkeys(columns.labels, "label")
    roles |= dict.fromkeys(filter(None, [columns.truth]), "truth")
    unused = columns.unused(table)
    shown = [name for name in columns.display if name not in columns.features]
    names = [*roles, *columns.features[:_PREVIEW_COLUMNS], *shown, *unused[:_PREVIEW_COLUMNS]]
    roles |= dict.fromkeys(unused, "not used") | dict.fromkeys(shown, "display")
    top = table.cells.slice(0, _PREVIEW_ROWS)
    titles = unique_names(
        name if roles.get(name, name.lower()) == name.lower() else f"{name} ({roles[name]})"
        for name in names
    )
    cells = {
        title: as_text(top[name]).to_pylist() for title, name in zip(titles, names, strict=True)
    }
    st.dataframe(cells, hide_index=True, row_height=28)

"""The import dialog's controls for a file's form, its columns and the view of its points."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...datasets.cells import UNLABELLED, as_text
from ...datasets.columns import Columns, guess_columns, guess_split
from ...datasets.table import Options, Table, unique_names
from ..scene.projecting import MAX_TSNE_POINTS, View

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 40
#: With more columns than this, it is easier to say which ones are not features.
_FEW_COLUMNS = 12
_SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Space": " "}
_DECIMALS = {"Point": ".", "Comma": ","}
_ENCODINGS = {
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Japanese": "cp932",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Korean": "cp949",
    "Macintosh": "mac_roman",
}


def choose_options(name: str, key: str) -> Options:
    """Offer to overrule the reader."""
    suffix = PurePath(name).suffix.lower()
    if suffix in (".parquet", ".npz"):
        return Options()
    with st.expander("How the file is read"), st.container(horizontal=True):

        def pick(label: str, choices: dict[str, str]) -> str | None:
            chosen = st.selectbox(
                label, choices, index=None, placeholder="Automatic", key=f"{label}-{key}"
            )
            return chosen and choices[chosen]

        header_row = st.number_input(
            "Header row",
            min_value=0,
            value=None,
            placeholder="Automatic",
            key=f"header-{key}",
            help="The row that names the columns, counting from 1; 0 if there is none.",
        )
        options = Options(header_row, decimal=pick("Decimal mark", _DECIMALS))
        if suffix == ".xlsx":
            sheet = st.text_input("Sheet", placeholder="Automatic", key=f"sheet-{key}")
            return replace(options, sheet=sheet or None)
        return replace(
            options, separator=pick("Separator", _SEPARATORS), encoding=pick("Encoding", _ENCODINGS)
        )


def choose_columns(table: Table, key: str) -> Columns:
    """Show the first rows, and let the user change each column's guessed role."""
    guess, preview = _guess(table, key), st.container()

    def pick(label: str, guessed: str | None, hint: str) -> str | None:
        index = None if guessed is None else table.names.index(guessed) + 1
        options = [None, *table.names]
        return st.selectbox(
            label, options, index or 0, lambda name: name or "(none)", f"{label}-{key}", hint
        )

    left, middle, right = st.columns(3)
    labels = left.multiselect(
        "Labels",
        table.names,
        guess.labels,
        key=f"labels-{key}",
        placeholder="None: label by clicking",
        help="Class names, blank where unlabelled. For multi-label data, choose one column of "
        "1 and 0 for each class.",
    )
    with middle:
        truth = pick("Truth", guess.truth, "True classes. They only measure the error.")
    with right:
        identifier = pick("Id", guess.id, "Names each row. It is never a feature.")
    split = guess_split(table, labels)
    if split and not st.checkbox(f"A label cell lists several classes, as in cat{split}dog", True):
        split = None

    free = [name for name in table.names if name not in {*labels, truth, identifier}]
    features = _choose_features(table, free, guess.features, f"{key}-{labels}-{truth}-{identifier}")
    columns = Columns(tuple(features), tuple(labels), truth, identifier, split)
    with preview:
        _preview(table, columns)
    return columns


def choose_view(place: DeltaGenerator, names: tuple[str, ...], rows: int, current: View) -> View:
    """Ask in ``place`` how to show points with these features, and below it for any axes."""
    label = "Show in two dimensions by"
    if len(names) <= 2:
        place.selectbox(label, ["The two features"], disabled=True)
        return current
    views = ["PCA", *(["t-SNE"] if rows <= MAX_TSNE_POINTS else []), "Two columns"]
    chosen = current if isinstance(current, str) else "Two columns"
    view = place.selectbox(
        label,
        views,
        views.index(chosen) if chosen in views else 0,
        help="The methods use all the features; this only places the points. t-SNE separates "
        f"clusters best, but takes some seconds and is offered up to {MAX_TSNE_POINTS:,} rows.",
    )
    if view != "Two columns":
        return view
    across, up = (0, 1) if isinstance(current, str) else current
    left, right, *_ = st.columns(4)
    return (
        names.index(left.selectbox("Across", names, across)),
        names.index(right.selectbox("Up", names, up)),
    )


def _guess(table: Table, key: str) -> Columns:
    """Guess once for each file. A class in every row leaves nothing to learn: it is the truth."""
    if st.session_state.get("data-guess", (None,))[0] != key:
        guess = guess_columns(table)
        if len(guess.labels) == 1 and not (guess.truth or guess.split):
            values = as_text(table.cells[guess.labels[0]]).unique().to_pylist()
            if UNLABELLED.isdisjoint(values):
                guess = replace(guess, labels=(), truth=guess.labels[0])
        st.session_state["data-guess"] = key, guess
    return st.session_state["data-guess"][1]


def _choose_features(
    table: Table, free: list[str], guessed: tuple[str, ...], key: str
) -> list[str]:
    hint = "The columns of numbers between which distances are measured."
    if len(table.names) <= _FEW_COLUMNS:
        default = [name for name in free if name in guessed]
        return st.multiselect("Features", free, default, key=f"features-{key}", help=hint)
    left_out = st.multiselect(
        "Features: every other column, except",
        free,
        [name for name in free if name not in guessed],
        key=f"left-out-{key}",
        placeholder="No exceptions",
        help=hint,
    )
    return [name for name in free if name not in left_out]


def _preview(table: Table, columns: Columns) -> None:
    roles = dict.fromkeys(filter(None, [columns.id]), "id") | dict.fromkeys(columns.labels, "label")
    roles |= dict.fromkeys(filter(None, [columns.truth]), "truth")
    unused = columns.unused(table)
    names = [*roles, *columns.features[:_PREVIEW_COLUMNS], *unused[:_PREVIEW_COLUMNS]]
    roles |= dict.fromkeys(unused, "not used")
    top = table.cells.slice(0, _PREVIEW_ROWS)
    titles = unique_names(
        name if roles.get(name, name.lower()) == name.lower() else f"{name} ({roles[name]})"
        for name in names
    )
    cells = {
        title: as_text(top[name]).to_pylist() for title, name in zip(titles, names, strict=True)
    }
    st.dataframe(cells, hide_index=True, row_height=28)

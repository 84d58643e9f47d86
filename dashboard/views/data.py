"""The dialog that imports a table, and changes how the current data are solved and shown."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import streamlit as st

from ...datasets.reading import READERS, read_table
from ...datasets.table import Options, Table, TableError
from ..scene.importing import PAGE_LIMITS, table_scene
from ..scene.labelling import reveal
from ..scene.model import MAX_CLASSES, Scene, SceneError
from ..scene.projecting import View, feature_names, projected, view_of
from ..scene.settings import Settings
from .data_fields import choose_columns, choose_options, choose_view
from .text import plain

if TYPE_CHECKING:
    from ..live.lab import Lab

_READ = "data-table"
_STANDARDISE = "Scale each feature to variance 1. Use it when the features have different units."
_PASTE_EXAMPLE = "x,y,label\n1.2,0.4,cat\n1.3,0.6,\n4.1,2.2,dog\n3.9,2.5,"


def show(lab: Lab) -> None:
    """Draw the dialog's body. The scene changes only when its last button succeeds."""
    choices = ["Upload a file", "Paste", *(["Current data"] if len(lab.scene.points) else [])]
    choice = st.segmented_control(
        "Source", choices, default=choices[0], required=True, label_visibility="collapsed"
    )
    if choice == "Current data":
        _change_view(lab)
        return
    if choice == "Paste":
        text = st.text_area(
            "Cells copied from a spreadsheet, or CSV",
            placeholder=_PASTE_EXAMPLE,
            height=140,
            key="data-pasted",
            persist_state="session",
        )
        st.button("Preview")  # Leaving the text area is what sends its text.
        name, content, identity = "pasted.csv", text.encode(), str(hash(text))
        given = bool(text.strip())
    else:
        file = st.file_uploader("A table", type=list(READERS), label_visibility="collapsed")
        name, content, identity = (
            (file.name, file.getvalue(), file.file_id) if file else ("", b"", "")
        )
        given = file is not None
    if given:
        _import(lab, content, name, identity)
        return
    st.session_state.pop(_READ, None)
    st.caption(
        "One row for each point: two or more columns of numbers, and a column of class names "
        f"that is blank where the class is not known. Up to {PAGE_LIMITS.rows:,} rows, "
        f"{PAGE_LIMITS.columns:,} columns and {PAGE_LIMITS.cells:,} cells."
    )


def _import(lab: Lab, content: bytes, name: str, identity: str) -> None:
    fault, form = st.empty(), st.container()
    options = choose_options(name, identity)
    try:
        table = _read(content, name, identity, options)
        with form:
            scene, view, notes = _ask(table, key=f"{identity}-{hash(options)}")
        if notes:
            st.caption("  \n".join(map(_for_page, notes)))
        with st.container(horizontal=True, vertical_alignment="center"):
            accepted = st.button("Import", type="primary")
            st.markdown(_summary(scene))
        if accepted:
            _finish(lab, scene, view)
    except (TableError, SceneError) as error:
        fault.error(_for_page(str(error)))


def _finish(lab: Lab, scene: Scene, view: View) -> None:
    with st.spinner("Placing the points…"):
        lab.replace(projected(scene, view))
    st.session_state.pop(_READ, None)
    st.rerun()


def _read(content: bytes, name: str, identity: str, options: Options) -> Table:
    """Read the file once, into this visitor's own session."""
    if st.session_state.get(_READ, (None,))[0] != (identity, options):
        with st.spinner("Reading…"):
            table = read_table(content, name, options, PAGE_LIMITS)
        st.session_state[_READ] = (identity, options), table
    return st.session_state[_READ][1]


def _ask(table: Table, key: str) -> tuple[Scene, View, list[str]]:
    """Draw the form, and return the scene that it describes."""
    columns = choose_columns(table, key)
    first, second, third, fourth = st.columns(4, vertical_alignment="bottom")
    single = len(columns.labels) < 2 and columns.split is None
    unknown = first.number_input(
        "Unknown classes",
        0,
        MAX_CLASSES - 1,
        key=f"unknown-{key}-{single}",
        disabled=not single,
        help="How many classes to look for that have no label. You can change this later.",
    )
    revealing = single and columns.truth is not None
    per_class = second.number_input(
        "Labels to reveal per class",
        0,
        100,
        value=int(revealing and not columns.labels),
        key=f"reveal-{key}-{revealing}-{columns.labels}",
        disabled=not revealing,
        help="Label this many more points of each known class, drawn at random from the truth.",
    )
    view = choose_view(third, columns.features, len(table.rows), "PCA")
    standardise = fourth.checkbox("Standardise", key=f"standardise-{key}", help=_STANDARDISE)
    scene, notes = table_scene(table, columns, unknown, Settings(standardise=standardise))
    return reveal(scene, per_class, seed=0), view, notes


def _change_view(lab: Lab) -> None:
    scene = lab.scene
    st.markdown(f"**{plain(scene.source.name if scene.source else 'Points')}** · {_summary(scene)}")
    first, second, *_ = st.columns(4, vertical_alignment="bottom")
    view = choose_view(first, feature_names(scene), len(scene.points), view_of(scene))
    standardise = second.checkbox("Standardise", scene.settings.standardise, help=_STANDARDISE)
    if st.button("Apply", type="primary"):
        settings = scene.settings.model_copy(update={"standardise": standardise})
        _finish(lab, replace(scene, settings=settings), view)


def _summary(scene: Scene) -> str:
    count, features = scene.points.shape
    return (
        f"{count:,} rows · {features:,} features · {scene.labelled.sum():,} labelled · "
        f"{len(scene.known)} known and {len(scene.unknown)} unknown classes"
    )


def _for_page(message: str) -> str:
    """The reader's messages name the command line's flags; here each choice has a control."""
    return plain(re.sub(r" \(--[a-z-]+\)", "", message))

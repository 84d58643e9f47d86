"""The dialog that imports a table, and changes how the current data are solved and shown."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import streamlit as st

from ...datasets.cells import readings
from ...datasets.columns import label_question
from ...datasets.reading import read_table
from ...datasets.table import Options, Table, TableError
from ..scene.importing import PAGE_LIMITS, table_scene
from ..scene.labelling import reveal
from ..scene.model import MAX_CLASSES, Scene, SceneError
from ..scene.opening import opens_in_discover
from ..scene.pins import set_everywhere
from ..scene.projecting import View, projected
from .data_choices import Choices
from .data_fields import choose_scaling, choose_view
from .data_options import choose_options
from .data_roles import choose_columns
from .text import plain

if TYPE_CHECKING:
    from ..live.lab import Lab

_READ = "data-table"
_PASTE_EXAMPLE = "x,y,label\n1.2,0.4,cat\n1.3,0.6,\n4.1,2.2,dog\n3.9,2.5,"
#: The form can be taller than the window, so its last line stays at the window's foot.
_IN_SIGHT = """<style>
[data-testid="stDialog"] { scroll-padding-bottom: 64px; }
div:has(> [role="dialog"] .st-key-data-import) { overflow: clip; }
:is([role="dialog"], [role="dialog"] div):has(.st-key-data-import) { background: inherit; }
div:has(> .st-key-data-import) {
  position: sticky; bottom: -2rem; padding: 10px 0; border-top: 1px solid #8884;
}
</style>"""


def show(lab: Lab) -> None:
    """Draw the dialog's body. The scene changes only when its last button succeeds."""
    sources = ["Upload a file", "Paste", *(["Current data"] if len(lab.scene.points) else [])]
    source = st.segmented_control(
        "Source", sources, default=sources[0], required=True, label_visibility="collapsed"
    )
    if source == "Current data":
        _change_view(lab)
        return
    if source == "Paste":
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
        # Every file is let through, so that the reader can say what it is.
        file = st.file_uploader("A table", label_visibility="collapsed")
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
        "that is blank where the class is not known. CSV, TSV, Excel, OpenDocument, Parquet, NPZ, "
        f"ARFF, LIBSVM or AnnData, with up to {PAGE_LIMITS.rows:,} rows, "
        f"{PAGE_LIMITS.columns:,} columns and {PAGE_LIMITS.cells:,} cells."
    )


def _import(lab: Lab, content: bytes, name: str, identity: str) -> None:
    # A corrected file keeps its name and its first line, and so its form.
    choices = Choices(f"{name} {content[:200].splitlines()[:1]}")
    fault, form = st.empty(), st.container()
    options = choose_options(name, choices)
    try:
        with form:
            scene, view, notes = _ask(_read(content, name, identity, options), choices)
        if question := label_question(notes):
            fault.warning(_for_page(question))
            notes.remove(question)
        if notes:
            form.caption("  \n".join(map(_for_page, notes)))
        st.html(_IN_SIGHT)
        with form.container(horizontal=True, vertical_alignment="center", key="data-import"):
            accepted = st.button("Import", type="primary")
            st.markdown(_summary(scene))
        if accepted:
            _finish(lab, scene, view)
    except (TableError, SceneError) as error:
        fault.error(_for_page(str(error)))


def _finish(lab: Lab, scene: Scene, view: View) -> None:
    with st.spinner("Placing the points…"):
        imported = scene.points is not lab.scene.points
        lab.replace(projected(scene, view))
    if imported and opens_in_discover(scene):
        st.query_params["page"] = "discover"
    st.session_state.pop(_READ, None)
    Choices.forget()
    st.rerun()


def _read(content: bytes, name: str, identity: str, options: Options) -> Table:
    """Read the file once, into this visitor's own session."""
    if st.session_state.get(_READ, (None,))[0] != (identity, options):
        with st.spinner("Reading…"):
            table = read_table(content, name, options, PAGE_LIMITS)
        st.session_state[_READ] = (identity, options), table
    return st.session_state[_READ][1]


def _ask(table: Table, choices: Choices) -> tuple[Scene, View, list[str]]:
    """Draw the form, and return the scene that it describes."""
    columns = choose_columns(table, choices)
    first, second, third, fourth = st.columns(4, vertical_alignment="bottom")
    single = len(columns.labels) < 2 and columns.split is None
    unknown = first.number_input(
        "Unknown classes",
        0,
        MAX_CLASSES - 1,
        disabled=not single,
        help="How many classes to look for that have no label. You can change this later.",
        **choices.control("unknown", choices.given.get("unknown", 0) * single),
    )
    revealing = single and columns.truth is not None
    per_class = second.number_input(
        "Labels to reveal per class",
        0,
        100,
        disabled=not revealing,
        help="Label this many more points of each known class, drawn at random from the truth.",
        **choices.control("reveal", choices.given.get("reveal", not columns.labels) * revealing),
    )
    read = (item for name in columns.features for item in readings(table, name).values())
    fill = any(item.missing.any() for item in read) and fourth.checkbox(
        "Fill in missing values",
        help="Give each its column's median. Otherwise such rows are kept, with blank results.",
        **choices.kept("fill", False),
    )
    standardise = choices.given.get("standardise")
    scene, notes = table_scene(table, columns, unknown, standardise=standardise, fill_missing=fill)
    choose_scaling(fourth, scene, choices)
    return reveal(scene, per_class, seed=0), choose_view(third, scene, choices), notes


def _change_view(lab: Lab) -> None:
    scene = lab.scene
    if "data-view" not in st.session_state:
        Choices.forget()  # The form has just opened: what was never applied must not show.
    choices = Choices("current data")
    st.markdown(f"**{plain(scene.source.name if scene.source else 'Points')}** · {_summary(scene)}")
    first, second, *_ = st.columns(4, vertical_alignment="bottom")
    view, standardise = choose_view(first, scene, choices), choose_scaling(second, scene, choices)
    if st.button("Apply", type="primary"):
        if standardise != scene.settings.standardise:
            # σ is a distance, in the old units.
            scene = set_everywhere(scene, standardise=standardise, sigma=None)
        try:
            _finish(lab, scene, view)
        except SceneError as error:
            st.error(plain(error))


def _summary(scene: Scene) -> str:
    count, features = scene.points.shape
    return (
        f"{count:,} rows · {features:,} features · {scene.labelled.sum():,} labelled · "
        f"{len(scene.known)} known and {len(scene.unknown)} unknown classes"
    )


def _for_page(message: str) -> str:
    """The reader's messages name the command line's flags; here each choice has a control."""
    return plain(re.sub(r" \(--[a-z-]+\)", "", message))

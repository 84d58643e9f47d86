"""The lessons' column: the list of lessons, or one step beside the live playground."""

from pathlib import Path

import streamlit as st

from ..lessons.reading import BUILTIN, Lesson, builtin_lesson, from_token, read_lesson, to_token
from ..live.lab import Lab
from ..scene.model import SceneError
from .lesson_step import OWN, go, show_piece, show_step
from .text import plain

_STYLE = Path(__file__).parents[1] / "canvas" / "styles" / "lesson.css"


def show(lab: Lab) -> None:
    """Draw what the query's ``lesson`` and ``step`` ask for."""
    st.html(_STYLE)
    name = st.query_params.get("lesson", "")
    with st.container(key="lesson", gap="xsmall"):
        try:
            lesson = _find(name) if name else None
        except SceneError as error:
            st.error(plain(error))
            lesson = None
        if lesson is None:
            lab.leave_lesson()
            _index()
        else:
            show_step(lab, name, lesson)


def _find(name: str) -> Lesson:
    if name in BUILTIN:
        return builtin_lesson(name)
    if not name.startswith(OWN):
        raise SceneError("There is no lesson of that name. Choose one below.")
    if st.session_state.get("own lesson", ("",))[0] != name:
        if name == OWN:
            raise SceneError("That lesson was too long for a link. Open its file again below.")
        st.session_state["own lesson"] = name, from_token(name.removeprefix(OWN))
    return st.session_state["own lesson"][1]


def _index() -> None:
    st.session_state.pop("lesson reset", None)
    st.subheader("Lessons", anchor=False)
    lessons = {name: builtin_lesson(name) for name in BUILTIN}
    minutes = sum(lesson.document.minutes or 0 for lesson in lessons.values())
    st.caption(
        f"About {minutes} minutes in all. Each step has a scene of its own, "
        "and yours waits in the Playground."
    )
    with st.container(key="lesson-list", gap=None):
        for number, (name, lesson) in enumerate(lessons.items(), 1):
            document = lesson.document
            label = f"**{number} · {plain(document.title)}**"
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(label, type="tertiary", on_click=go, args=(name, 1))
                show_piece("dots", name, steps=lesson.keys)
            st.caption(f"{plain(document.summary)} {document.minutes}\u00a0min.")
            st.space("small")
    show_piece("index")
    with st.expander("Your own lesson", expanded="lesson fault" in st.session_state):
        st.file_uploader("Open a lesson file", type="toml", key="lesson file", on_change=_open)
        if fault := st.session_state.get("lesson fault"):
            st.error(plain(fault))
        st.download_button(
            "Download one to start from",
            builtin_lesson(next(iter(BUILTIN))).content,
            "lesson.toml",
            on_click="ignore",
            help="A lesson is a text file. Change it in any editor, then open it here.",
        )


def _open() -> None:
    st.session_state.pop("lesson fault", None)
    if (upload := st.session_state["lesson file"]) is None:
        return
    try:
        lesson = read_lesson(upload.getvalue())
    except SceneError as error:
        st.session_state["lesson fault"] = str(error)
        return
    name = OWN + (to_token(lesson) or "")
    st.session_state["own lesson"] = name, lesson
    go(name, 1)

"""One step of a lesson: its way onward, its text, its task and its figure."""

from typing import Any

import streamlit as st

from ..lessons.reading import BUILTIN, Lesson, Step
from ..live.lab import Lab
from .address import show_address
from .lesson_figures import show_figure
from .modules import component
from .text import plain

#: In ``?lesson=``: this, then a lecturer's whole lesson, or alone if that is too long for a link.
OWN = "~"


def go(name: str, number: int | None = None) -> None:
    """Open a step afresh, or the list of lessons."""
    st.session_state["lesson reset"] = True
    st.session_state["lesson visit"] = st.session_state.get("lesson visit", 0) + 1
    others = {key: value for key, value in st.query_params.items() if key != "step"}
    # One change of the query makes one entry in the browser's history.
    st.query_params.from_dict(others | {"lesson": name} | ({"step": str(number)} if number else {}))


def show_piece(piece: str, key: str = "", **data: Any) -> None:
    """Draw one of the pieces in ``canvas/controls/task.js``, which know the reader's progress."""
    width = "content" if piece == "dots" else "stretch"
    component("lesson_piece", "controls/task.js")(
        key=f"{piece}-{key}", data={"piece": piece, **data}, width=width
    )


def show_step(lab: Lab, name: str, lesson: Lesson) -> None:
    """Draw the step that the query asks for, and put its scene on the stage."""
    count, asked = len(lesson.steps), st.query_params.get("step")
    number = int(asked) if asked in [str(each + 1) for each in range(count)] else 1
    step, desk = lesson.steps[number - 1], lesson.keys[number - 1]
    record, lab.goals = step.record, {desk: step.record.goals}
    if lab.open_lesson(desk, step.scene, reset=st.session_state.pop("lesson reset", False)):
        look = record.model_dump(include={"overlays", "enlarged", "discover", "chart", "tool"})
        lab.tell(present=look | {"focus": step.scene.classes[0].id, "view": None, "step": desk})
        lab.announce()

    _navigation(name, number, count)
    with st.container(key="lesson-about", horizontal=True, vertical_alignment="center"):
        st.caption(f"{plain(lesson.document.title)} · step {number} of {count}")
        _link(name, number)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.subheader(plain(record.title), anchor=False)
        st.toggle("Read", key="lesson-read")
        show_piece("dots", steps=lesson.keys, current=desk)
    with st.container(key="lesson-text", gap="xsmall"):
        st.markdown("\n\n".join(map(plain, record.text.split("\n\n"))))
        if record.formula:
            st.latex(record.formula)
    show_piece("task", step=desk, **_task(step))
    if record.figure:
        show_figure(
            record.figure, lab, step.scene, f"{desk}-{st.session_state.get('lesson visit')}"
        )


def _task(step: Step) -> dict[str, Any]:
    record = step.record
    goals = [
        {"text": goal.text, "control": goal.pointed_at, "classes": goal.class_ids(step.scene)}
        for goal in record.goals
    ]
    return {"text": record.task, "controls": record.controls, "goals": goals}


def _link(name: str, number: int) -> None:
    with st.popover("Link", type="tertiary", icon=":material/link:", help="A link to this step"):
        if name == OWN:
            st.write("This lesson is too long for a link. To share it, hand out its file.")
        else:
            show_address(f"?lesson={name}&step={number}", "step")


def _navigation(name: str, number: int, count: int) -> None:
    """Draw the buttons above the text, where they stay put from step to step."""
    names = list(BUILTIN)
    if number < count:
        label, onward = "Next", (name, number + 1)
    elif name in names[:-1]:
        label, onward = "Next lesson", (names[names.index(name) + 1], 1)
    else:
        label, onward = "Finish", ("", 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.button("All lessons", type="tertiary", icon=":material/list:", on_click=go, args=("",))
        st.button("Back", disabled=number == 1, on_click=go, args=(name, number - 1))
        st.button("Reset", on_click=go, args=(name, number))
        st.button(label, key="onward", type="primary", width="stretch", on_click=go, args=onward)

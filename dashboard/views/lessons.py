"""The lessons' sidebar: the list of lessons, or one step beside the live playground."""

import streamlit as st

from ..lessons.reading import BUILTIN, Lesson, builtin_lesson, from_token, read_lesson, to_token
from ..live.lab import Lab
from ..scene.model import SceneError
from .address import show_address
from .lesson_figures import show_figure
from .text import plain

#: In ``?lesson=``: this, then a lecturer's whole lesson, or alone if that is too long for a link.
_OWN = "~"

_STYLE = """<style>
body:not(:has([data-testid="stExpandSidebarButton"])) [data-testid="stSidebar"] {
  min-width: min(370px, 90vw) !important;
}
[data-testid="stSidebarContent"] { padding: 0 14px; }
[data-testid="stSidebarHeader"] { height: 0; margin: 0; position: relative; top: 30px; z-index: 1; }
[data-testid="stSidebarUserContent"] { padding: 14px 0 20px; }
[data-testid="stExpandSidebarButton"] {
  position: fixed; left: 12px; bottom: 12px; width: auto; height: 44px; padding: 0 16px 0 10px;
  gap: 4px; border-radius: 22px; background: #4553d8 !important; color: white !important;
}
[data-testid="stExpandSidebarButton"] * { color: inherit !important; }
[data-testid="stExpandSidebarButton"]::after { content: "Lesson"; }
.st-key-lesson [data-stale] { opacity: 1; }
.st-key-lesson p { line-height: 1.45; }
.st-key-lesson h3 { padding: 0 0 1rem; }
.st-key-lesson .katex-display { margin: 0 0 14px; padding: 3px 0; overflow: auto hidden; }
.st-key-lesson .katex { font-size: 1.08em; }
.st-key-lesson [data-testid="stAlertContainer"] { padding: 10px 12px; }
.st-key-lesson-list button { min-height: 0; }
</style>"""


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
            _index()
        else:
            _step(lab, name, lesson)


def _find(name: str) -> Lesson:
    if name in BUILTIN:
        return builtin_lesson(name)
    if not name.startswith(_OWN):
        raise SceneError("There is no lesson of that name. Choose one below.")
    if st.session_state.get("own lesson", ("",))[0] != name:
        if name == _OWN:
            raise SceneError("That lesson was too long for a link. Open its file again below.")
        st.session_state["own lesson"] = name, from_token(name.removeprefix(_OWN))
    return st.session_state["own lesson"][1]


def _go(name: str, number: int | None = None) -> None:
    st.session_state.pop("lesson step", None)
    others = {key: value for key, value in st.query_params.items() if key != "step"}
    # One change of the query makes one entry in the browser's history.
    st.query_params.from_dict(others | {"lesson": name} | ({"step": str(number)} if number else {}))


def _index() -> None:
    st.subheader("Lessons", anchor=False)
    lessons = {name: builtin_lesson(name).document for name in BUILTIN}
    minutes = sum(document.minutes or 0 for document in lessons.values())
    st.caption(
        f"About {minutes} minutes in all. Each step sets up the playground; "
        "Undo brings back what you had."
    )
    with st.container(key="lesson-list", gap=None):
        for number, (name, document) in enumerate(lessons.items(), 1):
            label = f"**{number} · {plain(document.title)}**"
            st.button(label, type="tertiary", on_click=_go, args=(name, 1))
            st.caption(f"{plain(document.summary)} {document.minutes}\u00a0min.")
            st.space("small")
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
    name = _OWN + (to_token(lesson) or "")
    st.session_state["own lesson"] = name, lesson
    _go(name, 1)


def _step(lab: Lab, name: str, lesson: Lesson) -> None:
    numbers = [str(number) for number in range(1, len(lesson.steps) + 1)]
    asked = st.query_params.get("step")
    number = int(asked) if asked in numbers else 1
    step = lesson.steps[number - 1]
    record = step.record
    if st.session_state.get("lesson step") is not step:
        st.session_state["lesson step"] = step
        lab.replace(step.scene)
        look = record.model_dump(include={"overlays", "enlarged", "chart", "tool"})
        lab.present(**look, focus=step.scene.classes[0].id, view=None)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("All lessons", type="tertiary", icon=":material/list:", on_click=_go, args=("",))
        _link(name, number)
    _navigation(name, number, len(numbers))
    st.caption(f"{plain(lesson.document.title)} · step {number} of {len(numbers)}")
    st.subheader(plain(record.title), anchor=False)
    st.markdown("\n\n".join(map(plain, record.text.split("\n\n"))))
    if record.formula:
        st.latex(record.formula)
    st.info(f"**Try:** {plain(record.task)}")
    if record.figure:
        show_figure(record.figure, lab, step.scene)


def _link(name: str, number: int) -> None:
    with st.popover("Link to this step", type="tertiary", icon=":material/link:"):
        if name == _OWN:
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
    with st.container(horizontal=True):
        st.button("Back", disabled=number == 1, on_click=_go, args=(name, number - 1))
        st.button("Reset", help="Put this step's scene back.", on_click=_go, args=(name, number))
        st.button(label, key="onward", type="primary", width="stretch", on_click=_go, args=onward)

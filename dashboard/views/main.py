"""The page: the live canvas, and the dialogs and views that its header opens."""

from importlib import import_module

import streamlit as st

from ..live.lab import Lab
from ..scene.opening import offered
from .modules import component

_FRAME = """<style>
[data-testid="stMainBlockContainer"] { padding: 0 14px 10px; max-width: none; }
[data-testid="stHeader"] { background: none; pointer-events: none; height: 48px; min-height: 0; }
[data-testid="stHeader"] div { pointer-events: none; }
[data-testid="stHeader"] button { pointer-events: auto; }
[data-testid="stStatusWidget"] { display: none; }
.st-key-canvas[data-stale] { opacity: 1; }
</style>"""

_PAGES = ("discover", "experiments")
_PLACES = {"playground": {}, "lessons": {"lesson": ""}} | {page: {"page": page} for page in _PAGES}
_DIALOGS = {"data": "Your data", "share": "Share and export"}


def _view(name: str, lab: Lab) -> None:
    """Draw a view, importing it only now so that the first screen does not wait for it."""
    import_module(f".{name}", __package__).show(lab)


def _navigate() -> None:
    """Follow the header's buttons, which name a dialog or a place."""
    action = st.session_state["canvas"].get("action")
    if action in _DIALOGS:
        st.session_state["dialog"] = action
    if action == "data" and (
        "lesson" in st.query_params or st.query_params.get("page") == "experiments"
    ):
        action = "playground"  # That is where the imported points will show.
    if action in _PLACES:
        kept = {name: st.query_params[name] for name in ("hide",) if name in st.query_params}
        st.query_params.from_dict(kept | _PLACES[action])


def show() -> None:
    st.set_page_config("Volume Lab", layout="wide")
    st.html(_FRAME)
    if "lab" not in st.session_state:
        st.session_state["lab"] = Lab(offered(st.query_params.get("open")))
    lab = st.session_state["lab"]

    place = "lessons" if "lesson" in st.query_params else "playground"
    if st.query_params.get("page") in _PAGES:
        place = st.query_params["page"]
    if place == "lessons":
        _view("lessons", lab)
    else:
        lab.leave_lesson()
    # The canvas hears of a run only if its data differ.
    run = st.session_state["run"] = st.session_state.get("run", 0) + 1
    component("volumelab", "main.js")(
        key="canvas",
        data={
            "token": lab.token,
            "run": run,
            "place": place,
            "hide": st.query_params.get("hide", ""),
        },
        on_action_change=_navigate,
        on_rerun_change=lambda: None,
    )
    if place == "experiments":
        _view("experiments", lab)
    if dialog := st.session_state.pop("dialog", None):
        st.dialog(_DIALOGS[dialog], width="large")(_view)(dialog, lab)

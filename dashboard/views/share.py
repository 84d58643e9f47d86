"""The Share dialog: a link, the scene file, and the results as a table, figures and a script."""

from collections.abc import Callable

import streamlit as st

from ..exports.interactive import regions_html
from ..exports.script import result_script
from ..exports.slides import regions_image
from ..exports.table import results_csv
from ..live.lab import Lab
from ..scene.link import to_link
from ..scene.model import Scene, SceneError
from ..scene.storage import from_file, to_file
from .address import show_address
from .text import plain

#: The names that ``?hide=`` takes.
_HIDEABLE = {
    "header": "Header",
    "tools": "Tools",
    "classes": "Classes",
    "matrix": "P editor",
    "sliders": "Sliders",
    "curves": "Curves",
    "advice": "Advice",
}
_ALL_PANELS = "All panels"


def show(lab: Lab) -> None:
    """Draw the dialog's body. A download is built only when its button is pressed."""
    scene = lab.scene
    _link(scene)
    keeping, results = st.columns(2, gap="large")
    with keeping:
        _file(lab, scene)
    with results:
        _results(lab)


def _link(scene: Scene) -> None:
    token = to_link(scene)
    if token is None:
        st.warning("This scene is too large for a link. Save it as a file below, and send that.")
        return
    table = ", with every column of your table" if scene.source else ""
    st.markdown(f"**Link** · It holds the points, labels, P and settings{table}.")
    address = st.container()
    hidden = st.pills(
        "Hide these, for a course page",
        _HIDEABLE,
        format_func=_HIDEABLE.__getitem__,
        selection_mode="multi",
    )
    query = f"?hide={','.join(hidden)}" if hidden else ""
    with address:
        show_address(f"{query}#scene={token}", "scene")


def _file(lab: Lab, scene: Scene) -> None:
    def save() -> bytes:
        content = to_file(scene)
        lab.mark_saved()
        return content

    st.markdown("**Scene file**")
    _download("Save scene", save, "scene.json", "Everything in the scene, whatever its size.")
    upload = st.file_uploader("Open a scene file", type="json")
    if upload is not None:
        try:
            lab.replace(from_file(upload.getvalue()))
        except SceneError as error:
            st.error(plain(error))
        else:
            st.rerun()


def _results(lab: Lab) -> None:
    st.markdown("**Results**")
    results = lab.results()
    if not results.outcomes:
        st.info(plain(results.blocked or next(iter(results.failures.values()))))
        return
    panels = dict.fromkeys(results.scene.settings.panels)
    solved = [name for name in panels if name in results.outcomes] or list(results.outcomes)

    def offer(
        label: str, file_name: str, hint: str, export: Callable[..., bytes], *choices: object
    ) -> None:
        def build() -> bytes:
            with lab.worker.lock:
                return export(results, *choices)

        _download(label, build, file_name, hint)

    method = st.selectbox("Predictions of", solved)
    with st.container(horizontal=True):
        offer("CSV", "predictions.csv", "Your rows, with the results added.", results_csv, method)
        offer("Python script", "reproduce.py", "Fits this model again.", result_script, method)

    together = [_ALL_PANELS] if results.scene.marks is None else []
    chosen = st.selectbox("Figure of", together + solved)
    shown = solved if chosen == _ALL_PANELS else [chosen]
    with st.container(horizontal=True):
        offer("SVG", "regions.svg", "For print, or to edit.", regions_image, shown, "svg")
        offer("PNG", "regions.png", "For a 16:9 slide.", regions_image, shown, "png")
        offer("HTML", "regions.html", "To zoom and hover in, even offline.", regions_html, shown)


def _download(label: str, build: Callable[[], bytes], file_name: str, hint: str) -> None:
    st.download_button(
        label, build, file_name, help=hint, on_click="ignore", icon=":material/download:"
    )

"""The Share dialog: a link, the scene file, and the results as a table, figures and a script."""

from collections.abc import Callable

import streamlit as st

from ..analysis.differences import title_of
from ..analysis.wording import in_page_words
from ..exports import animation
from ..exports.interactive import regions_html
from ..exports.report import report_html
from ..exports.script import result_script
from ..exports.slides import regions_image
from ..exports.table import results_csv
from ..live.lab import Lab
from ..scene.link import to_link
from ..scene.look_link import look_ending
from ..scene.model import SceneError
from ..scene.pins import panel_keys, split_key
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
    _link(lab)
    keeping, results = st.columns(2, gap="large")
    with keeping:
        _file(lab)
    with results:
        _results(lab)


def _link(lab: Lab) -> None:
    token = to_link(scene := lab.scene)
    if token is None:
        st.warning("This scene is too large for a link. Save it as a file below, and send that.")
        return
    table = ", with every column of your table" if scene.source else ""
    st.markdown(f"**Link** · It holds the points, labels, P, settings, zoom and overlays{table}.")
    address = st.container()
    hidden = st.pills(
        "Hide these, for a course page",
        _HIDEABLE,
        format_func=_HIDEABLE.__getitem__,
        selection_mode="multi",
    )
    query = f"?hide={','.join(hidden)}" if hidden else ""
    with address:
        show_address(f"{query}#scene={token}{look_ending(lab.look, scene, lab.epoch)}", "scene")


def _file(lab: Lab) -> None:
    def save() -> bytes:
        content = to_file(scene := lab.scene)
        lab.mark_saved(scene)
        return content

    st.markdown("**Scene file**")
    _download("Save scene", save, "scene.json", "Everything in the scene, whatever its size.")
    upload = st.file_uploader("Open a scene file", type="json")
    if upload is not None:
        try:
            opened = from_file(upload.getvalue())
        except SceneError as error:
            st.error(plain(error))
        else:
            lab.replace(opened)
            # The file is the visitor's own, so it has gone to the Playground.
            if "lesson" in st.query_params:
                st.query_params.from_dict(
                    {key: st.query_params[key] for key in st.query_params if key == "hide"}
                )
            st.rerun()


def _results(lab: Lab) -> None:
    st.markdown("**Results**")
    results = lab.results()
    if not results.outcomes:
        st.info(plain(results.blocked or in_page_words(next(iter(results.failures.values())))))
        return
    panels = dict.fromkeys(panel_keys(results.scene))
    solved = [name for name in panels if name in results.outcomes] or list(results.outcomes)

    def named(key: str) -> str:
        _, panel = split_key(key)
        return key if panel is None else f"Panel {panel + 1}: {title_of(results.scene, key)}"

    def offer(
        label: str, file_name: str, hint: str, export: Callable[..., bytes], *choices: object
    ) -> None:
        def build() -> bytes:
            with lab.worker.lock:
                return export(lab.results(), *choices)

        _download(label, build, file_name, hint)

    method = st.selectbox("Predictions of", solved, format_func=named)
    with st.container(horizontal=True):
        offer("CSV", "predictions.csv", "Your rows, with the results added.", results_csv, method)
        offer("Python script", "reproduce.py", "Fits this model again.", result_script, method)
        if results.scene.marks is None:
            offer("Report", "report.html", "One page on the classes found.", report_html, method)

    together = [_ALL_PANELS] if results.scene.marks is None else []
    chosen = st.selectbox("Figure of", together + solved, format_func=named)
    shown = solved if chosen == _ALL_PANELS else [chosen]
    with st.container(horizontal=True):
        offer("SVG", "regions.svg", "For print, or to edit.", regions_image, shown, "svg")
        offer("PNG", "regions.png", "For a 16:9 slide.", regions_image, shown, "png")
        offer("HTML", "regions.html", "To zoom and hover in, even offline.", regions_html, shown)

    if len(results.scene.points) > animation.MAX_POINTS:
        st.caption(f"An animation takes at most {animation.MAX_POINTS:,} points.")
        return
    targets, played = animation.targets(results.scene), lab.look.played
    last = next((at for at, each in enumerate(targets) if each in (played, played[::-1])), 0)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        swept = st.selectbox("Animation of", list(targets), last, format_func=targets.__getitem__)
        hint = "That figure, as Play sweeps it. It takes a few seconds."
        offer("GIF", "sweep.gif", hint, animation.regions_gif, shown, swept)


def _download(label: str, build: Callable[[], bytes], file_name: str, hint: str) -> None:
    st.download_button(
        label, build, file_name, help=hint, on_click="ignore", icon=":material/download:"
    )

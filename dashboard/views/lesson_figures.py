"""Puts a step's live figure in the lesson's column."""

import json
from importlib.resources import files

import streamlit as st

from .. import figures
from ..analysis.wording import in_page_words
from ..figures.ellipse import ellipse_figure
from ..figures.lessons import scene_figure
from ..lessons.volumes import ellipse
from ..live.lab import Lab
from ..live.server import PREFIX
from ..scene.model import Scene
from .text import plain

_SCRIPT = (files(figures) / "lesson.js").read_text(encoding="utf-8")
_HTML = '<figure class="lesson-figure"><div class="lesson-plot" role="img"></div><figcaption>'
# Plotly writes its font into each element, so only !important lets the theme through.
_CSS = """
.lesson-figure { margin: 0; }
.lesson-figure figcaption { font-size: 13px; line-height: 1.3; padding-top: 2px; }
.lesson-plot * { font-family: inherit !important; }
.lesson-plot text:not(.scatterlayer *) { fill: var(--st-text-color) !important; }
"""


def show_figure(name: str, lab: Lab, start: Scene, visit: str) -> None:
    """Draw the figure ``name`` for the lab's scene, in a step that began with ``start``.

    The figure's own controls start afresh with each ``visit``.
    """
    similarity = None
    if name == "ellipse":
        similarity = st.slider(
            "Similarity w", -0.9, 0.9, 0.6, 0.1, "%.1f", key=f"similarity-{visit}"
        )
        drawing = ellipse_figure(ellipse(similarity))
    else:
        try:
            with lab.worker.lock:
                drawing = scene_figure(name, lab.results(), start)
        except ValueError as error:
            st.caption(plain(in_page_words(str(error))))
            return
    component = st.components.v2.component(
        "lesson_figure", html=_HTML, css=_CSS, js=_SCRIPT, isolate_styles=False
    )
    component(
        key=f"figure-{name}",
        data=json.dumps({**vars(drawing), "prefix": PREFIX, "w": similarity, "visit": visit}),
    )

"""The decision regions as one HTML file that holds plotly.js, and so needs no network."""

import base64
import io
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go
from PIL import Image
from plotly.subplots import make_subplots

from ..analysis import palette
from ..analysis.solving import Results
from .sheet import FRAME, INK, MUTED, Group, Panel, Sheet, sheet

#: Beyond this many points, WebGL draws them.
_VECTOR_POINTS = 3_000
_CONFIG = {"displaylogo": False, "showSendToCloud": False, "scrollZoom": True}


def regions_html(results: Results, methods: Sequence[str]) -> bytes:
    """Return a page of the methods' regions, which zoom together and name a point on hover."""
    content = sheet(results, methods)
    rows, columns = content.grid
    titles = [f"<b>{_text(panel.title)}</b>  {panel.note}" for panel in content.panels]
    figure = make_subplots(
        rows, columns, subplot_titles=titles, horizontal_spacing=0.015, vertical_spacing=0.14 / rows
    )
    for index, panel in enumerate(content.panels):
        place = {"row": index // columns + 1, "col": index % columns + 1}
        figure.add_layout_image(_image(content, panel), **place)
        filled = [group for group in panel.groups if len(group.rows)]
        traces = [trace for group in filled for trace in _traces(content, group)]
        figure.add_traces(traces, rows=place["row"], cols=place["col"])
    for group in content.legend:
        key = {"name": _text(group.name), "legendgroup": group.class_id, "mode": "markers"}
        figure.add_scatter(x=[None], y=[None], marker=_marker(group, 12), **key)

    left, right, bottom, top = content.window.bounds
    axis = {"showticklabels": False, "showgrid": False, "zeroline": False, "mirror": True}
    border = {"showline": True, "linecolor": FRAME, "constrain": "domain"}
    figure.update_xaxes(axis | border, range=(left, right), matches="x")
    figure.update_yaxes(axis | border, range=(bottom, top), matches="y")
    caption = "<br>".join(map(_text, textwrap.wrap(content.caption, 100)))
    figure.update_layout(
        template="none",
        font={"family": "system-ui, sans-serif", "size": 15, "color": INK},
        margin={"l": 16, "r": 16, "t": 40, "b": 16},
        dragmode="pan",
        xaxis_matches=None,
        yaxis={"matches": None, "scaleanchor": "x"},
        legend={"orientation": "h", "x": 0.5, "xanchor": "center", "y": -0.01, "yanchor": "top"},
        legend_title={"text": caption, "side": "top center", "font": {"color": MUTED, "size": 12}},
    )
    return figure.to_html(_CONFIG, include_plotlyjs=True, default_height="97vh").encode()


def _image(content: Sheet, panel: Panel) -> dict[str, Any]:
    file = io.BytesIO()
    Image.fromarray(panel.image).save(file, "png")
    left, right, bottom, top = content.window.bounds
    return {
        "source": "data:image/png;base64," + base64.b64encode(file.getvalue()).decode("ascii"),
        "x": left,
        "y": top,
        "sizex": right - left,
        "sizey": top - bottom,
        "sizing": "stretch",
        "layer": "below",
    }


def _traces(content: Sheet, group: Group) -> Iterator[Any]:
    scatter = go.Scattergl if len(content.points) > _VECTOR_POINTS else go.Scatter
    x, y = content.points[group.rows].T
    common = {"x": x, "y": y, "mode": "markers", "showlegend": False, "legendgroup": group.class_id}
    size = 1.4 * content.size_of(group)
    if group.labelled:
        ring = {"size": 1.9 * size, "color": "white", "line": {"color": INK, "width": size / 6}}
        yield scatter(common, marker=ring, hoverinfo="skip")
    # Passed as text and not as a template, in which a name could stand for something else.
    name = _text(group.name) + (" (labelled)" if group.labelled else " (seed)" * group.seed)
    yield scatter(common, marker=_marker(group, size), hovertext=name, hoverinfo="x+y+text")


def _marker(group: Group, size: float) -> dict[str, Any]:
    colour, hollow = palette.colour(group.class_id), group.hollow and size > 4
    if group.seed:
        return {"symbol": "star", "size": size, "color": colour, "line": {"color": INK, "width": 1}}
    return {
        "symbol": palette.shape(group.class_id),
        "size": size,
        "color": "white" if hollow else colour,
        "line": {"color": colour if hollow else "white", "width": size / (6 if hollow else 14)},
    }


def _text(text: str) -> str:
    return escape(text, quote=False)

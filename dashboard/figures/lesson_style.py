"""What the lessons' figures share. They are Plotly's plain dictionaries, of a phone's width."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..analysis.palette import GRID

Figure = dict[str, Any]


@dataclass(frozen=True)
class Drawing:
    """A figure with a line of text. With ``readings``, it has a handle (see ``lesson.js``)."""

    figure: Figure
    text: str
    readings: list[dict[str, Any]] | None = None


def frame(traces: list[Figure], xaxis: Figure, yaxis: Figure, height: int = 195) -> Figure:
    """Return a transparent figure. Traces that have a name get a place in its legend."""
    named = any(trace.get("showlegend") for trace in traces)
    layout = {
        "xaxis": xaxis,
        "yaxis": yaxis,
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 26 if named else 4, "b": 4},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "font": {"size": 11},
        "showlegend": named,
        "paper_bgcolor": "transparent",
        "plot_bgcolor": "transparent",
    }
    return {"data": traces, "layout": layout}


def axis(title: str, **options: Any) -> Figure:
    plain = {"zeroline": False, "gridcolor": GRID, "automargin": True, "tickangle": 0}
    return {"title": {"text": title, "standoff": 4}, **plain, **options}


def line(x: ArrayLike, y: ArrayLike, colour: str, name: str = "", **style: Any) -> Figure:
    return _trace(x, y, name) | {"mode": "lines", "line": {"color": colour, "width": 2, **style}}


def dots(x: ArrayLike, y: ArrayLike, colour: str, name: str = "", **style: Any) -> Figure:
    return _trace(x, y, name) | {"mode": "markers", "marker": {"color": colour, "size": 6, **style}}


def _trace(x: ArrayLike, y: ArrayLike, name: str) -> Figure:
    # JSON has no NaN, and Plotly takes null as a gap.
    across, up = (np.asarray(values, dtype=float) for values in (x, y))
    x, y = (
        np.where(np.isfinite(values), values, np.array(None)).tolist() for values in (across, up)
    )
    return {"type": "scatter", "x": x, "y": y, "name": name, "showlegend": bool(name)}

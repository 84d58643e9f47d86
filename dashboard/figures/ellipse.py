"""The MAVR paper's Figure 1, live: a hypothesis space cut into four equivalence classes."""

import numpy as np

from ..analysis.palette import ACCENT, CONTRAST, QUIET
from ..lessons.volumes import Ellipse
from .lesson_style import Drawing, Figure, frame, line

_NAMES = ("C₁", "C₂", "C₃", "C₄")
_SIGNS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def ellipse_figure(space: Ellipse) -> Drawing:
    """Draw the quadrants with their volumes, the principal axes and the hypothesis h."""
    reach = 1.12 * float(np.abs(space.rim).max())
    traces, notes = [], []
    for index, (name, area, signs) in enumerate(zip(_NAMES, space.areas, _SIGNS, strict=True)):
        x, y = np.vstack(
            [[0, 0], space.rim.take(range(90 * index, 90 * index + 91), 0, mode="wrap")]
        ).T
        colour = CONTRAST if index % 2 else ACCENT
        traces.append(line(x, y, colour, width=0) | {"fill": "toself", "fillcolor": _pale(colour)})
        corner = {"x": 0.5 + 0.45 * signs[0], "y": 0.5 + 0.3 * signs[1], "xref": "paper"}
        notes.append(corner | {"yref": "paper", "text": f"<b>{name}</b><br>{area:.2f}"})
    x, y = space.rim[[*range(360), 0]].T
    traces.append(line(x, y, ACCENT, width=1.5))
    traces.append(
        line([-reach, reach, np.nan, 0, 0], [0, 0, np.nan, -reach, reach], QUIET, width=1)
    )
    notes.append({"x": reach, "y": 0, "text": "h₁", "xanchor": "right", "yanchor": "top"})
    notes.append({"x": 0, "y": reach, "text": "h₂", "xanchor": "right", "yanchor": "top"})
    longest_first = (45, 135) if space.areas[0] >= space.areas[1] else (135, 45)
    for name, degrees in zip(("v₁", "v₂"), longest_first, strict=True):
        x, y = space.rim[degrees].tolist()
        traces.append(line([-x, x], [-y, y], QUIET, width=1, dash="dash"))
        notes.append({"x": x, "y": y, "text": name, "xshift": 9 * np.sign(x), "yshift": 9})

    marker = {
        "size": [0, 22],
        "color": ACCENT,
        "opacity": 1,
        "line": {"color": "white", "width": 2},
    }
    handle: Figure = {"mode": "lines+markers+text", "marker": marker, "text": ["", "<b>h</b>"]}
    traces.append(
        line([0, 0], [0, 0], ACCENT, width=2.5) | handle | {"textfont": {"color": "white"}}
    )

    hidden = {"visible": False, "range": [-reach, reach]}
    figure = frame(traces, hidden | {"scaleanchor": "y"}, hidden, height=200)
    figure["layout"] |= {
        "margin": dict.fromkeys("lrtb", 0),
        "annotations": [note | {"showarrow": False} for note in notes],
    }
    readings = [
        {"rim": rim.tolist(), "V": space.approximation[degrees], "text": _reading(space, degrees)}
        for degrees, rim in enumerate(space.rim)
    ]
    return Drawing(figure, "The hypothesis h. Drag it, or use the arrow keys.", readings)


def _reading(space: Ellipse, degrees: int) -> str:
    index = degrees // 90
    where = f"h is in {_NAMES[index]}, of volume {space.areas[index]:.2f}"
    where = where if degrees % 90 else "h is on a border"
    return f"V(h) = {space.approximation[degrees]:.2f}. {where}."


def _pale(colour: str) -> str:
    return "rgba({}, {}, {}, 0.25)".format(*bytes.fromhex(colour[1:]))

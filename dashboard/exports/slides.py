"""The decision regions as SVG or PNG, in the shape of a slide.

Matplotlib draws them, because Plotly needs a browser on the server to make an image.
"""

import io
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from ..analysis import palette
from ..analysis.solving import Results
from .sheet import FRAME, INK, MUTED, Group, Panel, Sheet, sheet

_INCHES = (12.8, 7.2)
_DOTS_PER_INCH = {"png": 200, "svg": 120}
_MARKERS = dict(zip(palette.SHAPES, "os^DvPX", strict=True))
#: Beyond this many points, an SVG holds them as one picture, so that editors can still open it.
_VECTOR_POINTS = 5_000
#: The legend's lines add up to this height, where the smallest font allows it.
_LEGEND_POINTS = 85
_STYLE: Any = {
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "font.size": 14,
    "svg.fonttype": "none",
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
}
#: Matplotlib's settings are global, and each visitor's download has its own thread.
_DRAWING = threading.Lock()


def regions_image(results: Results, methods: Sequence[str], kind: str) -> bytes:
    """Return the methods' regions as a file of the ``kind`` "svg" or "png" (2560 × 1440)."""
    content, file = sheet(results, methods), io.BytesIO()
    with _DRAWING, matplotlib.rc_context(_STYLE):
        figure = _figure(content)
        _draw_legend(figure, content)
        figure.savefig(file, format=kind, dpi=_DOTS_PER_INCH[kind])
    return file.getvalue()


def frames(slides: Sequence[tuple[str, Sheet]]) -> Iterator[NDArray[np.uint8]]:
    """Yield each heading with its sheet as RGB, at 1280 × 720, all in the first one's layout."""
    figure = None
    for heading, content in slides:
        with _DRAWING, matplotlib.rc_context(_STYLE):
            if figure is None:
                figure = _figure(content)
                every_panel = [panel for _, each in slides for panel in each.panels]
                _draw_legend(figure, replace(content, panels=every_panel))
                canvas = FigureCanvasAgg(figure)
            else:
                figure.set_layout_engine("none")
                for axes, panel in zip(figure.axes, content.panels, strict=True):
                    for artist in (*axes.images, *axes.lines):
                        artist.remove()
                    _draw_panel(axes, content, panel)
            figure.suptitle(heading, x=0.3, ha="left", fontsize=20, fontweight="bold")
            canvas.draw()
        yield np.array(canvas.buffer_rgba())[..., :3]


def _figure(content: Sheet) -> Figure:
    layout = ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.14, compress=True)
    figure = Figure(_INCHES, dpi=100, layout=layout, facecolor="white")
    for index, panel in enumerate(content.panels, 1):
        _draw_panel(figure.add_subplot(*content.grid, index), content, panel)
    return figure


def _draw_panel(axes: Axes, content: Sheet, panel: Panel) -> None:
    axes.imshow(panel.image, extent=content.window.bounds, interpolation="bilinear")
    axes.set_autoscale_on(False)
    many = len(content.points) > _VECTOR_POINTS
    for group in panel.groups:
        x, y = content.points[group.rows].T
        size = content.size_of(group)
        if group.labelled:
            axes.plot(x, y, "o", ms=size * 1.9, mfc="white", mec=INK, mew=size / 6, rasterized=many)
        axes.plot(x, y, rasterized=many, **_marker(group, size))
    small = len(content.panels) > 6
    axes.set_title(panel.title, loc="left", fontsize=10 if small else 16, fontweight="bold")
    axes.set_title(panel.note, loc="right", fontsize=8 if small else 14, color=MUTED)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set_color(FRAME)


def _draw_legend(figure: Figure, content: Sheet) -> None:
    groups = content.legend
    font, columns = _legend_shape([group.name for group in groups])
    legend = figure.legend(
        [Line2D([], [], **_marker(group, font / 1.4)) for group in groups],
        [group.name for group in groups],
        loc="outside lower center",
        ncols=columns,
        fontsize=font,
        labelspacing=0.3,
        frameon=False,
        handletextpad=0.2,
        columnspacing=1.4,
        title=content.caption,
        title_fontsize=12 if len(content.caption) < 110 else 9,
    )
    legend.get_title().set_color(MUTED)


def _legend_shape(names: list[str]) -> tuple[float, int]:
    """Return the largest font at which the legend leaves the panels room, and its columns."""
    for font in (14, 12, 10, 8, 7, 6, 5):
        columns = min(len(names), 1400 // (font * (max(map(len, names)) + 6)))
        if font * ceil(len(names) / columns) <= _LEGEND_POINTS:
            break
    return font, columns


def _marker(group: Group, size: float) -> dict[str, Any]:
    colour, hollow = palette.colour(group.class_id), group.hollow and size > 3
    if group.seed:
        return {"linestyle": "none", "marker": "*", "ms": size, "mfc": colour, "mec": INK}
    return {
        "linestyle": "none",
        "marker": _MARKERS[palette.shape(group.class_id)],
        "markersize": size
        * (0.85 if palette.shape(group.class_id) in ("square", "diamond") else 1),
        "markerfacecolor": "white" if hollow else colour,
        "markeredgecolor": colour if hollow else "white",
        "markeredgewidth": size / 6 if hollow else size / 14,
    }

"""How each class looks, on the canvas and in every figure.

The first colours follow Okabe and Ito's colour-blind-safe set, shifted to read on light and dark
backgrounds alike. Each further one is as far as can be from all before it, so that every
class of a scene has its own. Seven shapes take turns.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..scene.model import MAX_CLASSES

COLOURS = (
    "#2b83d6",
    "#ec8b12",
    "#10a37f",
    "#d168a8",
    "#8a6fe8",
    "#d9482b",
    "#b5a600",
    "#45bbe6",
    "#a3703f",
    "#7ab531",
    "#f27d88",
    "#4f63a8",
)

#: Plotly's marker symbols; the canvas draws the same outlines.
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")

NO_EVIDENCE = "#949aa5"

#: For curves and axes: mid-tones, which read on the light theme and on the dark one.
ACCENT, CONTRAST, QUIET, GRID = "#5f6cf0", "#d9822b", "#8b92a3", "rgba(139,146,163,0.18)"


def colour(class_id: int) -> str:
    """Return the class's colour, or grey for no class."""
    return NO_EVIDENCE if class_id < 0 else _colours()[class_id % MAX_CLASSES]


def shape(class_id: int) -> str:
    """Return the class's marker symbol."""
    return SHAPES[max(class_id, 0) % len(SHAPES)]


@cache
def _colours() -> list[str]:
    levels = range(0, 256, 17)
    offered = [f"#{r:02x}{g:02x}{b:02x}" for r in levels for g in levels for b in levels]
    places = _oklab(offered)
    lightness, chroma = places[:, 0], np.hypot(*places[:, 1:].T)
    # Mid-tones show on both themes, and grey is kept for no evidence.
    usable = (lightness > 0.48) & (lightness < 0.8) & (chroma > 0.06) & (chroma < 0.22)
    room = usable * np.linalg.norm(places[:, None] - _oklab(COLOURS), axis=2).min(axis=1)
    colours = list(COLOURS)
    while len(colours) < MAX_CLASSES:
        farthest = room.argmax()
        colours.append(offered[farthest])
        room = np.minimum(room, np.linalg.norm(places - places[farthest], axis=1))
    return colours


def _oklab(colours: Sequence[str]) -> NDArray[np.float64]:
    """Return coordinates in Ottosson's Oklab, where distance is the difference that people see."""
    rgb = np.array([list(bytes.fromhex(each[1:])) for each in colours]) / 255
    cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]
    axes = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
    return np.cbrt(rgb**2.2 @ np.transpose(cones)) @ np.transpose(axes)

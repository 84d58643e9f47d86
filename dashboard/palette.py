"""How each class looks, on the canvas and in every figure.

The first colours follow Okabe and Ito's colour-blind-safe set, shifted to read on light and dark
backgrounds alike. Twelve colours against seven shapes give every class id its own pair.
"""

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
    return NO_EVIDENCE if class_id < 0 else COLOURS[class_id % len(COLOURS)]


def shape(class_id: int) -> str:
    """Return the class's marker symbol."""
    return SHAPES[max(class_id, 0) % len(SHAPES)]

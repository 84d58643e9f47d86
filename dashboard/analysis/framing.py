"""Which part of the plane the panels show, and how finely it is shaded."""

from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from ..scene.look import View
from .regions import Window, bounding_box, extent

_MARGIN = 1.14
#: Cells are at least this many pixels wide, and grow so that a panel has no more than so many.
_CELL_PIXELS, _MOST_CELLS = 2.5, 16_000


def fitted_view(points: NDArray[np.float64], epoch: int) -> View:
    """Return a view of all the points."""
    if not len(points):
        return View(centre=(0, 0), span=(12, 8), epoch=epoch)
    low, high = bounding_box(points)
    span = np.clip(np.maximum(high - low, extent(points) / 10) * _MARGIN, 1e-150, 1e150)
    return View(centre=tuple((low + high) / 2), span=tuple(span), epoch=epoch)


def window_of(view: View, size: tuple[int, int]) -> Window:
    """Return the grid that covers a panel of this size in pixels."""
    width, height = size
    scale = max(view.span[0] / width, view.span[1] / height)
    pixels = max(_CELL_PIXELS, sqrt(width * height / _MOST_CELLS))
    left, top = view.centre[0] - scale * width / 2, view.centre[1] + scale * height / 2
    return Window(left, top, scale * pixels, ceil(width / pixels), ceil(height / pixels))

"""Decision regions: each method's result spread over a grid of the plane."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt

from ...solver.estimators.on_graph import OnGraph
from ...solver.graphs.workspace import Workspace
from ..scene.model import NONE, Scene
from .solving import Outcome
from .stencil import Stencil, stencil_of

#: Shading halves at this share of the cloud's extent from the nearest point.
_FADE_DISTANCE = 0.11
#: The strength that is left on a boundary, and that of a region with no evidence.
_FAINTEST, _GREY = 0.16, 0.6


def bounding_box(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the lowest and the highest corner, kept to where squared distances stay finite."""
    corners = [[pick(column) for column in points.T] for pick in (np.min, np.max)]
    return np.clip(corners, -1e140, 1e140)


def extent(points: NDArray[np.float64]) -> float:
    """Return the longer side of the points' bounding box, or a usable length if it has none."""
    if not len(points):
        return 10.0
    low, high = bounding_box(points)
    return float((high - low).max() or max(10.0, abs(low).max() * 1e-3))


@dataclass(frozen=True)
class Window:
    """A rectangle of the plane, cut into square cells. Row 0 is at the top."""

    left: float
    top: float
    cell: float
    columns: int
    rows: int

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, right, bottom and top."""
        right, bottom = self.left + self.cell * self.columns, self.top - self.cell * self.rows
        return self.left, right, bottom, self.top

    def centres(self) -> NDArray[np.float64]:
        """Return the cells' centres, row by row, of shape (rows × columns, 2)."""
        xs = self.left + self.cell * (np.arange(self.columns) + 0.5)
        ys = self.top - self.cell * (np.arange(self.rows) + 0.5)
        return np.column_stack([np.tile(xs, self.rows), np.repeat(ys, self.columns)])


@dataclass(frozen=True, eq=False)
class Shading:
    """For each cell, row by row, a class id or ``NONE`` and a strength from 0 to 1."""

    class_ids: NDArray[np.int16]
    strength: NDArray[np.float64]


class Ground:
    """What shading a window needs that depends on the points alone.

    Parameters
    ----------
    scene : Scene
        It has at least one point. Only its points matter.
    window : Window
    workspace : Workspace, optional
        Of the scene's features, to share its search for neighbours.
    earlier : Ground, optional
        Of the scene before an edit, whose work is kept for the cells that the edit does not reach.
    """

    def __init__(
        self,
        scene: Scene,
        window: Window,
        workspace: Workspace | None = None,
        earlier: "Ground | None" = None,
    ) -> None:
        self.shown, self.window = scene.shown, window
        self._projected = scene.projection is not None or scene.settings.standardise
        self._plane = None if self._projected else workspace
        if earlier and earlier.window != window:
            earlier = None
        self._centres: NDArray[np.float64] = earlier._centres if earlier else window.centres()
        self._cells: Workspace = earlier._cells if earlier else Workspace(self._centres)
        self._stencil: Stencil | None = earlier._stencil if earlier else None
        column = np.floor((self.shown[:, 0] - window.left) / window.cell)
        row = np.floor((window.top - self.shown[:, 1]) / window.cell)
        inside = (column >= 0) & (column < window.columns) & (row >= 0) & (row < window.rows)
        self.visible = np.flatnonzero(inside)
        self._occupied = (row[inside] * window.columns + column[inside]).astype(np.intp)

    @cached_property
    def nearness(self) -> NDArray[np.float64]:
        """For each cell, 1 at the data, fading with the distance from it."""
        empty = np.ones((self.window.rows, self.window.columns), dtype=bool)
        empty.flat[self._occupied] = False
        if empty.all():
            return np.full(empty.size, _FAINTEST)
        distance = distance_transform_edt(empty).ravel() * self.window.cell
        return 0.1 + 0.9 / (1 + (distance / (_FADE_DISTANCE * extent(self.shown))) ** 3)

    def spread(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """Interpolate values of shape (n, k) from the points to the cells."""
        if self._stencil is None or self._stencil.points is not self.shown:
            plane = self._plane or Workspace(self.shown)
            self._stencil = stencil_of(self.shown, plane, self._centres, self._stencil)
        return self._stencil.spread(values)

    def heat(self, values: NDArray[np.float64], class_id: int) -> Shading:
        """Shade in one colour by the points' values, which lie between 0 and 1."""
        strength = self.spread(values[:, None])[:, 0] * self.nearness
        return Shading(np.full(len(strength), class_id, dtype=np.int16), strength)

    def regions(self, outcome: Outcome) -> Shading:
        """Shade by predicted class, faded by the margin and by the distance from the data.

        Where the points are solved in the plane, this is the model's own ``raw_proba``.
        A cell that holds a point takes that point's class.
        """
        if len(outcome.class_ids) == 1:
            best = self.spread((outcome.predicted[:, None] != NONE).astype(float))[:, 0].round()
            winner, margin, evidence = np.zeros(len(best), dtype=np.intp), best, best > 0
        else:
            model = outcome.model
            if self._projected or (isinstance(model, OnGraph) and model.metric == "euclidean"):
                probabilities = self.spread(model.raw_proba())
            else:
                probabilities = model.raw_proba(self._cells)
            winner, best, margin = _leaders(probabilities)
            evidence = best > (1 + 1e-9) / len(outcome.class_ids)
        class_ids = np.where(evidence, outcome.class_ids[winner], np.int16(NONE))
        class_ids[self._occupied] = outcome.predicted[self.visible]
        strength = np.where(class_ids == NONE, _GREY, _FAINTEST + (1 - _FAINTEST) * np.sqrt(margin))
        return Shading(class_ids, strength * self.nearness)


def _leaders(probabilities: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray, NDArray]:
    """Return each row's best column, its value, and its lead over the next."""
    winner = np.zeros(len(probabilities), dtype=np.intp)
    best, second = np.zeros((2, len(probabilities)))
    for index, column in enumerate(probabilities.T):
        np.putmask(winner, column > best, index)
        np.maximum(second, np.minimum(best, column), out=second)
        np.maximum(best, column, out=best)
    return winner, best, best - second

"""What an exported figure shows, whichever library then draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from ..analysis import palette
from ..analysis.differences import title_of
from ..analysis.framing import fitted_view
from ..analysis.regions import Ground, Shading, Window
from ..analysis.solving import Outcome, Results, seeds
from ..analysis.wording import one_line, short_names
from ..scene.model import NONE, Scene

INK, MUTED, FRAME = "#1d2230", "#5c6475", "#d5d9e2"
#: Width over height of the part of a 16:9 slide that the panels get.
_ASPECT = 2.1
#: About this many cells are shared among the panels.
_CELLS = 300_000
_OPACITY, _STRIPE = 0.44, 7
_NAME_LENGTH = 32


@dataclass(frozen=True, eq=False)
class Group:
    """Points that share a marker: a predicted class, or a class's labelled points or seed."""

    name: str
    class_id: int
    rows: NDArray[np.intp]
    hollow: bool = False
    labelled: bool = False
    seed: bool = False


@dataclass(frozen=True, eq=False)
class Panel:
    """One plot. ``image`` is RGBA, of shape (rows, columns, 4), with the top row first."""

    title: str
    note: str
    image: NDArray[np.uint8]
    groups: list[Group]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Panels on a grid, all of one window of the plane."""

    points: NDArray[np.float64]
    window: Window
    grid: tuple[int, int]
    panels: list[Panel]
    caption: str

    @property
    def legend(self) -> list[Group]:
        """One group for each class."""
        first = {group.class_id: group for panel in self.panels for group in panel.groups[::-1]}
        return sorted(first.values(), key=lambda group: (group.class_id == NONE, group.class_id))

    def size_of(self, group: Group) -> float:
        """Return a marker's diameter, in points. A few labels stand out among however many."""
        size = float(np.clip(190 / sqrt(len(self.points) * len(self.panels)), 0.8, 8))
        if group.seed:
            return max(2.4 * size, 12)
        if not group.labelled:
            return size
        labels = sum(len(other.rows) for other in self.panels[0].groups if other.labelled)
        return max(1.3 * size, min(8, 26 / sqrt(max(labels, 1))))


def _grid(scene: Scene, methods: Sequence[str]) -> tuple[int, int, int]:
    """Return the number of panels, and the rows and columns that they lie in."""
    count = len(methods) if scene.marks is None else len(scene.known)
    rows = 1 if count <= 3 else round(sqrt(count))
    return count, rows, ceil(count / rows)


def ground_for(scene: Scene, methods: Sequence[str]) -> Ground:
    """Return what the sheets of these methods share, whatever the settings and P."""
    count, rows, columns = _grid(scene, methods)
    return Ground(scene, _window(scene, max(1, _ASPECT * rows / columns), _CELLS // (count + 1)))


def sheet(results: Results, methods: Sequence[str], ground: Ground | None = None) -> Sheet:
    """Lay out a panel for each method; in a multi-label scene, for each label of the first one."""
    scene, ground = results.scene, ground or ground_for(results.scene, methods)
    if scene.marks is None:
        panels = [_method_panel(results, ground, name) for name in methods]
    else:
        panels = list(_label_panels(scene, ground, methods[0], results.outcomes[methods[0]]))
    caption = "Ringed points are labelled."
    if scene.unknown and scene.marks is None:
        caption += " Striped classes have no label."
    if any(group.seed for panel in panels for group in panel.groups):
        caption += " Stars are their seeds."
    if scene.projection is not None:
        caption += (
            f" Solved in {scene.points.shape[1]:,} dimensions and shown by"
            f" {one_line(scene.projection.description, 80)};"
            " shading only follows the nearest points."
        )
    return Sheet(scene.shown, ground.window, _grid(scene, methods)[1:], panels, caption)


def _window(scene: Scene, aspect: float, cells: int) -> Window:
    view = fitted_view(scene.shown, 0)
    rows = round(sqrt(cells / aspect))
    columns = round(rows * aspect)
    cell = max(view.span[0] / columns, view.span[1] / rows)
    left, top = view.centre[0] - cell * columns / 2, view.centre[1] + cell * rows / 2
    return Window(left, top, cell, columns, rows)


def _method_panel(results: Results, ground: Ground, name: str) -> Panel:
    scene, outcome, stars = results.scene, results.outcomes[name], seeds(results, name)
    names, plain = short_names(scene.classes, _NAME_LENGTH), ~scene.labelled
    plain[[row for row, _ in stars]] = False
    groups = []
    for item in scene.classes:
        rows = np.flatnonzero((outcome.predicted == item.id) & plain)
        groups.append(Group(names[item.id], item.id, rows, hollow=not item.known))
    if len(rows := np.flatnonzero((outcome.predicted == NONE) & plain)):
        groups.append(Group("no evidence", NONE, rows))
    for item in scene.known:
        rows = np.flatnonzero(scene.labels == item.id)
        groups.append(Group(names[item.id], item.id, rows, labelled=True))
    groups += [Group(names[each], each, np.array([row]), seed=True) for row, each in stars]
    note = "" if outcome.error is None else f"error {outcome.error:.1%}"
    image = _image(ground, ground.regions(outcome), [item.id for item in scene.unknown])
    return Panel(one_line(title_of(scene, name), 44), note, image, groups)


def _label_panels(scene: Scene, ground: Ground, name: str, outcome: Outcome) -> Iterator[Panel]:
    assert scene.marks is not None
    names = short_names(scene.classes, _NAME_LENGTH)
    for column, item in enumerate(scene.known):
        has, marks, title = outcome.predicted[:, column], scene.marks[:, column], names[item.id]
        groups = [
            Group(title, item.id, np.flatnonzero((has == 1) & (marks == 0))),
            Group("has it not", NONE, np.flatnonzero((has == 0) & (marks == 0))),
            Group(title, item.id, np.flatnonzero(marks > 0), labelled=True),
            Group("has it not", NONE, np.flatnonzero(marks < 0), labelled=True),
        ]
        yield Panel(
            title,
            title_of(scene, name),
            _image(ground, ground.heat(has.astype(float), item.id), []),
            groups,
        )


def _image(ground: Ground, shading: Shading, striped: list[int]) -> NDArray[np.uint8]:
    shape = ground.window.rows, ground.window.columns
    class_ids = shading.class_ids.reshape(shape)
    ids = (*range(class_ids.max() + 1), NONE)
    colours = [list(bytes.fromhex(palette.colour(each)[1:])) for each in ids]
    gaps = np.isin(class_ids, striped) & (np.indices(shape).sum(axis=0) % _STRIPE < 3)
    alpha = 255 * _OPACITY * shading.strength.reshape(shape) * np.where(gaps, 0.45, 1)
    return np.dstack([np.array(colours)[class_ids], alpha]).astype(np.uint8)

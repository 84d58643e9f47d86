"""The immutable scene that the page, undo, links, files, lessons and the command line share."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .settings import Settings

if TYPE_CHECKING:
    import pandas as pd

MAX_POINTS = 250_000
MAX_FEATURES = 2_000
MAX_CELLS = 25_000_000
#: On the page and in a scene file. The command solves more, so size no array by this on its way.
MAX_CLASSES = 100
MAX_NAME_LENGTH = 200

#: In ``labels``, ``truth`` and predictions: no class.
NONE = -1
_OWN_ID = -2


class SceneError(ValueError):
    """A scene, or a change to one, is refused. The message is written for the user."""


@dataclass(frozen=True)
class SceneClass:
    """One class. Its ``id``, below ``MAX_CLASSES``, never changes and picks colour and shape.

    ``group`` is the true group that it was made for, or ``NONE``; by default, the number of its id.
    """

    id: int
    name: str
    known: bool = True
    group: int = _OWN_ID

    def __post_init__(self) -> None:
        if self.group == _OWN_ID:
            object.__setattr__(self, "group", self.id)


@dataclass(frozen=True)
class Recipe:
    """The generator call that first made the points; the size and noise controls repeat it."""

    name: str
    size: int
    noise: float
    seed: int


@dataclass(frozen=True, eq=False)
class Source:
    """The table that the points were read from, kept whole for export."""

    name: str
    table: pd.DataFrame
    features: tuple[str, ...]
    id_column: str | None = None
    #: Set when each row of features is a grey image, as (height, width).
    image_shape: tuple[int, int] | None = None
    #: The features, named ``column=value``, that are 1 where a text column has that value.
    one_hot: tuple[str, ...] = ()
    #: Columns that the results leave out, such as the genes of an AnnData file.
    attached: tuple[str, ...] = ()
    #: The decimal mark of the numbers in its text.
    decimal: str = "."
    #: The columns that the labels and the truth were read from. No description gives them away.
    answers: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Projection:
    """Where points are shown when that is not where they are solved."""

    coordinates: NDArray[np.float64]
    description: str


@dataclass(frozen=True, eq=False)
class Pin:
    """The settings and P that a panel keeps, whatever the controls say."""

    settings: Settings
    P: NDArray[np.float64]


NO_PINS: tuple[Pin | None, ...] = (None,) * 4


@dataclass(frozen=True, eq=False)
class Scene:
    """Points, labels, classes, P and settings.

    An edit makes a new scene that shares every unchanged array with the old one, so ``is`` tells
    a stage whether its input changed. No array is ever written to.

    Attributes
    ----------
    points : ndarray of shape (n, d)
    labels : ndarray of shape (n,)
        A class id or ``NONE``. Labels of an unknown class stay here, withheld from the solver.
    truth : ndarray of shape (n,)
        The true group or ``NONE``. Groups are not class ids: the ``truth`` module relates the two.
    classes : tuple of SceneClass
        Known classes first, then unknown ones.
    P : ndarray of shape (c, c)
        Symmetric positive definite, in the order of ``classes``.
    marks : ndarray of shape (n, c), optional
        In a multi-label scene, 1 (has it), −1 (has not) or 0, used in place of ``labels``.
    projection : Projection, optional
        Present unless the points are solved in the two dimensions in which they are shown.
    rows : ndarray of shape (n,), optional
        With ``source``, each point's row in the table, or ``NONE`` for a point drawn later.
    skipped : ndarray of shape (n,), optional
        The points of the candidate groups that the user chose not to answer.
    pins : tuple of Pin or None
        One for each panel.
    """

    points: NDArray[np.float64]
    labels: NDArray[np.int16]
    truth: NDArray[np.int16]
    classes: tuple[SceneClass, ...]
    P: NDArray[np.float64]
    settings: Settings = field(default_factory=Settings)
    marks: NDArray[np.int8] | None = None
    projection: Projection | None = None
    recipe: Recipe | None = None
    source: Source | None = None
    rows: NDArray[np.int32] | None = None
    skipped: NDArray[np.bool_] | None = None
    pins: tuple[Pin | None, ...] = NO_PINS

    @property
    def shown(self) -> NDArray[np.float64]:
        """The points' positions on the page, of shape (n, 2)."""
        return self.points if self.projection is None else self.projection.coordinates

    @property
    def known(self) -> tuple[SceneClass, ...]:
        return tuple(item for item in self.classes if item.known)

    @property
    def unknown(self) -> tuple[SceneClass, ...]:
        return tuple(item for item in self.classes if not item.known)

    @cached_property
    def labelled(self) -> NDArray[np.bool_]:
        """Which points carry a label that the solver sees."""
        if self.marks is not None:
            return np.asarray(self.marks[:, : len(self.known)].any(axis=1))
        return np.isin(self.labels, [item.id for item in self.known])

    def position(self, class_id: int) -> int:
        """Return the class's index in ``classes`` and in P."""
        for index, item in enumerate(self.classes):
            if item.id == class_id:
                return index
        raise SceneError("That class no longer exists. Choose another one.")

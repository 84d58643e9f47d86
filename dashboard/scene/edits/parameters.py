"""Edits of P and of the settings."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ....solver.estimators.methods import METHODS
from ....solver.relations import nearest_valid, presets_for
from ..gallery import in_mode
from ..model import Scene, SceneError
from ..settings import Mode, Settings
from .base import Edit

Entry = Annotated[float, Field(ge=-1e6, le=1e6)]

#: The smallest eigenvalue of an accepted P, as a share of the largest.
_DEFINITE = 1e-9
#: A statement in words takes its entry this share of the way to where P would stop being valid.
_STRENGTH = 0.6


class InvalidMatrix(SceneError):
    """P is not positive definite. ``nearest`` is the closest matrix that is."""

    def __init__(self, P: NDArray[np.float64], lowest: float) -> None:
        shown = f"{lowest:.2g}".replace("-", "−")
        super().__init__(
            f"That P is not positive definite: its lowest eigenvalue is {shown}. "
            "The last valid P stays."
        )
        self.nearest = nearest_valid(P)


def _with_matrix(scene: Scene, P: NDArray[np.float64]) -> Scene:
    values = np.linalg.eigvalsh(P)
    if values[0] <= _DEFINITE * abs(values[-1]):
        raise InvalidMatrix(P, values[0])
    return scene if np.array_equal(P, scene.P) else replace(scene, P=P)


class SetEntries(Edit):
    """Set entries of P, each given as (class id, class id, value), and their mirror images."""

    op: Literal["entries"]
    entries: list[tuple[int, int, Entry]]

    def apply(self, scene: Scene) -> Scene:
        P = scene.P.copy()
        for first, second, value in self.entries:
            row, column = scene.position(first), scene.position(second)
            P[row, column] = P[column, row] = value
        return _with_matrix(scene, P)


class SetMatrix(Edit):
    op: Literal["matrix"]
    P: list[list[Entry]]

    def apply(self, scene: Scene) -> Scene:
        size = len(scene.classes)
        if len(self.P) != size or any(len(row) != size for row in self.P):
            raise SceneError(f"P needs a row and a column for each of the {size} classes.")
        P = np.array(self.P)
        if not np.array_equal(P, P.T):
            raise SceneError("P must be symmetric.")
        return _with_matrix(scene, P)


class UsePreset(Edit):
    op: Literal["preset"]
    name: str

    def apply(self, scene: Scene) -> Scene:
        presets = presets_for(len(scene.classes))
        if self.name not in presets:
            raise SceneError(f"The preset {self.name} does not fit {len(scene.classes)} classes.")
        return _with_matrix(scene, presets[self.name])


class Relate(Edit):
    """Set the one entry of P that says whether two classes resemble or differ from each other."""

    op: Literal["relate"]
    first: int
    second: int
    relation: Literal["resembles", "differs", "unrelated"]

    def apply(self, scene: Scene) -> Scene:
        row, column = scene.position(self.first), scene.position(self.second)
        if row == column:
            raise SceneError("Choose two different classes to relate.")
        sign = {"resembles": -1, "differs": 1, "unrelated": 0}[self.relation]
        low, high = sorted(sign * end for end in _valid_range(scene.P, row, column))
        if high > 0:
            size = max(low, 0) + _STRENGTH * (high - max(low, 0))
        else:  # The other entries rule this sign out. The refusal offers the nearest valid P.
            size = _STRENGTH * np.sqrt(scene.P[row, row] * scene.P[column, column])
        P = scene.P.copy()
        P[row, column] = P[column, row] = sign * float(f"{size:.3g}")
        return _with_matrix(scene, P)


def _valid_range(P: NDArray[np.float64], row: int, column: int) -> tuple[float, float]:
    """Return the values of an entry off the diagonal at which det P becomes 0."""
    inverse = np.linalg.inv(P)
    mean, cross = np.sqrt(inverse[row, row] * inverse[column, column]), inverse[row, column]
    return P[row, column] - 1 / (mean + cross), P[row, column] + 1 / (mean - cross)


class SetSettings(Edit):
    op: Literal["settings"]
    values: dict[str, Any]

    def apply(self, scene: Scene) -> Scene:
        settings = Settings.model_validate({**dict(scene.settings), **self.values})
        for name in settings.panels:
            if name not in METHODS:
                raise SceneError(f"There is no method called “{name}”.")
        return scene if settings == scene.settings else replace(scene, settings=settings)


class SetMode(Edit):
    op: Literal["mode"]
    mode: Mode

    def apply(self, scene: Scene) -> Scene:
        settings = in_mode(scene.settings, self.mode)
        return scene if settings == scene.settings else replace(scene, settings=settings)

"""Edits that add, remove and move points."""

from dataclasses import replace
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ..model import MAX_POINTS, NONE, Scene, SceneError
from ..truth import with_group_for
from .base import Edit, PointedEdit, Position


def _require_plane(scene: Scene) -> None:
    if scene.projection is not None:
        raise SceneError(
            "These points are only shown in 2-D, so drawing or moving one would invent its "
            "other coordinates. Label or erase points instead."
        )


def _extended(values: NDArray | None, count: int, fill: int) -> NDArray | None:
    if values is None:
        return None
    return np.concatenate([values, np.full((count, *values.shape[1:]), fill, dtype=values.dtype)])


def keeping(scene: Scene, keep: NDArray[np.bool_]) -> Scene:
    """Return the scene with only these points."""
    projection = scene.projection
    return replace(
        scene,
        points=scene.points[keep],
        labels=scene.labels[keep],
        truth=scene.truth[keep],
        marks=None if scene.marks is None else scene.marks[keep],
        rows=None if scene.rows is None else scene.rows[keep],
        skipped=None if scene.skipped is None else scene.skipped[keep],
        projection=projection and replace(projection, coordinates=scene.shown[keep]),
    )


class Draw(Edit):
    """Add points, optionally with a hidden true class."""

    op: Literal["draw"]
    points: list[Position] = Field(min_length=1, max_length=MAX_POINTS)
    truth: int | None = None

    def apply(self, scene: Scene) -> Scene:
        _require_plane(scene)
        count = len(self.points)
        if len(scene.points) + count > MAX_POINTS:
            raise SceneError(f"A scene holds at most {MAX_POINTS:,} points. Erase some first.")
        truth = NONE
        if self.truth is not None:
            scene = with_group_for(scene, self.truth)
            truth = scene.classes[scene.position(self.truth)].group
        return replace(
            scene,
            points=np.concatenate([scene.points, self.points]),
            labels=np.concatenate([scene.labels, np.full(count, NONE, dtype=np.int16)]),
            truth=np.concatenate([scene.truth, np.full(count, truth, dtype=np.int16)]),
            marks=_extended(scene.marks, count, 0),
            rows=_extended(scene.rows, count, NONE),
            skipped=_extended(scene.skipped, count, False),
        )


class Erase(Edit):
    """Remove the points within ``radius`` of a path."""

    op: Literal["erase"]
    path: list[Position] = Field(min_length=1, max_length=10_000)
    radius: float = Field(gt=0, le=1e150)

    def apply(self, scene: Scene) -> Scene:
        keep = ~self._touched(scene.shown)
        return scene if keep.all() else keeping(scene, keep)

    def _touched(self, shown: NDArray[np.float64]) -> NDArray[np.bool_]:
        path = np.array([self.path[0], *self.path])
        low, high = path.min(axis=0) - self.radius, path.max(axis=0) + self.radius
        near = np.flatnonzero(((shown >= low) & (shown <= high)).all(axis=1))
        touched = np.zeros(len(shown), dtype=bool)
        for start, end in pairwise(path):
            offsets, step = shown[near] - start, end - start
            along = np.clip(offsets @ step / (step @ step or 1.0), 0, 1)
            touched[near] |= np.hypot(*(offsets - np.outer(along, step)).T) <= self.radius
        return touched


class Move(PointedEdit):
    """Move one point."""

    op: Literal["move"]
    to: Position

    def apply(self, scene: Scene) -> Scene:
        _require_plane(scene)
        points = scene.points.copy()
        points[self.row(scene)] = self.to
        return replace(scene, points=points)

"""Edits of many points at once: a selection, a row of the table, or a candidate group."""

import zlib
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ..labelling import with_label
from ..model import MAX_POINTS, NONE, Scene, SceneError
from .base import Edit
from .classes import Name
from .labels import with_named_class
from .points import keeping


def fingerprint(scene: Scene) -> int:
    """Return a number that changes when the points do, and with them the meaning of an index."""
    return zlib.crc32(scene.shown.tobytes())


class RowsEdit(Edit):
    """An edit of the points at ``rows``, which were chosen ``among`` those of this fingerprint."""

    rows: list[Annotated[int, Field(ge=0)]] = Field(min_length=1, max_length=MAX_POINTS)
    among: int

    def chosen(self, scene: Scene) -> NDArray[np.bool_]:
        if self.among != fingerprint(scene) or max(self.rows) >= len(scene.points):
            raise SceneError("The points changed after those were selected. Select them again.")
        return np.bincount(self.rows, minlength=len(scene.points)) > 0


class LabelRows(RowsEdit):
    """Give the points a class's label, or with no class, take their labels away."""

    op: Literal["label_rows"]
    class_id: int | None = None

    def apply(self, scene: Scene) -> Scene:
        chosen, clearing = self.chosen(scene), self.class_id is None
        column = slice(None) if self.class_id is None else scene.position(self.class_id)
        if scene.marks is not None:
            marks = scene.marks.copy()
            marks[chosen, column] = not clearing
            return replace(scene, marks=marks)
        label = NONE if self.class_id is None else self.class_id
        if (scene.labels[chosen] == label).all():
            return scene
        return with_label(scene, np.flatnonzero(chosen), label)


class NameRows(RowsEdit):
    """Label the points with the class of this name: a known one, ``class_id``, or a new one."""

    op: Literal["name_rows"]
    name: Name
    #: The unknown class that has found these points, and now takes the name.
    class_id: int | None = None

    def apply(self, scene: Scene) -> Scene:
        self.chosen(scene)
        scene, class_id = with_named_class(scene, self.name, self.class_id, self.rows[0])
        label = LabelRows(op="label_rows", rows=self.rows, among=self.among, class_id=class_id)
        return label.apply(scene)


class EraseRows(RowsEdit):
    op: Literal["erase_rows"]

    def apply(self, scene: Scene) -> Scene:
        return keeping(scene, ~self.chosen(scene))


class SkipRows(RowsEdit):
    """Stop asking about the candidate group that these points make up."""

    op: Literal["skip_rows"]

    def apply(self, scene: Scene) -> Scene:
        chosen = self.chosen(scene)
        return replace(scene, skipped=chosen if scene.skipped is None else chosen | scene.skipped)


class Unskip(Edit):
    op: Literal["unskip"]

    def apply(self, scene: Scene) -> Scene:
        return scene if scene.skipped is None else replace(scene, skipped=None)

"""Edits that replace all the points, or their places."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from ....datasets import GENERATORS
from ..gallery import blank_scene, generated_scene
from ..importing import EXAMPLES, example_scene
from ..labelling import reveal
from ..link import from_link
from ..model import MAX_POINTS, Scene, SceneError
from ..projecting import projected, view_of
from ..settings import Settings
from .base import Edit


def _carried_over(old: Settings, new: Settings) -> Settings:
    """Keep the user's settings, except those that belong to the old points."""
    own = {name: getattr(new, name) for name in ("sigma", "standardise", "metric")}
    return old.model_copy(update=own)


class Generate(Edit):
    """Generate a cloud. Another draw of the present one keeps its classes and P."""

    op: Literal["generate"]
    name: str
    size: int = Field(default=300, ge=10, le=MAX_POINTS)
    noise: float | None = Field(default=None, ge=0, le=100)
    seed: int = Field(default=0, ge=0, lt=2**32)

    def apply(self, scene: Scene) -> Scene:
        if self.name not in GENERATORS:
            raise SceneError(f"There is no data set called “{self.name}”.")
        fresh = generated_scene(self.name, self.size, self.noise, self.seed, per_class=0)
        per_class = 1
        if scene.recipe and scene.recipe.name == self.name and scene.marks is None:
            fresh = replace(fresh, classes=scene.classes, P=scene.P, settings=scene.settings)
            per_class = max(1, round(scene.labelled.sum() / max(len(scene.known), 1)))
        else:
            fresh = replace(fresh, settings=_carried_over(scene.settings, fresh.settings))
        revealable = np.isin([item.id for item in fresh.known], fresh.truth).any()
        return reveal(fresh, per_class, self.seed) if revealable else fresh


class OpenExample(Edit):
    op: Literal["example"]
    name: str

    def apply(self, scene: Scene) -> Scene:
        if self.name not in EXAMPLES:
            raise SceneError(f"There is no data set called “{self.name}”.")
        fresh = example_scene(self.name)
        return replace(fresh, settings=_carried_over(scene.settings, fresh.settings))


class Blank(Edit):
    op: Literal["blank"]

    def apply(self, scene: Scene) -> Scene:
        fresh = blank_scene()
        return replace(fresh, settings=_carried_over(scene.settings, fresh.settings))


class Standardise(Edit):
    """Scale each feature to variance 1, and place the points anew."""

    op: Literal["standardise"]

    def apply(self, scene: Scene) -> Scene:
        settings = scene.settings.model_copy(update={"standardise": True, "sigma": None})
        return projected(replace(scene, settings=settings), view_of(scene))


class OpenLink(Edit):
    op: Literal["link"]
    token: str

    def apply(self, scene: Scene) -> Scene:
        return from_link(self.token)

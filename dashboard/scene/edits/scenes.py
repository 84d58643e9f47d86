"""Edits that replace all the points, or their places."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from ....datasets import GENERATORS
from ..gallery import blank_scene, generated_scene
from ..importing import EXAMPLES, example_scene
from ..labelling import reveal
from ..link import from_link
from ..model import MAX_POINTS, Recipe, Scene, SceneError
from ..pins import set_everywhere
from ..projecting import projected, view_of
from ..truth import drawable_groups, evident_groups, with_groups
from ..varying import varied
from .base import Edit


def _carried_over(old: Scene, new: Scene) -> Scene:
    """Keep the user's settings and pins, except for what belongs to the old points and classes."""
    own = new.settings.model_dump(include={"sigma", "standardise", "metric"})
    pins = tuple(pin and replace(pin, P=new.P) for pin in old.pins)
    return set_everywhere(replace(new, settings=old.settings, pins=pins), **own)


class Generate(Edit):
    """Generate a cloud. The present one, asked for again, keeps its classes and P.

    With ``noise``, as the gallery's sliders and New draw give it, it also keeps the visitor's work.
    """

    op: Literal["generate"]
    name: str
    size: int = Field(default=300, ge=10, le=MAX_POINTS)
    noise: float | None = Field(default=None, ge=0, le=100)
    seed: int = Field(default=0, ge=0, lt=2**32)

    def apply(self, scene: Scene) -> Scene:
        if self.name not in GENERATORS:
            raise SceneError(f"There is no data set called “{self.name}”.")
        again = scene.recipe and scene.recipe.name == self.name
        if again and self.noise is not None and not (scene.source or scene.projection):
            scene = varied(scene, Recipe(self.name, self.size, self.noise, self.seed))
            if len(scene.points) > MAX_POINTS:
                raise SceneError(f"A scene holds at most {MAX_POINTS:,} points. Erase some first.")
            return scene
        fresh = generated_scene(self.name, self.size, self.noise, self.seed, per_class=0)
        per_class = 1
        if again and scene.marks is None:
            fresh = replace(
                fresh, classes=scene.classes, P=scene.P, settings=scene.settings, pins=scene.pins
            )
            fresh = with_groups(fresh, evident_groups(scene))
            per_class = max(1, round(scene.labelled.sum() / max(len(scene.known), 1)))
        else:
            fresh = _carried_over(scene, fresh)
        revealable = drawable_groups(fresh).keys() & {item.id for item in fresh.known}
        return reveal(fresh, per_class, self.seed) if revealable else fresh


class OpenExample(Edit):
    op: Literal["example"]
    name: str

    def apply(self, scene: Scene) -> Scene:
        if self.name not in EXAMPLES:
            raise SceneError(f"There is no data set called “{self.name}”.")
        return _carried_over(scene, example_scene(self.name))


class Blank(Edit):
    op: Literal["blank"]

    def apply(self, scene: Scene) -> Scene:
        return _carried_over(scene, blank_scene())


class Standardise(Edit):
    """Scale each feature to variance 1, and place the points anew."""

    op: Literal["standardise"]

    def apply(self, scene: Scene) -> Scene:
        return projected(set_everywhere(scene, standardise=True, sigma=None), view_of(scene))


class OpenLink(Edit):
    op: Literal["link"]
    token: str

    def apply(self, scene: Scene) -> Scene:
        return from_link(self.token)

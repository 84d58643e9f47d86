"""One random draw of a scene, and how each factor of a sweep changes it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...datasets import generate
from ..scene.model import NONE, Scene
from ..scene.pins import set_everywhere
from ..scene.truth import evident_groups, with_groups
from .trials import shuffled_classes

_SETTINGS = {"sigma": "sigma", "gamma": "gamma", "tau": "tau_factor", "neighbours": "n_neighbors"}


@dataclass(frozen=True)
class Draw:
    """A scene with random labels and, if ``fresh``, new points from its generator.

    Every value of a factor meets the same random numbers, so that a curve shows the factor's
    effect and not the luck of each setting.
    """

    original: Scene
    seed: int
    number: int
    fresh: bool

    def scene(self, factor: str, value: float) -> Scene:
        """Return this draw with one factor changed."""
        if factor == "noise":
            return self._labelled(self._generated(noise=value))
        if factor == "n":
            return self._labelled(self._generated(size=int(value)))
        if factor == "l":
            return self._labelled(self._default, total=int(value))
        if factor == "labels":
            return self._default
        if factor == "tau":
            value /= np.sqrt(sum(label_counts(self.original)))
        setting = int(value) if factor == "neighbours" else float(value)
        return with_settings(self._default, **{_SETTINGS[factor]: setting})

    @cached_property
    def _default(self) -> Scene:
        return self._labelled(self._generated() if self.fresh else self.original)

    def _generated(self, size: int | None = None, noise: float | None = None) -> Scene:
        recipe = self.original.recipe
        assert recipe is not None
        seed = int(np.random.default_rng([self.seed, self.number, 1]).integers(2**31))
        points, truth = generate(recipe.name, size or recipe.size, noise or recipe.noise, seed)
        labels = np.full(len(truth), NONE, dtype=np.int16)
        return replace(self.original, points=points, truth=truth.astype(np.int16), labels=labels)

    def _labelled(self, scene: Scene, total: int | None = None) -> Scene:
        """Draw as many labels in each class as the original has, or ``total`` shared evenly."""
        rng, classes = np.random.default_rng([self.seed, self.number]), drawable(self.original)
        turns = rng.permutation(len(classes))
        counts = label_counts(self.original) if total is None else (total + turns) // len(classes)
        # A class with no true group to draw from keeps its labels.
        labels = np.where(np.isin(scene.labels, list(classes)), NONE, scene.labels).astype(np.int16)
        members = shuffled_classes(scene.truth, list(classes.values()), rng)
        for class_id, rows, count in zip(classes, members, counts, strict=True):
            labels[rows[:count]] = class_id
        return replace(with_groups(scene, classes), labels=labels)


def drawable(scene: Scene) -> dict[int, int]:
    """Return, by class id, the true groups from which the known classes' labels can be drawn."""
    groups = evident_groups(scene)
    return {item.id: groups[item.id] for item in scene.known if item.id in groups}


def label_counts(scene: Scene) -> list[int]:
    """Return the number of labels that a draw gives to each `drawable` class."""
    return [max(1, int(np.sum(scene.labels == class_id))) for class_id in drawable(scene)]


def with_settings(scene: Scene, **settings: object) -> Scene:
    return set_everywhere(scene, **settings)

"""Another size, noise or draw of a generated cloud, with the visitor's work carried along."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from .gallery import generated_scene
from .model import NONE, Recipe, Scene


def varied(scene: Scene, recipe: Recipe) -> Scene:
    """Return the scene with its generated points made again by ``recipe``.

    Points that were drawn or moved stay where they are, and erased parts stay erased. A label goes
    to the new point that corresponds to its own; if there is none left, its point stays too.
    """
    assert scene.recipe is not None
    old, new = _cloud(scene.recipe), _cloud(recipe)
    # Each point's row in the old cloud, if it is still where the generator put it.
    distances, origins = KDTree(old.points).query(scene.points)
    generated = distances == 0
    erased = ~np.isin(_as_numbers(old.points), _as_numbers(scene.points))
    wanted = ~erased[_counterparts(new, old)] if erased.any() else np.ones(recipe.size, dtype=bool)

    marked = scene.labels != NONE if scene.marks is None else scene.marks.any(axis=1)
    carriers = np.flatnonzero(marked & generated)
    targets, first = np.unique(_counterparts(old, new, origins[carriers]), return_index=True)
    wanted[targets] = True
    # For each new point, the old one whose labels it takes.
    taken = np.full(recipe.size, NONE)
    taken[targets] = carriers[first]
    staying = marked | ~generated
    staying[carriers[first]] = False
    rows = np.concatenate([taken[wanted], np.flatnonzero(staying)])

    def carried(values: NDArray[Any], blank: int) -> NDArray[Any]:
        return np.concatenate([values, np.full((1, *values.shape[1:]), blank, values.dtype)])[rows]

    return replace(
        scene,
        points=np.concatenate([new.points[wanted], scene.points[staying]]),
        truth=np.concatenate([new.truth[wanted], scene.truth[staying]]),
        labels=carried(scene.labels, NONE),
        marks=None if scene.marks is None else carried(scene.marks, 0),
        skipped=None,
        recipe=recipe,
    )


def _cloud(recipe: Recipe) -> Scene:
    return generated_scene(recipe.name, recipe.size, recipe.noise, recipe.seed, per_class=0)


def _as_numbers(points: NDArray[np.float64]) -> NDArray[np.complex128]:
    return points[:, 0] + 1j * points[:, 1]


def _counterparts(one: Scene, other: Scene, rows: NDArray[np.intp] | None = None) -> NDArray[Any]:
    """Return, for rows of one cloud, the other's: the same if only the noise differs, and
    otherwise the nearest of the same true group.
    """
    assert one.recipe is not None and other.recipe is not None
    rows = np.arange(len(one.points)) if rows is None else rows
    if replace(one.recipe, noise=0) == replace(other.recipe, noise=0):
        return rows
    found = np.empty_like(rows)
    for group in np.unique(one.truth[rows]):
        asking, members = one.truth[rows] == group, np.flatnonzero(other.truth == group)
        found[asking] = members[KDTree(other.points[members]).query(one.points[rows[asking]])[1]]
    return found

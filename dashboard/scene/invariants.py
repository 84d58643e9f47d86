"""What must hold between the fields of a scene that comes from outside."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...datasets import GENERATORS
from ...solver.estimators.methods import METHODS
from .model import MAX_CLASSES, MAX_FEATURES, MAX_POINTS, NONE, Scene, SceneError


def check_scene(scene: Scene) -> None:
    """Raise a `SceneError` whose message is a clause that names the first broken rule."""
    _check_points(scene)
    _check_classes(scene)
    _check_relations("P", scene.P, len(scene.classes))
    for panel, pin in enumerate(scene.pins, 1):
        if pin is not None:
            _check_relations(f"panel {panel}'s P", pin.P, len(scene.classes))
    _check_source(scene)
    for name in scene.settings.panels:
        _require(name in METHODS, f"settings.panels may name only {', '.join(METHODS)}")
    if scene.recipe is not None:
        known = scene.recipe.name in GENERATORS
        _require(known, f"recipe.name must be one of {', '.join(GENERATORS)}")


def _check_points(scene: Scene) -> None:
    _require(scene.points.ndim == 2, "points must be a list of rows")
    count, features = scene.points.shape
    _require(count <= MAX_POINTS, f"it has {count:,} points, and the limit is {MAX_POINTS:,}")
    _require(1 <= features <= MAX_FEATURES, f"points must have 1 to {MAX_FEATURES:,} features")
    if scene.projection is None:
        _require(features == 2, "points that do not have two features need a projection")
    else:
        _check_shape("projection.coordinates", scene.projection.coordinates, (count, 2))


def _check_classes(scene: Scene) -> None:
    ids = [item.id for item in scene.classes]
    _require(len(set(ids)) == len(ids), "two classes have the same id")
    _require(len({item.name for item in scene.classes}) == len(ids), "two classes share a name")
    _require(scene.classes == scene.known + scene.unknown, "known classes must come first")
    groups = [item.group for item in scene.classes if item.group != NONE]
    _require(len(set(groups)) == len(groups), "two classes stand for the same true group")

    count = len(scene.points)
    _check_shape("labels", scene.labels, (count,))
    _require(np.isin(scene.labels, [NONE, *ids]).all(), "each label must be a class's id or -1")
    _check_shape("truth", scene.truth, (count,))
    _check_range("truth", scene.truth, NONE, MAX_CLASSES - 1)
    if scene.skipped is not None:
        _check_shape("skipped", scene.skipped, (count,))
    if scene.marks is not None:
        _check_shape("marks", scene.marks, (count, len(ids)))
        _check_range("marks", scene.marks, -1, 1)


def _check_relations(name: str, P: NDArray[np.float64], size: int) -> None:
    _check_shape(name, P, (size, size))
    unit = P / (np.abs(P).max(initial=0) or 1)
    _require(np.allclose(unit, unit.T, rtol=0, atol=1e-12), f"{name} is not symmetric")
    _require((np.linalg.eigvalsh(unit) > 0).all(), f"{name} is not positive definite")


def _check_source(scene: Scene) -> None:
    source = scene.source
    if source is None or scene.rows is None:
        return
    count, features = scene.points.shape
    _check_shape("source.rows", scene.rows, (count,))
    _check_range("source.rows", scene.rows, NONE, len(source.table) - 1)
    used = scene.rows[scene.rows != NONE]
    _require(len(np.unique(used)) == len(used), "two points share a row of the table")
    _require(len(source.features) == features, f"source.features must name {features} columns")
    _require(set(source.one_hot) <= set(source.features), "source.one_hot must name features")
    named = {*source.features, *source.attached, source.id_column} - {None, *source.one_hot}
    _require(named <= set(source.table.columns), "source names a column that its table lacks")
    if source.image_shape is not None:
        _require(prod(source.image_shape) == features, "source.image_shape does not fit the points")


def _check_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    found, wanted = (" × ".join(map(str, sides)) for sides in (array.shape, shape))
    _require(array.shape == shape, f"{name} must have {wanted} values, not {found}")


def _check_range(name: str, array: NDArray[Any], low: int, high: int) -> None:
    _require(((low <= array) & (array <= high)).all(), f"{name} must lie from {low} to {high}")


def _require(condition: bool | np.bool_, fault: str) -> None:
    if not condition:
        raise SceneError(fault)

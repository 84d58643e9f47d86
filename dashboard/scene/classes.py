"""Changes to the list of classes that carry P and the multi-label marks along."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from .model import MAX_CLASSES, Scene, SceneClass, SceneError


def with_classes(scene: Scene, classes: Iterable[SceneClass]) -> Scene:
    """Return the scene with these classes, the known ones first.

    A class that stays keeps its entries of P; a new one starts unrelated to the others.
    """
    ordered = tuple(sorted(classes, key=lambda item: not item.known))
    if len(ordered) > MAX_CLASSES:
        raise SceneError(f"A scene holds at most {MAX_CLASSES} classes. Remove one first.")
    before = {item.id: index for index, item in enumerate(scene.classes)}
    target = [index for index, item in enumerate(ordered) if item.id in before]
    origin = [before[ordered[index].id] for index in target]
    P = np.eye(len(ordered))
    P[np.ix_(target, target)] = scene.P[np.ix_(origin, origin)]
    marks = scene.marks
    if scene.marks is not None:
        marks = np.zeros((len(scene.points), len(ordered)), dtype=np.int8)
        marks[:, target] = scene.marks[:, origin]
    return replace(scene, classes=ordered, P=P, marks=marks)


def default_name(classes: Sequence[SceneClass], known: bool) -> str:
    """Return the first free name: ``A``, ``B``, … or ``unknown 1``, ``unknown 2``, …."""
    taken = {item.name for item in classes}
    names = (chr(ord("A") + index) if known else f"unknown {index + 1}" for index in count())
    return next(name for name in names if name not in taken)


def new_class(classes: Sequence[SceneClass], known: bool) -> SceneClass:
    """Return a class with the first free id and name."""
    taken = {item.id for item in classes}
    free = next(index for index in count() if index not in taken)
    return SceneClass(free, default_name(classes, known), known)

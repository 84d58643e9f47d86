"""Changes to the list of classes that carry P and the multi-label marks along."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from .model import MAX_CLASSES, NONE, Scene, SceneClass, SceneError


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

    def carried(old: np.ndarray) -> np.ndarray:
        P = np.eye(len(ordered))
        P[np.ix_(target, target)] = old[np.ix_(origin, origin)]
        return P

    pins = tuple(pin and replace(pin, P=carried(pin.P)) for pin in scene.pins)
    marks = scene.marks
    if scene.marks is not None:
        marks = np.zeros((len(scene.points), len(ordered)), dtype=np.int8)
        marks[:, target] = scene.marks[:, origin]
    return replace(scene, classes=ordered, P=carried(scene.P), marks=marks, pins=pins)


def default_name(classes: Sequence[SceneClass], known: bool) -> str:
    """Return the first free name: ``A``, ``B``, …, ``AA``, … or ``unknown 1``, ``unknown 2``, …."""
    taken = {item.name for item in classes}
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    names = letters if known else (f"unknown {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def new_class(classes: Sequence[SceneClass], known: bool) -> SceneClass:
    """Return a class with the first free id and name, which stands for no true group yet."""
    taken = {item.id for item in classes}
    free = next(index for index in count() if index not in taken)
    return SceneClass(free, default_name(classes, known), known, NONE)


def class_named(scene: Scene, name: str) -> SceneClass:
    """Return the class with this name. The `SceneError` holds a clause."""
    for item in scene.classes:
        if item.name == name:
            return item
    raise SceneError(f"there is no class called “{name}”")

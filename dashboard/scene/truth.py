"""Which true group each class stands for, and which predictions are therefore mistakes.

The truth only parts the points into groups. It says nothing of classes, which come and go.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...solver.scoring import mistakes
from .model import MAX_CLASSES, NONE, Scene, SceneError


def stated_groups(scene: Scene) -> dict[int, int]:
    """Return, by class id, the groups that classes were made for and that have points."""
    present = _present(scene)
    return {item.id: item.group for item in scene.classes if item.group in present}


def evident_groups(scene: Scene) -> dict[int, int]:
    """Return the stated groups, and for other known classes the one that most labels lie in."""
    groups = stated_groups(scene)
    for item in scene.known:
        if item.id in groups:
            continue
        taken = [NONE, *(groups.get(other.id, NONE) for other in scene.known)]
        under = scene.truth[scene.labels == item.id]
        if len(under := under[~np.isin(under, taken)]):
            group = int(np.bincount(under).argmax())
            groups = {key: held for key, held in groups.items() if held != group} | {item.id: group}
    return groups


def drawable_groups(scene: Scene) -> dict[int, int]:
    """Return the evident groups, and for known classes with no label one that is left over.

    A table's groups have meanings of their own, so none of those is handed out by guess.
    """
    groups = evident_groups(scene)
    spare = [] if scene.source else sorted(_present(scene) - set(groups.values()))
    for item in scene.known:
        if spare and item.id not in groups and item.id not in scene.labels:
            groups[item.id] = spare.pop(spare.index(item.id) if item.id in spare else 0)
    return groups


def with_groups(scene: Scene, groups: Mapping[int, int]) -> Scene:
    """Return the scene in which these classes, and no others, stand for these groups."""
    classes = tuple(replace(item, group=groups.get(item.id, NONE)) for item in scene.classes)
    return replace(scene, classes=classes)


def with_group_for(scene: Scene, class_id: int) -> Scene:
    """Return the scene in which this class stands for a group: a new one, if it has none."""
    groups, present = evident_groups(scene), _present(scene)
    if class_id not in groups:
        free = [group for group in (class_id, *range(MAX_CLASSES)) if group not in present]
        if not free:
            raise SceneError(
                f"A scene holds at most {MAX_CLASSES} true classes. Turn “Record true class” off."
            )
        groups[class_id] = free[0]
    return with_groups(scene, groups)


def scored(scene: Scene, predicted: NDArray[np.int16]) -> tuple[NDArray[np.bool_], float | None]:
    """Return the unlabelled points that are predicted wrongly, and their share.

    A class with labels and a stated group must find that group. The other classes are paired with
    the other groups, so neither their ids nor a class without points can change the error.
    """
    labelled = scene.labelled
    in_use = set(np.unique(scene.labels[labelled]).tolist())
    fixed = {key: group for key, group in stated_groups(scene).items() if key in in_use}
    span = 1 + max(int(scene.truth.max(initial=0)), int(predicted.max(initial=0)), *fixed)
    meant = np.append(np.arange(span) + span, NONE)
    meant[list(fixed)] = list(fixed.values())
    truth = np.where(labelled, NONE, scene.truth)
    wrong = mistakes(meant[predicted], truth, list(fixed.values()))
    count = np.count_nonzero(truth != NONE)
    return wrong, float(wrong.sum() / count) if count else None


def _present(scene: Scene) -> set[int]:
    return set(np.flatnonzero(np.bincount(scene.truth + 1)[1:]).tolist())

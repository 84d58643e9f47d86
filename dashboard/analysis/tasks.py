"""Putting a scene in the terms of the solver's public API."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...solver.estimators.methods import make_estimator
from ..scene.model import NONE, Scene

#: Settings that no estimator takes, or takes in another form.
_NOT_PARAMETERS = {"mode", "panels", "standardise", "share_seeds"}


@dataclass(frozen=True, eq=False)
class Task:
    """An estimator and the labels to fit it on.

    ``y`` holds each label's column, or −1; in a multi-label scene it holds the marks.
    ``class_ids`` gives the scene's class for each column, unknown classes included.
    """

    estimator: Any
    y: NDArray[np.integer]
    class_ids: NDArray[np.int16]

    def same_as(self, other: "Task") -> bool:
        mine, theirs = vars(self.estimator), vars(other.estimator)
        return (
            all(np.array_equal(value, theirs[name]) for name, value in mine.items())
            and np.array_equal(self.class_ids, other.class_ids)
            and np.array_equal(self.y, other.y)
        )


def obstacle(scene: Scene) -> str | None:
    """Say what to do next if there is nothing to solve yet."""
    if len(scene.points) == 0:
        return "Nothing here yet. Draw some points, or pick a data set."
    if len(scene.points) < 3:
        return "Keep drawing: the methods need at least three points."
    if not scene.known:
        return "Every class is unknown. Mark one as known, then label a point with it."
    if scene.marks is not None and len(scene.known) < 2:
        return "Several labels for one point needs two known classes. Add one with the + button."
    if not scene.labelled.any():
        return "No point has a label yet. Choose Label and a class, then click a point."
    return None


def task(scene: Scene, method: str, seeds: NDArray[np.integer] | None = None) -> Task:
    """Return what ``method`` is asked to do for this scene.

    A known class without a label has no column, nor has an unknown class in a method that cannot
    represent one.

    Parameters
    ----------
    seeds : ndarray of shape (n_unknown,), optional
        A row for each unknown class, or −1, to be given to the method as that class's label.
    """
    settings, ids = scene.settings, np.array([item.id for item in scene.classes], dtype=np.int16)
    known = np.arange(len(ids)) < len(scene.known)
    if scene.marks is not None:
        y, labelled, unknown = scene.marks[:, known], known, np.zeros_like(known)
    else:
        labels = np.where(scene.labelled, scene.labels, NONE)
        if seeds is not None:
            labels[seeds[seeds >= 0]] = ids[~known][seeds >= 0]
        labelled = np.isin(ids, labels[labels != NONE])
        unknown = ~known & (seeds is None)
        columns = np.full(ids.max() + 2, NONE, dtype=np.int16)
        columns[ids[labelled]] = np.arange(labelled.sum())
        y = columns[labels]
    used = labelled | unknown
    estimator = make_estimator(
        method,
        settings.mode,
        **{name: value for name, value in settings if name not in _NOT_PARAMETERS},
        n_unknown=int(unknown.sum()),
        P=scene.P[np.ix_(used, used)],
    )
    return Task(estimator, y, ids[used if hasattr(estimator, "n_unknown") else labelled])

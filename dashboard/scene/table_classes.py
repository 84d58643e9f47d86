"""A scene's classes, labels and truth, from the columns of a table."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...datasets.labels import Labels, read_classes, read_lists, read_ticks
from ...datasets.markers import class_key
from ...datasets.roles import Columns
from ...datasets.table import Limits, Table, TableError, quoted
from .classes import default_name, new_class
from .model import MAX_NAME_LENGTH, NONE, SceneClass


def read_labels(table: Table, columns: Columns, limit: int) -> tuple[Labels, Labels]:
    """Return the labels and the truth of every row of the table."""
    absent = Labels((), np.full(len(table.rows), NONE))
    given, markers = absent, columns.markers
    if len(columns.labels) > 1:
        given = read_ticks(table, columns.labels, markers)
    elif columns.labels and columns.split:
        given = read_lists(table, columns.labels[0], columns.split, limit, markers)
    elif columns.labels:
        given = read_classes(table, columns.labels[0], limit, markers)
    true = read_classes(table, columns.truth, limit, markers) if columns.truth else absent
    return given if given.names else replace(given, values=absent.values), true


def classes_and_truth(
    given: Labels, true: Labels, unknown: int, limits: Limits
) -> tuple[tuple[SceneClass, ...], NDArray[np.int16]]:
    """Return the classes, and each row's true group.

    With a truth and no labels, the true classes are the scene's, and the last ``unknown`` of them
    are unknown. Otherwise ``unknown`` classes are added to those of the labels.
    """
    if given.values.ndim == 2:
        if unknown:
            raise TableError("Unknown classes cannot be found in multi-label data. Ask for none.")
        return _classes(given.names, 0, limits), np.full(len(true.values), NONE, np.int16)
    if given.names or not true.names:
        return _classes(given.names, unknown, limits), _groups(true, given.names, limits)
    unknown = min(unknown, len(true.names) - 1)
    classes = _classes(true.names[: len(true.names) - unknown], unknown, limits)
    return tuple(replace(item, group=item.id) for item in classes), true.values.astype(np.int16)


def _classes(names: tuple[str, ...], unknown: int, limits: Limits) -> tuple[SceneClass, ...]:
    """Return the named classes, or two to label by hand, and then the unknown ones."""
    if long := [name for name in names if len(name) > MAX_NAME_LENGTH]:
        raise TableError(f"The class {quoted(long[0])} has over {MAX_NAME_LENGTH} characters.")
    classes = [SceneClass(index, name) for index, name in enumerate(names)]
    while not names and len(classes) < 2:
        classes.append(SceneClass(len(classes), default_name(classes, known=True)))
    if len(classes) + unknown > limits.classes:
        raise TableError(
            f"{len(classes):,} known and {unknown:,} unknown classes are over the limit of "
            f"{limits.classes:,} in all. {limits.remedy}"
        )
    for _ in range(unknown):
        classes.append(new_class(classes, known=False))
    return tuple(classes)


def _groups(true: Labels, names: tuple[str, ...], limits: Limits) -> NDArray[np.int16]:
    """Number the true classes as the labels are, and after them those that no label names."""
    groups = {class_key(name): index for index, name in enumerate(names)}
    numbers = [groups.setdefault(class_key(name), len(groups)) for name in true.names]
    if len(groups) > limits.classes:
        raise TableError(f"The labels and the truth name over {limits.classes:,} classes in all.")
    return np.array([*numbers, NONE], np.int16)[true.values]

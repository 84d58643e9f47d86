"""Making a scene from a table. The page and the command line both import this way."""

from dataclasses import replace
from functools import cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from ...datasets.cells import read_features
from ...datasets.columns import Columns, guess_columns
from ...datasets.examples import example_table
from ...datasets.labels import Labels, class_key, read_classes, read_lists, read_ticks
from ...datasets.table import Limits, Table, TableError, listed, quoted
from .classes import default_name, new_class, with_classes
from .labelling import reveal
from .model import (
    MAX_CELLS,
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_NAME_LENGTH,
    MAX_POINTS,
    NONE,
    Scene,
    SceneClass,
    Source,
)
from .projecting import projected
from .settings import Settings

PAGE_LIMITS = Limits(
    MAX_POINTS, MAX_FEATURES, MAX_CELLS, 10**9, "The command `volumelab fit` takes larger ones."
)

EXAMPLES = {"digits": "Handwritten digits", "iris": "Iris flowers", "wine": "Wines"}


def table_scene(
    table: Table, columns: Columns, unknown: int = 0, settings: Settings | None = None
) -> tuple[Scene, list[str]]:
    """Return a table's scene, not yet projected, and notes on how the table was understood.

    With a truth column and no labels, the true classes are the scene's, and the last ``unknown``
    of them are unknown. Otherwise ``unknown`` classes are added to those of the labels.

    Raises
    ------
    TableError
    """
    columns.check()
    settings = settings or Settings()
    points = read_features(table, columns.features)
    given = _read_labels(table, columns)
    absent = np.full(len(points), NONE, dtype=np.int16)
    true = read_classes(table, columns.truth, MAX_CLASSES) if columns.truth else Labels((), absent)
    multi_label = given.values.ndim == 2
    if multi_label and unknown:
        raise TableError("Unknown classes cannot be found in multi-label data. Ask for none.")
    if given.names or not true.names:
        classes = _classes(given.names, unknown)
        truth = absent if multi_label else _groups(true, given.names)
    else:
        unknown = min(unknown, len(true.names) - 1)
        classes = _classes(true.names[: len(true.names) - unknown], unknown)
        truth = true.values.astype(np.int16)

    shape = table.image_shape
    shape = shape if shape and prod(shape) == len(columns.features) else None
    scene = Scene(
        points=points,
        labels=absent if multi_label else given.values.astype(np.int16),
        truth=truth,
        classes=classes,
        P=np.eye(len(classes)),
        settings=settings,
        marks=given.values.astype(np.int8) if multi_label else None,
        source=Source(table.name, table.cells.to_pandas(), columns.features, columns.id, shape),
        rows=np.arange(len(points), dtype=np.int32),
    )
    notes = [*table.notes, *given.notes]
    if dominant := dominant_feature(scene):
        remedy = "If the features have different units, standardise them (--standardise)."
        notes.append(f"{dominant} {remedy}")
    if unused := columns.unused(table):
        notes.append(f"Not used, but kept in the results: {listed(unused)}.")
    return scene, notes


@cache
def example_scene(name: str) -> Scene:
    """Return one of the ``EXAMPLES``, with three labels in each known class."""
    table = example_table(name)
    columns = replace(guess_columns(table), features=tuple(table.names[1:-1]), labels=())
    scene, _ = table_scene(table, columns, 0, Settings(standardise=name == "wine"))
    hidden = {"0": "unknown 1", "6": "unknown 2"} if name == "digits" else {}
    classes = (
        SceneClass(item.id, hidden[item.name], False) if item.name in hidden else item
        for item in scene.classes
    )
    scene = with_classes(scene, classes)
    return projected(reveal(scene, per_class=3, seed=0))


def _read_labels(table: Table, columns: Columns) -> Labels:
    if len(columns.labels) > 1:
        labels = read_ticks(table, columns.labels)
    elif columns.labels and columns.split:
        labels = read_lists(table, columns.labels[0], columns.split, MAX_CLASSES)
    elif columns.labels:
        labels = read_classes(table, columns.labels[0], MAX_CLASSES)
    else:
        labels = Labels((), np.empty(0, dtype=np.int16))
    return labels if labels.names else replace(labels, values=np.full(len(table.rows), NONE))


def _classes(names: tuple[str, ...], unknown: int) -> tuple[SceneClass, ...]:
    """Return the named classes, or two to label by hand, and then the unknown ones."""
    if long := [name for name in names if len(name) > MAX_NAME_LENGTH]:
        raise TableError(f"The class {quoted(long[0])} has over {MAX_NAME_LENGTH} characters.")
    classes = [SceneClass(index, name) for index, name in enumerate(names)]
    while not names and len(classes) < 2:
        classes.append(SceneClass(len(classes), default_name(classes, known=True)))
    if len(classes) + unknown > MAX_CLASSES:
        raise TableError(
            f"{len(classes)} known and {unknown} unknown classes are over the limit of "
            f"{MAX_CLASSES} in all."
        )
    for _ in range(unknown):
        classes.append(new_class(classes, known=False))
    return tuple(classes)


def _groups(true: Labels, names: tuple[str, ...]) -> NDArray[np.int16]:
    """Return the truth as class ids.

    A true class that no label names takes an id from the top, so that the classes which are added
    later are matched to it by their points and not by an accident of numbering.
    """
    ids = {class_key(name): index for index, name in enumerate(names)}
    hidden = [key for key in map(class_key, true.names) if key not in ids]
    if len(ids) + len(hidden) > MAX_CLASSES:
        raise TableError(f"The labels and the truth name over {MAX_CLASSES} classes in all.")
    ids |= {key: MAX_CLASSES - 1 - index for index, key in enumerate(hidden)}
    return np.array([*(ids[class_key(name)] for name in true.names), NONE], np.int16)[true.values]


def dominant_feature(scene: Scene) -> str | None:
    """Say so if one imported feature varies so much more than the others that they are ignored."""
    if scene.source is None or scene.settings.standardise:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        spreads = scene.points[:: 1 + len(scene.points) // 5000].std(axis=0)
    others = np.delete(spreads, spreads.argmax())
    if not np.inf > spreads.max() > 10 * others.max() > 0:
        return None
    name, ratio = quoted(scene.source.features[spreads.argmax()]), spreads.max() / others.max()
    return f"{name} varies {ratio:,.0f} times as much as any other feature, and decides the result."

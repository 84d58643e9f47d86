"""Making a scene from a table. The page and the command line both import this way."""

from functools import cache
from math import prod

import numpy as np

from ...datasets.examples import example_table
from ...datasets.features import read_features
from ...datasets.roles import Columns
from ...datasets.scaling import choose_scaling
from ...datasets.table import Limits, Table, listed, quoted
from .classes import with_classes
from .labelling import reveal
from .model import (
    MAX_CELLS,
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_POINTS,
    NONE,
    Scene,
    SceneClass,
    Source,
)
from .projecting import projected
from .settings import Settings
from .table_classes import classes_and_truth, read_labels

PAGE_LIMITS = Limits(
    rows=MAX_POINTS,
    columns=MAX_FEATURES,
    cells=MAX_CELLS,
    size=10**9,
    classes=MAX_CLASSES,
    remedy="The command `volumelab fit` takes larger tables.",
)

EXAMPLES = {"digits": "Handwritten digits", "iris": "Iris flowers", "wine": "Wines"}


def table_scene(
    table: Table,
    columns: Columns,
    unknown: int = 0,
    *,
    standardise: bool | None = None,
    fill_missing: bool = False,
    limits: Limits = PAGE_LIMITS,
) -> tuple[Scene, list[str]]:
    """Return a table's scene, and notes on how the table was understood.

    The scene is projected only if it has display columns. A row with a missing value stays in its
    source, and gets no point. With ``standardise=None``, the features' units decide.

    Raises
    ------
    TableError
    """
    columns.check()
    features = read_features(table, columns.features, columns.one_hot, fill_missing)
    limits.check(*features.values.shape)
    given, true = (item.take(features.rows) for item in read_labels(table, columns, limits.classes))
    classes, truth = classes_and_truth(given, true, unknown, limits)
    notes = [*table.notes, *columns.notes, *given.notes, *features.notes]
    if standardise is None:
        standardise, note = choose_scaling(table, features)
        notes.append(note)

    shape, multi_label = table.hints.image_shape, given.values.ndim == 2
    source = Source(
        table.name,
        table.cells.to_pandas(split_blocks=True),
        features.names,
        columns.id,
        shape if shape and prod(shape) == len(features.names) else None,
        features.one_hot,
        table.hints.attached,
        features.decimal,
        (*columns.labels, *filter(None, [columns.truth])),
    )
    scene = Scene(
        points=features.values,
        labels=np.full_like(truth, NONE) if multi_label else given.values.astype(np.int16),
        truth=truth,
        classes=classes,
        P=np.eye(len(classes)),
        settings=Settings(standardise=standardise),
        marks=given.values.astype(np.int8) if multi_label else None,
        source=source,
        rows=features.rows.astype(np.int32),
    )
    if columns.display:
        scene = projected(scene, (columns.display[0], columns.display[1]))
        if set(columns.display).isdisjoint(columns.features):
            notes.append(f"{listed(columns.display)} only place the points, and are no features.")
    if columns.one_hot:
        notes.append(f"Each value of {listed(columns.one_hot)} is a feature of its own (one-hot).")
    if unused := columns.unused(table):
        notes.append(f"Not used, but kept in the results: {listed(unused)}.")
    return scene, notes


@cache
def example_scene(name: str) -> Scene:
    """Return one of the ``EXAMPLES``, with three labels in each known class."""
    table = example_table(name)
    scene, _ = table_scene(table, Columns(tuple(table.names[1:-1]), truth="truth", id="id"))
    hidden = {"0": "unknown 1", "6": "unknown 2"} if name == "digits" else {}
    classes = (
        SceneClass(item.id, hidden[item.name], False) if item.name in hidden else item
        for item in scene.classes
    )
    scene = with_classes(scene, classes)
    return projected(reveal(scene, per_class=3, seed=0))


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

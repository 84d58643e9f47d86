"""A short Python script that reproduces one method's result through the public API."""

import base64
import io
import textwrap
from string import Template
from typing import Any

import numpy as np
import pyarrow as pa

from ...solver import EachLabel
from ..analysis.solving import Outcome, Results
from ..scene.features import features
from ..scene.model import NONE, Scene
from .table import defused

# Users' text enters only through repr(), or inside the data.
_SCRIPT = Template('''\
"""Reproduce a result from Volume Lab: python reproduce.py > predictions.csv"""

import base64
import csv
import io
import sys

import numpy as np
${import_scale}from volumelab.solver import $imports

CLASSES = $classes
# $labels_comment
LABELS = $labels


def main():
    data = np.load(io.BytesIO(base64.b64decode(DATA)))
    X = $features  # $shape
    y = $empty
    for place, label in LABELS.items():
        y[place] = label

    model = $estimator(
$parameters
    )
    ${wrap}model.fit(X, y)

    sys.stdout.reconfigure(encoding="utf-8", newline="")
    output = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC)
    output.writerow([$id_column, "predicted", "confidence"])
    ids = data["ids"].tolist()
    for name, found, confidence in zip(ids, model.transduction_, model.confidence_):
        output.writerow([name, $predicted, round(float(confidence), 6)])


# The points and their ids, as an .npz file.
DATA = "$data"

if __name__ == "__main__":
    main()
''')

_SINGLE = {
    "labels_comment": "Row: index in CLASSES.",
    "empty": "np.full(len(X), -1)",
    "predicted": 'CLASSES[found] if found >= 0 else ""',
}
_MULTIPLE = {
    "labels_comment": "(Row, index in CLASSES): 1 if the row has that label, -1 if it has not.",
    "empty": "np.zeros((len(X), len(CLASSES)), dtype=int)",
    "predicted": '"|".join(CLASSES[index] for index in found.nonzero()[0])',
}


def result_script(results: Results, method: str) -> bytes:
    """Return a script that holds its own data, and prints each point's predicted class as CSV."""
    scene, outcome = results.scene, results.outcomes[method]
    estimator, standardise = outcome.task.estimator, scene.settings.standardise
    # Where `scale` alone would not do, the script holds the features as they were solved.
    standardise &= not (scene.source and scene.source.one_hot)
    names = [scene.classes[scene.position(class_id)].name for class_id in outcome.class_ids]
    id_column, ids = _ids(scene)
    archive = io.BytesIO()
    np.savez_compressed(archive, X=scene.points if standardise else features(scene), ids=ids)
    parameters = (
        f"        {name}={np.asarray(value).tolist()!r},"
        for name, value in estimator.get_params().items()
    )
    return _SCRIPT.substitute(
        _SINGLE if scene.marks is None else _MULTIPLE,
        import_scale="from sklearn.preprocessing import scale\n" if standardise else "",
        features='scale(data["X"])' if standardise else 'data["X"]',
        shape="{:,} points, {:,} features".format(*scene.points.shape),
        imports=", ".join(sorted({type(each).__name__ for each in (estimator, outcome.model)})),
        estimator=type(estimator).__name__,
        wrap="model = EachLabel(model)\n    " if isinstance(outcome.model, EachLabel) else "",
        parameters="\n".join(parameters),
        classes=repr(_as_cells(names)),
        labels="\n    ".join(textwrap.wrap(repr(_labels(outcome)), 88)),
        id_column=repr(*_as_cells([id_column])),
        data=base64.b64encode(archive.getvalue()).decode("ascii"),
    ).encode()


def _labels(outcome: Outcome) -> dict[Any, int]:
    y = outcome.task.y
    if y.ndim == 1:
        return {int(row): int(y[row]) for row in np.flatnonzero(y != NONE)}
    return {(row, column): int(y[row, column]) for row, column in np.argwhere(y).tolist()}


def _ids(scene: Scene) -> tuple[str, np.ndarray]:
    """Return a heading, and each point's id from the user's table or else its number."""
    source = scene.source
    if source is None or source.id_column is None or scene.rows is None:
        return "point", np.arange(len(scene.points))
    cells = source.table[source.id_column].astype("string").fillna("").tolist()
    return source.id_column, np.array(_as_cells([*cells, ""]))[scene.rows]


def _as_cells(texts: list[str]) -> list[str]:
    """Guard text that the script will print against being run by a spreadsheet."""
    return defused(pa.chunked_array([texts], pa.large_string())).to_pylist()

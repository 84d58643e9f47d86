"""The real data sets that ship inside scikit-learn, as tables."""

import numpy as np
import pyarrow as pa
from sklearn.datasets import load_digits, load_iris, load_wine

from .cells import TEXT
from .table import Hints, Table

_EXAMPLES = {
    "digits": (load_digits, None),
    "iris": (load_iris, None),
    "wine": (load_wine, ["cultivar 1", "cultivar 2", "cultivar 3"]),
}


def example_table(name: str) -> Table:
    """Return ``digits``, ``iris`` or ``wine``: an ``id``, the features and the ``truth``."""
    load, class_names = _EXAMPLES[name]
    data = load()
    images = name == "digits"
    rows = np.arange(len(data.target)) + 1
    values = data.data.astype(np.uint8) if images else data.data
    truth = np.asarray(class_names or data.target_names, dtype=str)[data.target]
    features = dict(zip(data.feature_names, values.T, strict=True))
    cells = pa.table({"id": rows, **features, "truth": pa.array(truth.tolist(), TEXT)})
    return Table(name, cells, rows, hints=Hints(image_shape=(8, 8) if images else None))

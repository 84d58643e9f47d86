"""What is marked on the panels besides the points: labels, prototypes and edges."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.metrics import pairwise_distances_argmin

from ..analysis.solving import Results
from ..scene.features import features
from ..scene.model import NONE, Scene

_MOST_EDGES, _MOST_LINKED = 8_000, 3_000
#: An edge under this share of its point's strongest is not shown.
_WEAKEST = 0.01


def labels(scene: Scene, focus: int) -> dict[str, NDArray[np.integer]]:
    """Return the labelled rows; in a multi-label scene, those marked for the class in focus."""
    if scene.marks is None:
        rows = np.flatnonzero(scene.labels != NONE)
        ids, negative = scene.labels[rows], np.zeros(len(rows), dtype=bool)
    else:
        marks = scene.marks[:, scene.position(focus)]
        rows = np.flatnonzero(marks)
        ids, negative = np.full(len(rows), focus), marks[rows] < 0
    return {
        "rows": rows.astype(np.int32),
        "ids": ids.astype(np.uint8),
        "negative": negative.astype(np.uint8),
    }


def prototypes(results: Results, model: Any) -> NDArray[np.float64]:
    """Return where the prototypes are shown: in a projection, each at its nearest point."""
    scene = results.scene
    if scene.projection is None and not scene.settings.standardise:
        return np.asarray(model.prototypes_, dtype=np.float64)
    return scene.shown[pairwise_distances_argmin(model.prototypes_, features(scene))]


def edges(model: Any, visible: NDArray[np.intp]) -> NDArray[np.int32]:
    """Return pairs of rows: the edges at the visible points, or a sample of them by weight."""
    rows = visible[:: 1 + len(visible) // _MOST_LINKED]
    W = model.affinity_[rows]
    strongest = W.max(axis=1).toarray() if sparse.issparse(W) else W.max(axis=1)
    links = sparse.coo_array(W if sparse.issparse(W) else W * (_WEAKEST * strongest[:, None] < W))
    share = links.data / strongest[links.row]
    chance = share * _MOST_EDGES / max(share.sum(), 1)
    kept = (share > _WEAKEST) & (np.random.default_rng(0).random(len(share)) < chance)
    pairs = np.column_stack([rows[links.row[kept]], links.col[kept]])
    return np.unique(np.sort(pairs, axis=1), axis=0).astype(np.int32)

"""What is marked on the panels besides the points: labels, seeds, prototypes and edges."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.metrics import pairwise_distances_argmin

from ..scene.model import NONE, Scene
from ..solving import Outcome, Results, features

_MOST_EDGES = 12_000
#: Of a dense graph, each point's strongest edges are shown.
_EDGES_PER_POINT = 8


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


def seeds(results: Results, outcome: Outcome) -> list[tuple[int, int]]:
    """Return the row and class of each seed that the method was given or chose."""
    scene = results.scene
    seeded = results.outcomes.get("MAVR") if scene.settings.share_seeds else outcome
    rows = getattr(seeded and seeded.model, "seeds_", ())
    return [(row, item.id) for row, item in zip(rows, scene.unknown, strict=False) if row >= 0]


def prototypes(results: Results, model: Any) -> NDArray[np.float64]:
    """Return where the prototypes are shown: in a projection, each at its nearest point."""
    scene = results.scene
    if scene.projection is None and not scene.settings.standardise:
        return np.asarray(model.prototypes_, dtype=np.float64)
    return scene.shown[pairwise_distances_argmin(model.prototypes_, features(scene))]


def edges(model: Any, visible: NDArray[np.intp]) -> NDArray[np.int32]:
    """Return pairs of rows: the graph's edges at the visible points, thinned if they are many."""
    rows = visible[:: 1 + len(visible) * _EDGES_PER_POINT // (2 * _MOST_EDGES)]
    W = model.affinity_[rows]
    if not sparse.issparse(W):
        rank = min(_EDGES_PER_POINT, W.shape[1])
        W = W * (np.partition(W, -rank, axis=1)[:, [-rank]] <= W)
    links = sparse.coo_array(W)
    strong = links.data > 1e-3 * links.data.max(initial=0)
    pairs = np.column_stack([rows[links.row[strong]], links.col[strong]])
    return np.unique(np.sort(pairs, axis=1), axis=0).astype(np.int32)

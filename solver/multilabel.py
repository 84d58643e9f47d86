"""Several labels for one point: the label matrix, and the thresholds."""

from typing import Any

import numpy as np

from .graph import Graph
from .labels import Labels


def multi_label_matrix(graph: Graph, labels: Labels, weighting: str) -> np.ndarray:
    """Return Y, of shape (n, c)."""
    return labels.indicator()


def threshold_scores(
    graph: Graph, H: np.ndarray, labels: Labels, threshold: Any
) -> tuple[np.ndarray, np.ndarray]:
    """Return scores that are positive where a row has a label, and the thresholds."""
    thresholds = np.broadcast_to(threshold or 0.0, H.shape[1])
    return (H - thresholds) * H.any(axis=1, keepdims=True), thresholds

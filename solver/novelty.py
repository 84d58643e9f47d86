"""How unlike every labelled point each point is."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .targets import label_matrix


def novelty_scores(graph: Any, codes: NDArray[np.intp]) -> NDArray[np.float64]:
    """Return a score in [0, 1] for each point, higher where the labels reach less."""
    Y, _ = label_matrix(graph, codes, int(codes.max()) + 1, 0, "balanced", False)
    reach = graph.smooth(Y, 99.0).max(axis=1) / np.sqrt(np.maximum(graph.degrees, 1e-300))
    return 1 / (1 + np.maximum(reach, 0) / reach.mean())

"""Spreading values from the fitted rows to other points."""

import numpy as np

from .base import to_caller_order
from .workspace import Workspace


def interpolate(fitted: Workspace, query: Workspace, values: np.ndarray) -> np.ndarray:
    """Interpolate ``values`` of shape (n, k) at the query's rows, all in the callers' orders."""
    weights = query.stage(
        ("interpolation", fitted.key, "euclidean"),
        lambda: fitted.neighbors().interpolation(query.X, query.report)[
            to_caller_order(np.arange(len(query)), query.order)
        ],
    )
    return weights @ values[fitted.order]

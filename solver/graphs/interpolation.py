"""Carry values from the fitted rows to new points. The papers' graph methods stop at the rows."""

from typing import Any

import numpy as np
from scipy import sparse

from ..core.memo import Report
from ..core.row_order import to_caller_order
from .neighbors import NeighborIndex
from .workspace import Workspace

#: The number of fitted points from which a new point takes its value.
_NEIGHBORS = 6


def interpolation_weights(
    fitted: Workspace, query: Workspace, metric: str, exact: bool = False, denoise: bool = True
) -> sparse.csr_array:
    """Return weights from the fitted rows, in canonical order, to the query's, in its caller's.

    They are (1/d − 1/R)³, where R is the distance to the first neighbour that is left out. So the
    result is continuous, and exact at the fitted rows.
    """
    return query.stage(
        ("interpolation", fitted.key, metric, exact, denoise),
        lambda: _weights(fitted.neighbors(metric, exact, denoise), query),
    )


def nearest_weights(
    index: NeighborIndex, X: Any, report: Report
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return, for each row of ``X``, the fitted rows that it draws on, their weights, and R."""
    k = min(_NEIGHBORS + 1, len(index.rows))
    distances, indices = index.nearest(X, k, report)
    distances, reach = np.asfortranarray(distances), np.full(len(distances), np.inf)
    weights = np.divide(
        distances[:, :1], distances, out=np.ones_like(distances), where=distances > 0
    )
    if k > _NEIGHBORS:
        weights = weights[:, :-1] - (1 - 1e-9) * weights[:, -1:]
        with np.errstate(over="ignore"):
            reach = distances[:, -1] * index.unit
    weights *= weights * weights
    weights /= weights.sum(axis=1, keepdims=True)
    return index.rows.astype(np.int32)[indices[:, :_NEIGHBORS]], weights, reach


def _weights(index: NeighborIndex, query: Workspace) -> sparse.csr_array:
    columns, weights, _ = nearest_weights(index, query.X, query.report)
    m, k = weights.shape
    columns, weights = (to_caller_order(part, query.order) for part in (columns, weights))
    return sparse.csr_array(
        (weights.ravel(), columns.ravel(), np.arange(0, m * k + 1, k)), shape=(m, len(index.groups))
    )

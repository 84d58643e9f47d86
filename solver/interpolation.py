"""Carry values from the fitted rows to new points. The papers' graph methods stop at the rows."""

import numpy as np
from scipy import sparse

from .ordering import to_caller_order
from .workspace import Workspace

#: The number of fitted points from which a new point takes its value.
_NEIGHBORS = 6


def interpolate(
    fitted: Workspace, query: Workspace, values: np.ndarray, metric: str = "euclidean"
) -> np.ndarray:
    """Return ``values``, one or a row of them for each fitted row, at the rows of ``query``.

    Both are in their callers' order. The weights are those of the graph methods' ``predict``.
    """
    return interpolation_weights(fitted, query, metric) @ np.asarray(values)[fitted.order]


def interpolation_weights(fitted: Workspace, query: Workspace, metric: str) -> sparse.csr_array:
    """Return weights from the fitted rows, in canonical order, to the query's, in its caller's.

    They are (1/d − 1/R)³, where R is the distance to the first neighbour that is left out. So the
    result is continuous, and exact at the fitted rows.
    """
    return query.stage(
        ("interpolation", fitted.key, metric), lambda: _weights(fitted, query, metric)
    )


def _weights(fitted: Workspace, query: Workspace, metric: str) -> sparse.csr_array:
    index = fitted.neighbors(metric)
    k = min(_NEIGHBORS + 1, len(index.rows))
    distances, indices = index.nearest(query.X, k, query.report)
    distances = np.asfortranarray(distances)
    weights = np.divide(
        distances[:, :1], distances, out=np.ones_like(distances), where=distances > 0
    )
    if k > _NEIGHBORS:
        weights = weights[:, :-1] - (1 - 1e-9) * weights[:, -1:]
    weights *= weights * weights
    weights /= weights.sum(axis=1, keepdims=True)
    m, k = weights.shape
    columns = to_caller_order(index.rows.astype(np.int32)[indices[:, :k]], query.order)
    weights = to_caller_order(weights, query.order)
    return sparse.csr_array(
        (weights.ravel(), columns.ravel(), np.arange(0, m * k + 1, k)), shape=(m, len(fitted))
    )

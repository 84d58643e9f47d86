"""Euclidean distances between dense or sparse rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.utils.extmath import row_norms, safe_sparse_dot

#: Up to this many dimensions, differences are as quick as products, and a tree pays.
FEW_DIMENSIONS = 8


def is_low_dimensional(X: Any) -> bool:
    return not sparse.issparse(X) and X.shape[1] <= FEW_DIMENSIONS


def squared_lengths(X: Any) -> np.ndarray:
    return row_norms(X, squared=True) if sparse.issparse(X) else np.einsum("...i,...i", X, X)


def squared_distances(X: Any, Z: Any, norms: np.ndarray | None = None) -> np.ndarray:
    """Return ‖xᵢ − zⱼ‖², of shape (len(X), len(Z)). ``norms`` is ‖zⱼ‖², if at hand.

    In many dimensions this takes products, which lose digits unless the rows are near the origin.
    """
    if is_low_dimensional(X):
        return cdist(X, Z, "sqeuclidean")
    squares = safe_sparse_dot(X, Z.T, dense_output=True)
    # Products leave rounding where the distance is zero. Taking off more restores the zero.
    squares *= -2 / (1 - 1e-14)
    squares += squared_lengths(X)[:, None]
    squares += squared_lengths(Z) if norms is None else norms
    return np.maximum(squares, 0, out=squares)


def closest(X: Any, points: Any, candidates: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the distances to the ``k`` nearest of each row's candidates, and their indices.

    The distances come from differences, so they keep every digit. Ties go to the lowest index.
    """
    candidates = np.sort(candidates, axis=1)
    if sparse.issparse(X):
        squares = np.column_stack([squared_lengths(X - points[each]) for each in candidates.T])
    else:
        squares = np.empty(candidates.shape)
        step = max(1, 2**16 // (candidates.shape[1] * X.shape[1]))
        for start in range(0, len(X), step):
            differences = points.take(candidates[start : start + step], axis=0)
            differences -= X[start : start + step, None]
            squares[start : start + step] = squared_lengths(differences)
    order = np.argsort(squares, axis=1, kind="stable")[:, :k]
    return np.sqrt(np.take_along_axis(squares, order, 1)), np.take_along_axis(candidates, order, 1)


def typical_distance(X: Any) -> float:
    """Return the root-mean-square distance between two rows."""
    if sparse.issparse(X):
        variance = squared_lengths(X).mean() - (X.mean(axis=0) ** 2).sum()
    else:
        variance = X.var(axis=0).sum()
    return float(np.sqrt(2 * max(variance, 0)))


def chunks(n_rows: int, n_columns: int) -> Iterator[slice]:
    """Cut rows into runs whose values against ``n_columns`` points fit in a processor's cache."""
    step = max(256, 2**17 // n_columns)
    return (slice(start, start + step) for start in range(0, n_rows, step))

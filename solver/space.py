"""Coordinates in which distances keep their digits, whatever the data's units and origin."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from .checks import check_choice
from .workspace import Workspace

#: Up to this many dimensions, differences are as quick as products, and a tree pays.
FEW_DIMENSIONS = 8


class Space:
    """Moves rows to the middle of a data set, and brings them near 1 in size.

    Sparse rows are not moved. Under the cosine metric, rows are scaled to length 1 instead.

    Attributes
    ----------
    unit : float
        The length, in the caller's units, of one unit here.
    """

    def __init__(self, X: Any, metric: str) -> None:
        check_choice("metric", metric, ("euclidean", "cosine"))
        self.cosine, self.sparse = metric == "cosine", sparse.issparse(X)
        self.unit, self.origin = 1.0, None
        if not self.cosine:
            self.unit = float(np.ldexp(0.5, np.frexp(max(X.max(), -X.min()))[1]))
            if not self.sparse:
                self.origin = np.median(X[:: len(X) // 64 + 1] / self.unit, axis=0)

    def embed(self, X: Any) -> Any:
        """Return the rows of ``X`` in these coordinates, sparse if the data set is."""
        if sparse.issparse(X) != self.sparse:
            X = sparse.csr_array(X) if self.sparse else X.toarray()
        if self.cosine:
            return normalize(normalize(X, norm="max"))
        if self.origin is None:
            return X / self.unit
        return np.clip(X / self.unit - self.origin, -1e100, 1e100)


def space_of(workspace: Workspace, metric: str) -> Space:
    """Return the coordinates of the workspace's rows."""
    return workspace.stage(("space", metric), lambda: Space(workspace.X, metric))


def is_low_dimensional(X: Any) -> bool:
    return not sparse.issparse(X) and X.shape[1] <= FEW_DIMENSIONS


def squared_distances(X: Any, Z: Any, norms: np.ndarray | None = None) -> np.ndarray:
    """Return ‖xᵢ − zⱼ‖², of shape (len(X), len(Z)). ``norms`` is ‖zⱼ‖², if at hand."""
    if is_low_dimensional(X):
        return cdist(X, Z, "sqeuclidean")
    squares = safe_sparse_dot(X, Z.T, dense_output=True)
    # Products leave rounding where the distance is zero. Taking off more restores the zero.
    squares *= -2 / (1 - 1e-14)
    squares += row_norms(X, squared=True)[:, None]
    squares += row_norms(Z, squared=True) if norms is None else norms
    return np.maximum(squares, 0, out=squares)


def typical_distance(X: Any) -> float:
    """Return the root-mean-square distance between two rows of a dense or sparse array."""
    if sparse.issparse(X):
        variance = row_norms(X, squared=True).mean() - (X.mean(axis=0) ** 2).sum()
    else:
        variance = X.var(axis=0).sum()
    return float(np.sqrt(2 * max(variance, 0)))


def chunks(n_rows: int, n_columns: int) -> Iterator[slice]:
    """Cut rows into runs whose values against ``n_columns`` points fit in a processor's cache."""
    step = max(256, 2**17 // n_columns)
    return (slice(start, start + step) for start in range(0, n_rows, step))

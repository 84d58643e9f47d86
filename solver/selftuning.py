"""The edge weights of the default graph, which are free of units. This rule is ours."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

SHARPNESS = 3.0
#: No edge is lighter than e^-CAP, or rounding would choose the classes around stray points.
CAP = 12.0


def default_neighbors(n_points: int, n_features: int) -> int:
    """Return the number of neighbours used when none is given."""
    return max(1, min(10, n_points - 1))


def edge_weights(distances: NDArray[np.float64], indices: NDArray[np.intp]) -> NDArray[np.float64]:
    """Weigh the edge from each point to each of its nearest neighbours.

    Parameters
    ----------
    distances, indices : ndarray of shape (n, k)
        Each point's neighbours, nearest first, without the point itself.

    Returns
    -------
    ndarray of shape (n, k)
    """
    if distances.size == 0:
        return np.zeros(distances.shape)
    scale = distances.mean(axis=1)
    scale[scale == 0] = scale[scale > 0].min() if scale.any() else 1.0
    ratio = distances / np.minimum(scale[:, None], scale[indices])
    return np.exp(-np.minimum(SHARPNESS * ratio**2, CAP))

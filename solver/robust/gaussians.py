"""Classes as Gaussians of one shape, fitted to all the rows: what a graph cannot see from afar."""

from dataclasses import dataclass

import numpy as np

from .cells import Cells

#: The share of the shape that is round, which keeps a nearly constant direction from deciding.
_ROUND = 0.05
#: In placing a class, all the rows that are guessed to have it count as so many labels.
_WORTH = 30.0


@dataclass(frozen=True)
class Gaussians:
    """The linear part of each class's log density: ``X @ slopes + levels``."""

    slopes: np.ndarray
    levels: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """Return each class's log odds against the likeliest, of shape (n, c).

        Real classes have heavy tails, so each dimension counts against a class by at most 1.
        """
        odds = X @ self.slopes + self.levels
        odds -= odds.max(axis=1, keepdims=True)
        return np.maximum(odds, -X.shape[1], out=odds)


def fit_gaussians(cells: Cells, shares: np.ndarray, X: np.ndarray, labels: np.ndarray) -> Gaussians:
    """Fit to the cells, of which each class has ``shares``, and to the labelled points ``X``.

    ``shares`` and ``labels`` have a column for each class.
    """
    weights, centres = shares * cells.sizes[:, None], cells.centres
    masses, counts = weights.sum(axis=0), labels.sum(axis=0)
    means = weights.T @ centres / masses[:, None]
    spread = (centres.T * weights.sum(axis=1)) @ centres - (means.T * masses) @ means
    shape, d = spread / masses.sum() + cells.scatter, X.shape[1]
    # The coordinates have a total variance of 1, so the last term only guards against zero.
    shape += (_ROUND * shape.trace() / max(d, 1) + 1e-9) * np.eye(d)
    means = (_WORTH * means + labels.T @ X) / (_WORTH + counts)[:, None]
    slopes = np.linalg.solve(shape, means.T)
    # A class is as large as its share of the labels, once there are enough of them to tell.
    sizes = np.log(counts + _WORTH / 5)
    return Gaussians(slopes, sizes - np.vecdot(means, slopes.T) / 2)

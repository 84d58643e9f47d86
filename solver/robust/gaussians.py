"""Classes as Gaussians of one shape, fitted to all the rows: what a graph cannot see from afar."""

from dataclasses import dataclass

import numpy as np

from .cells import Cells

#: In a class's place and size, all that is guessed about it counts as so many labels.
_WORTH = 10.0


@dataclass(frozen=True)
class Gaussians:
    """The linear part of each class's log density: ``X @ slopes + levels``."""

    slopes: np.ndarray
    levels: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """Return each class's log odds against the likeliest, of shape (n, c).

        Real classes have heavy tails, so each dimension counts against a class by at most 1.
        """
        # Column-major, because reductions over a few columns are many times faster so.
        odds = (self.slopes.T @ X.T).T
        odds += self.levels
        odds -= odds.max(axis=1, keepdims=True)
        return np.maximum(odds, -X.shape[1], out=odds)


def fit_gaussians(
    cells: Cells, weights: np.ndarray, X: np.ndarray, labels: np.ndarray
) -> Gaussians:
    """Fit to the cells, which hold ``weights`` rows of each class, and to the points ``X``.

    ``weights`` and ``labels`` have a column for each class.
    """
    centres, masses, counts = cells.centres, weights.sum(axis=0), labels.sum(axis=0)
    means = weights.T @ centres / masses[:, None]
    spread = (centres.T * weights.sum(axis=1)) @ centres - (means.T * masses) @ means
    shape, d = spread / masses.sum() + cells.scatter, X.shape[1]
    # The coordinates have a total variance of 1, so this only guards against rounding.
    shape += 1e-8 * np.eye(d)
    means = (_WORTH * means + labels.T @ X) / (_WORTH + counts)[:, None]
    slopes = np.linalg.solve(shape, means.T)
    # A class is as large as its share of the labels, once there are enough of them to tell.
    sizes = np.log(counts + _WORTH)
    return Gaussians(slopes, sizes - np.vecdot(means, slopes.T) / 2)

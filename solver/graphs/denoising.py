"""Dropping the directions in which rows of many features hold only noise. The rule is ours.

Noise adds nearly the same length to every distance, and a little chance, which is enough to choose
the neighbours. So the rows are turned to their principal axes, and each axis is shrunk by the share
of its variance that noise would give.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

#: What varies along this many axes may be signal. The mean variance beyond them is noise.
SIGNAL_AXES = 32
#: Further axes would cost more time than they are worth.
_MOST_AXES = 64
#: The axes are found from at most this many rows, spread evenly through the canonical order.
_SAMPLE = 50_000
#: What would be dropped is tested on this many rows, and is no noise if it has this much structure.
_TESTED, _STRUCTURED = 20_000, 0.1


@dataclass(frozen=True)
class Denoiser:
    """Takes rows of d features to ``X @ axes - offset``."""

    axes: np.ndarray
    offset: np.ndarray

    def __call__(self, X: Any) -> np.ndarray:
        points = X @ self.axes
        points -= self.offset
        return points


def fit_denoiser(X: Any) -> Denoiser | None:
    """Return the map for the rows ``X``, or None if they are best left as they are."""
    X = X[:: 1 + X.shape[0] // _SAMPLE]
    rank, longer = min(X.shape[0] - 1, X.shape[1]), max(X.shape)
    if rank <= SIGNAL_AXES:
        return None
    # PCA's quickest solver forms XᵀX before it centres, which loses rows that lie far from zero.
    origin = np.zeros(X.shape[1]) if sparse.issparse(X) else X.mean(axis=0)
    pca = PCA(min(_MOST_AXES, rank - 1), random_state=0)
    variances = pca.fit(X if sparse.issparse(X) else X - origin).explained_variance_
    total = variances[0] / pca.explained_variance_ratio_[0]
    noise = max(total - variances[:SIGNAL_AXES].sum(), 0) / (rank - SIGNAL_AXES)
    # Marchenko and Pastur's edge: the largest variance that such noise shows in a sample.
    edge = noise * (1 + np.sqrt(rank / longer)) ** 2
    weights = 1 - edge / variances.clip(min=1e-12 * variances[0])
    if weights[0] <= 0:  # No direction stands out, so none is known to be noise.
        weights[:] = 1
    # Many classes can fill every direction evenly, which the variances cannot tell from noise.
    dropped = pca.components_[weights < 0.5]
    if variances @ weights.clip(min=0) ** 2 < total / 4 and not sparse.issparse(X):
        some = X[:: 1 + len(X) // _TESTED] - origin
        if len(dropped) > 1 and _structure(some @ dropped.T) > _STRUCTURED:
            return None
    axes = (pca.components_.T * weights)[:, weights > 0]
    return Denoiser(axes, (origin + pca.mean_) @ axes)


def _structure(X: np.ndarray) -> float:
    """Return how alike, in half of the uncorrelated columns, are neighbours in the other half.

    It is a typical cosine, less what chance gives, and so below 0 for noise.
    """
    here, there = normalize(X[:, ::2]), normalize(X[:, 1::2])
    rows = np.arange(0, len(X), 1 + len(X) // 2000)
    search = NearestNeighbors(n_neighbors=11, algorithm="brute").fit(here)
    nearest = search.kneighbors(here[rows], return_distance=False)[:, 1:]
    cosines = np.vecdot(there[rows], normalize(there[nearest].sum(axis=1)))
    return float(np.median(cosines) - 4 * cosines.std() / np.sqrt(len(rows)))

"""Dropping the directions in which rows of many features hold only noise. The rule is ours.

Noise adds nearly the same length to every distance, and a little chance, which is enough to choose
the neighbours. So the rows are turned to their principal axes, and each axis is shrunk by the share
of its variance that noise would give.

Many fine classes can fill every direction a little, which the variances cannot tell from noise. If
a trial shows that, every direction keeps a part of its length.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from .edge_weights import NEIGHBORS
from .exhaustive_search import ExhaustiveSearch

#: What varies along this many axes may be signal. The mean variance beyond them is noise.
SIGNAL_AXES = 32
#: Further axes would cost more time than they are worth.
_MOST_AXES = 64
#: The axes are found from at most this many rows, spread evenly through the canonical order.
_SAMPLE = 50_000
#: The trial finds the neighbours of a few rows, and of more if it may succeed, among this many.
_QUERIES, _TRIED = (400, 3000), 10_000
#: If it succeeds, every direction keeps this share of its length.
_FLOOR = 0.3
#: Beside axes that stand out, clumps are often no classes, so neighbours must be this many times as
#: alike. That sets in as the share that the first axis keeps rises through this range.
_GAIN, _CLEAR = 1.6, (0.5, 0.7)
#: An axis that keeps less of its length is weak.
_WEAK = 0.8


@dataclass(frozen=True)
class Denoiser:
    """Takes rows of d features to ``X @ axes - offset``."""

    axes: np.ndarray
    offset: np.ndarray

    def __call__(self, X: Any) -> np.ndarray:
        points = X @ self.axes
        points -= self.offset
        return points


@dataclass(frozen=True)
class Softener:
    """Shrinks rows about their ``centre`` as `Denoiser` does, but by no more than to the floor."""

    components: np.ndarray
    weights: np.ndarray
    centre: np.ndarray

    def __call__(self, X: Any) -> np.ndarray:
        points = (X.toarray() if sparse.issparse(X) else X) - self.centre
        along = points @ self.components.T * ((1 - _FLOOR) * self.weights)
        points *= _FLOOR
        points += along @ self.components
        return points


def fit_denoiser(X: Any) -> Denoiser | Softener | None:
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
    weights, centre = weights.clip(min=0), origin + pca.mean_
    if not sparse.issparse(X):
        softener = Softener(pca.components_, weights, centre)
        if _has_fine_structure(X[:: 1 + len(X) // _TRIED], softener):
            return softener
    axes = (pca.components_.T * weights)[:, weights > 0]
    return Denoiser(axes, centre @ axes)


def _has_fine_structure(X: np.ndarray, softener: Softener) -> bool:
    """Say whether the softened rows have clearly better neighbours than the denoised ones.

    Every fourth of the first weak axes is hidden from both searches. The axes are uncorrelated, so
    only clumps of rows can make neighbours alike along the hidden ones.
    """
    hidden = np.zeros(len(softener.weights), dtype=bool)
    hidden[np.flatnonzero(softener.weights < _WEAK)[1:SIGNAL_AXES:4]] = True
    if hidden.sum() < 2:
        return False
    along = (X - softener.centre) @ softener.components.T
    unseen = normalize(normalize(along[:, hidden], axis=0))
    denoised = (along * softener.weights)[:, ~hidden & (softener.weights > 0)]
    softened = softener(X - along[:, hidden] @ softener.components[hidden])
    searches = [(ExhaustiveSearch(points), points) for points in (denoised, softened)]
    gain = np.interp(softener.weights[0], _CLEAR, (1, _GAIN))
    for count in _QUERIES:
        rows = np.linspace(0, len(X) - 1, min(len(X), count)).astype(int)
        nearest = [search(points[rows], NEIGHBORS + 1)[1][:, 1:] for search, points in searches]
        before, after = (np.vecdot(unseen[rows], normalize(unseen[at].sum(1))) for at in nearest)
        lead = after.mean() - gain * max(before.mean(), 0)
        chance = 2 * (after - before).std() / np.sqrt(len(rows))
        if lead < -chance:
            break
    return bool(lead > chance)

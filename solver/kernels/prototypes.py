"""Choosing a few points that stand for all the rows: k-means centres, or rows at random."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from ..core.errors import InputError
from ..core.row_order import first_of_each
from ..graphs.coordinates import Space, space_of
from ..graphs.distances import chunks, squared_distances
from ..graphs.workspace import Workspace

#: The most points that a dense system is built on. Solving one this size takes about 3 GB.
MAX_CENTRES = 10_000
#: k-means sees at least this many rows, and otherwise this many for each centre.
_SAMPLE, _SAMPLE_EACH = 4000, 10
_SEED_TRIALS, _ITERATIONS = 3, 6
#: Each candidate is handicapped by this share more than the last, so that on gridded data its
#: position in the list decides a tie, and rounding does not.
_HANDICAP = 1e-7


@dataclass(frozen=True, eq=False)
class Prototypes:
    """Points of shape (m, d), in the coordinates of the `Space` and in the caller's.

    ``rows`` says which rows they are, and is empty for k-means centres.
    """

    points: Any
    original: Any
    rows: np.ndarray


def default_count(n_rows: int) -> int:
    """Return the number of prototypes for ``n_rows`` distinct rows."""
    return min(200, max(n_rows // 3, min(n_rows, 50)))


def choose_prototypes(
    workspace: Workspace,
    count: int | None,
    landmarks: str,
    metric: str,
    seed: int,
    denoise: bool = False,
) -> Prototypes:
    """Return at most ``count`` prototypes, and no more than there are distinct rows."""
    count = min(count or default_count(workspace.n_distinct), workspace.n_distinct)
    if count > MAX_CENTRES:
        raise InputError(f"There can be at most {MAX_CENTRES:,} prototypes, not {count:,}.")

    def build() -> Prototypes:
        workspace.report("Choosing prototypes")
        space, rng = space_of(workspace, metric, denoise), np.random.default_rng(seed)
        if landmarks == "random" or count == workspace.n_distinct:
            distinct = first_of_each(workspace.groups)
            at = np.sort(rng.choice(distinct, count, replace=False))
            return Prototypes(space.embed(workspace.X[at]), workspace.X[at], at)
        rows = workspace.X[_sample(workspace, count, space, rng)]
        points = space.embed(rows)
        means = _kmeans(points, count, rng, workspace)
        return Prototypes(means @ points, means @ rows, np.empty(0, dtype=int))

    key = "prototypes", count, landmarks, metric, seed, denoise
    return workspace.stage(key, build, keep=4)


def _sample(workspace: Workspace, count: int, space: Space, rng: np.random.Generator) -> Any:
    """Return random rows, and the most remote ones, so that a small far cluster is not missed."""
    n, size = len(workspace), max(_SAMPLE, _SAMPLE_EACH * count)
    if n <= size:
        return slice(None)
    rows = rng.choice(n, size, replace=False)
    probes = space.embed(workspace.X[rows[:24]])
    remoteness = np.concatenate(
        [squared_distances(probes, space.embed(workspace.X[at])).min(0) for at in chunks(n, 24)]
    )
    remoteness *= _handicaps(n)
    return np.union1d(rows, np.argpartition(remoteness, -10)[-10:])


def _kmeans(X: Any, count: int, rng: np.random.Generator, workspace: Workspace) -> sparse.csr_array:
    """Return the matrix, of shape (m, len(X)), that averages the rows of each cluster."""
    clusters = _seed_clusters(X, count, rng)
    for _ in range(_ITERATIONS):
        workspace.report("Choosing prototypes")
        previous, clusters = clusters, _nearest(X, _averaging(clusters) @ X)
        if (previous == clusters).all():
            break
    return _averaging(clusters)


def _seed_clusters(X: Any, count: int, rng: np.random.Generator) -> np.ndarray:
    """Run greedy k-means++, and return the number of each row's nearest seed."""
    n = X.shape[0]
    norms, handicaps = row_norms(X, squared=True), _handicaps(_SEED_TRIALS)
    nearest = squared_distances(X[[rng.integers(n)]], X, norms)[0]
    clusters = np.zeros(n, dtype=np.intp)
    for cluster, draws in enumerate(rng.random((count - 1, _SEED_TRIALS)), start=1):
        potential = nearest.cumsum()
        if potential[-1] == 0:
            break
        trials = squared_distances(X[potential.searchsorted(draws * potential[-1])], X, norms)
        np.minimum(trials, nearest, out=trials)
        best = trials[(trials.sum(axis=1) * handicaps).argmin()]
        clusters[best < nearest * (1 - _HANDICAP)] = cluster
        nearest = best
    return clusters


def _nearest(X: Any, centres: Any) -> np.ndarray:
    m = centres.shape[0]
    handicaps = _handicaps(m)
    return np.concatenate(
        [(squared_distances(X[at], centres) * handicaps).argmin(1) for at in chunks(X.shape[0], m)]
    )


def _averaging(clusters: np.ndarray) -> sparse.csr_array:
    sizes = np.bincount(clusters)
    sizes = sizes[sizes > 0]
    return sparse.csr_array(
        (np.repeat(1 / sizes, sizes), clusters.argsort(kind="stable"), np.r_[0, sizes.cumsum()]),
        shape=(len(sizes), len(clusters)),
    )


def _handicaps(count: int) -> np.ndarray:
    return 1 + _HANDICAP * np.arange(count)

"""A map of many features in which neighbours stay together: t-SNE, by openTSNE."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from ...solver.graphs.workspace import Workspace
from .model import Scene

_NEIGHBOURS = 15
#: Iterations with and without early exaggeration. More hardly change a map that starts from PCA.
_EARLY, _LATE = 100, 200
#: Past this many rows, attraction has to grow with them, or the groups fill the plane and touch.
_ROOMY = 3_000
#: The axes mean nothing, so the map is stretched to be at least this much wider than tall.
_ASPECT = 1.6


def neighbour_map(
    X: NDArray[np.float64],
    start: NDArray[np.float64],
    metric: str = "euclidean",
    report: Callable[[str], object] = lambda stage: None,
) -> NDArray[np.float64]:
    """Return places of shape (n, 2) for the rows of the solver's own kNN graph.

    Parameters
    ----------
    start : ndarray of shape (n, 2)
        The first two principal components, which decide where the groups lie.
    report : callable taking a str
        Told of progress. It may raise to abandon the work.
    """
    import openTSNE  # Only those who open a map wait for it to load.

    if len(X) <= _NEIGHBOURS:
        return start
    workspace = Workspace(X, report)
    if workspace.n_distinct <= _NEIGHBOURS or not np.ptp(start[:, 0]):
        return start
    links = workspace.graph("knn", _NEIGHBOURS, metric=metric).W.astype(bool).astype(float)
    start = start[workspace.order] - start.mean(axis=0)
    start = openTSNE.initialization.rescale(start / np.abs(start).max())
    done = iter(range(10, _EARLY + _LATE + 1, 10))
    model = openTSNE.TSNE(
        early_exaggeration_iter=_EARLY,
        n_iter=_LATE,
        exaggeration=max(1, (len(X) / _ROOMY) ** 0.25),
        theta=0.7,
        callbacks=lambda *_: report(f"Placing the rows: {next(done) / (_EARLY + _LATE):.0%}"),
        callbacks_every_iters=10,
        random_state=0,
    )
    places = model.fit(
        affinities=openTSNE.affinity.PrecomputedAffinities(links),
        initialization=openTSNE.initialization.jitter(start, random_state=0),
    )
    places = PCA(2).fit_transform(np.asarray(places))[np.argsort(workspace.order)]
    width, height = np.ptp(places, axis=0)
    return places * [max(1, _ASPECT * height / width), 1]


def needs_map(scene: Scene) -> bool:
    """Say whether the points are only placed by PCA. Coordinates that the user chose are kept."""
    by_pca = scene.projection is not None and scene.projection.description.startswith("PCA, ")
    return by_pca and scene.points.shape[1] > 2 and len(scene.points) > _NEIGHBOURS

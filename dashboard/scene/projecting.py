"""Where to show points that have more than two features. No result depends on it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances_argmin

from ...datasets.table import listed
from .embedding import neighbour_map
from .features import features
from .model import Projection, Scene, SceneError
from .source_columns import numbers_of

#: "PCA", "t-SNE", or the names of two columns: across, then up.
View = str | tuple[str, str]
_AGAINST = " against "

#: The dialog waits for t-SNE. Discover makes the same map in the background, at any size.
MAX_TSNE_POINTS = 5_000


def projected(scene: Scene, view: View = "PCA") -> Scene:
    """Return the scene as seen in this view. Two features are shown as they are, by default."""
    count, dimensions = scene.points.shape
    if dimensions == 2 and (isinstance(view, str) or view == feature_names(scene)):
        return replace(scene, projection=None)
    if not isinstance(view, str):
        projection = Projection(_placed(scene, view), _AGAINST.join(reversed(view))[:10_000])
    elif view == "PCA":
        coordinates, share = _principal_components(features(scene))
        projection = Projection(coordinates, f"PCA, with {share:.0%} of the variance")
    elif count > MAX_TSNE_POINTS:
        raise SceneError(
            f"t-SNE takes too long above {MAX_TSNE_POINTS:,} points. Choose PCA, and see Discover."
        )
    else:
        X = features(scene)
        start, _ = _principal_components(X)
        projection = Projection(neighbour_map(X, start, scene.settings.metric), "t-SNE")
    return replace(scene, projection=projection)


def view_of(scene: Scene) -> View:
    """Return the view that the scene is in."""
    description = scene.projection.description if scene.projection else "PCA"
    names = {*feature_names(scene), *(scene.source.table.columns if scene.source else ())}
    for up in sorted(name for name in names if description.startswith(name + _AGAINST)):
        if (across := description.removeprefix(up + _AGAINST)) in names:
            return across, up
    return "t-SNE" if description == "t-SNE" else "PCA"


def feature_names(scene: Scene) -> tuple[str, ...]:
    """Return a name for each column of the scene's points."""
    if scene.source is not None:
        return scene.source.features
    dimensions = scene.points.shape[1]
    return ("x", "y") if dimensions == 2 else tuple(f"x{index + 1}" for index in range(dimensions))


def _placed(scene: Scene, axes: tuple[str, str]) -> NDArray[np.float64]:
    """Return two columns. A point that lacks a value stands with the point most like it."""
    names = feature_names(scene)
    columns = (
        scene.points[:, names.index(name)] if name in names else numbers_of(scene, name)
        for name in axes
    )
    coordinates = np.column_stack(list(columns))
    known = np.isfinite(coordinates).all(axis=1)
    if known.all():
        return coordinates
    if known.mean() < 0.5:
        raise SceneError(f"Most rows have no numbers in {listed(axes)}, so they cannot be placed.")
    X = features(scene)
    coordinates[~known] = coordinates[known][pairwise_distances_argmin(X[~known], X[known])]
    return coordinates


def _principal_components(X: NDArray[np.float64]) -> tuple[NDArray[np.float64], float]:
    """Return two components, and their share of the variance."""
    if min(X.shape) < 2 or not np.ptp(X, axis=0).any():
        return np.column_stack([X[:, 0], np.zeros(len(X))]), 1.0
    # PCA's fast solver forms XᵀX before it centres, which loses data that lie far from zero.
    centred = X - X.mean(axis=0)
    unit = max(centred.max(), -centred.min())
    centred /= unit
    model = PCA(2, copy=False, random_state=0)
    return model.fit_transform(centred) * unit, float(model.explained_variance_ratio_.sum())

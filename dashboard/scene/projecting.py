"""Where to show points that have more than two features. No result depends on it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from ..tasks import features
from .model import Projection, Scene, SceneError

#: "PCA", "t-SNE", or the indices of two features.
View = str | tuple[int, int]

MAX_TSNE_POINTS = 5_000
_TSNE_DIMENSIONS = 50


def projected(scene: Scene, view: View = "PCA") -> Scene:
    """Return the scene as seen in this view. Points with two features are shown as they are."""
    count, dimensions = scene.points.shape
    if dimensions == 2:
        return replace(scene, projection=None)
    if not isinstance(view, str):
        across, up = (feature_names(scene)[index] for index in view)
        projection = Projection(scene.points[:, list(view)], f"{up} against {across}"[:200])
    elif view == "PCA":
        coordinates, share = _principal_components(features(scene), 2)
        projection = Projection(coordinates, f"PCA, with {share:.0%} of the variance")
    elif count > MAX_TSNE_POINTS:
        raise SceneError(
            f"t-SNE takes too long above {MAX_TSNE_POINTS:,} points. Choose PCA or two columns."
        )
    else:
        projection = Projection(_embedded(features(scene)), "t-SNE")
    return replace(scene, projection=projection)


def view_of(scene: Scene) -> View:
    """Return the view that the scene is in."""
    description = scene.projection.description if scene.projection else "PCA"
    matches = [(scene.points[:1000] == axis[:, None]).all(axis=0) for axis in scene.shown[:1000].T]
    if " against " in description and all(match.any() for match in matches):
        return int(matches[0].argmax()), int(matches[1].argmax())
    return "t-SNE" if description == "t-SNE" else "PCA"


def feature_names(scene: Scene) -> tuple[str, ...]:
    """Return a name for each column of the scene's points."""
    if scene.source is not None:
        return scene.source.features
    dimensions = scene.points.shape[1]
    return ("x", "y") if dimensions == 2 else tuple(f"x{index + 1}" for index in range(dimensions))


def _principal_components(X: NDArray[np.float64], count: int) -> tuple[NDArray[np.float64], float]:
    """Return up to ``count`` components, at least two, and their share of the variance."""
    if min(X.shape) < 2 or not np.ptp(X, axis=0).any():
        return np.column_stack([X[:, 0], np.zeros(len(X))]), 1.0
    # PCA's fast solver forms XᵀX before it centres, which loses data that lie far from zero.
    centred = X - X.mean(axis=0)
    unit = max(centred.max(), -centred.min())
    centred /= unit
    model = PCA(min(count, *X.shape), copy=False, random_state=0)
    return model.fit_transform(centred) * unit, float(model.explained_variance_ratio_.sum())


def _embedded(X: NDArray[np.float64]) -> NDArray[np.float64]:
    reduced, _ = _principal_components(X, _TSNE_DIMENSIONS)
    if len(X) < 5 or not np.ptp(reduced, axis=0).any():
        return reduced[:, :2]
    model = TSNE(perplexity=min(30, (len(X) - 1) / 3), max_iter=500, angle=0.7, random_state=0)
    return model.fit_transform(reduced / np.abs(reduced).max()).astype(np.float64)

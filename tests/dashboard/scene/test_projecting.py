from dataclasses import replace

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from volumelab.dashboard.scene.importing import example_scene
from volumelab.dashboard.scene.model import SceneError
from volumelab.dashboard.scene.projecting import MAX_TSNE_POINTS, projected, view_of


def with_points(points):
    return replace(example_scene("iris"), points=np.asarray(points, dtype=float), source=None)


@pytest.mark.parametrize("offset", [0, 1e8])
def test_pca_equals_the_singular_value_decomposition(offset):
    X = example_scene("iris").points
    left, values, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    scene = projected(with_points(X + offset))
    np.testing.assert_allclose(np.abs(scene.shown), np.abs(left * values)[:, :2], atol=1e-5)
    assert "98%" in scene.projection.description


def test_pca_shows_the_features_as_they_are_solved():
    wine = example_scene("wine")
    assert wine.settings.standardise
    np.testing.assert_allclose(
        projected(replace(wine, points=wine.points * np.arange(1, 14))).shown, wine.shown, atol=1e-9
    )


def test_two_columns_are_shown_as_they_are():
    axes = ("petal width (cm)", "sepal width (cm)")
    scene = projected(example_scene("iris"), axes)
    np.testing.assert_array_equal(scene.shown, scene.points[:, [3, 1]])
    assert scene.projection.description == "sepal width (cm) against petal width (cm)"
    assert view_of(scene) == axes
    assert view_of(example_scene("iris")) == "PCA"


def test_tsne_keeps_neighbours_and_refuses_long_work():
    scene = projected(example_scene("iris"), "t-SNE")
    assert trustworthiness(scene.points, scene.shown) > 0.97
    assert view_of(scene) == "t-SNE"
    with pytest.raises(SceneError, match="PCA"):
        projected(with_points(np.zeros((MAX_TSNE_POINTS + 1, 3))), "t-SNE")


@pytest.mark.parametrize("view", ["PCA", "t-SNE"])
@pytest.mark.parametrize(
    "points",
    [
        np.ones((1, 3)),
        np.eye(9)[:, :1],
        np.eye(3)[:2],
        np.ones((9, 3)),
        np.outer(range(9), [1, 2, 0]),
    ],
)
def test_degenerate_points_still_get_places(view, points):
    shown = projected(with_points(points), view).shown
    assert shown.shape == (len(points), 2)
    assert np.isfinite(shown).all()

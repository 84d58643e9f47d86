import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from volumelab.dashboard.scene.embedding import neighbour_map


def mapped(X, **options):
    return neighbour_map(X, PCA(2).fit_transform(X), **options)


def test_the_map_keeps_neighbours_that_pca_mixes_up():
    X, stages = load_digits().data[:500], []
    places = mapped(X, report=stages.append)
    assert trustworthiness(X, places) > 0.98 > 0.9 > trustworthiness(X, PCA(2).fit_transform(X))
    assert stages[-1] == "Placing the rows: 100%"


@pytest.mark.parametrize("scale", [1e-9, 1e9])
@pytest.mark.parametrize("distinct", [2, 17, 60])
def test_copies_and_any_units_give_finite_places(distinct, scale):
    X = np.resize(np.random.default_rng(0).normal(size=(distinct, 4)), (80, 4)) * scale
    places = mapped(X)
    assert places.shape == (80, 2) and np.isfinite(places).all() and np.ptp(places)

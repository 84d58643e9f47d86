import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.neighbors import NearestCentroid

from volumelab.solver import MAVR
from volumelab.solver.graphs.denoising import fit_denoiser

from ..conditions import even_classes
from ..scenes import blobs, error, labelled


def noisy(dimensions, n=300):
    return blobs(5 * np.eye(4, dimensions), [n] * 4, spread=1)


def test_few_features_are_left_alone():
    assert fit_denoiser(noisy(32)[0]) is None


def test_rows_with_no_noise_keep_their_distances():
    random = np.random.default_rng(0)
    X = random.normal(size=(200, 10)) @ random.normal(size=(10, 300)) + 1e6
    assert pdist(fit_denoiser(X)(X)) == pytest.approx(pdist(X), rel=1e-5)


def test_the_signals_axes_are_kept_and_little_else():
    X = noisy(200)[0]
    weights = np.linalg.norm(fit_denoiser(X).axes, axis=0)
    assert weights[:3].min() > 0.7 and np.sum(weights[3:] ** 2) < 0.1


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_noise_does_not_swamp_the_graph_or_new_rows(form):
    X, truth = noisy(400)
    y = labelled(truth[::2])
    model = MAVR().fit(form(X[::2]), y)
    assert error(model, y, truth[::2]) < 0.03
    assert model.score(form(X[1::2]), truth[1::2]) > 0.95


def test_many_classes_keep_the_axes_that_part_them():
    X, truth = blobs(np.random.default_rng(1).normal(size=(60, 100)), [30] * 60, spread=1)
    y = labelled(truth)
    assert error(MAVR().fit(X, y), y, truth) < 0.02


def test_classes_that_fill_every_direction_evenly_are_not_taken_for_noise():
    X, y, truth = even_classes(100, 0)
    assert fit_denoiser(X)(X).shape == X.shape
    assert error(MAVR().fit(X, y), y, truth) < 0.1


@pytest.mark.parametrize("families", [0, 1.0], ids=["flat", "in five families"])
@pytest.mark.parametrize(("classes", "dimensions"), [(100, 60), (250, 120)])
def test_many_fine_classes_are_found_as_well_as_by_their_nearest_mean(
    classes, dimensions, families
):
    random = np.random.default_rng(classes)
    centres = random.normal(0, 5 / np.sqrt(dimensions), (classes, dimensions))
    centres += random.normal(0, families, (5, dimensions))[np.arange(classes) % 5]
    X, truth = blobs(centres, [30] * classes, spread=1)
    y = labelled(truth, per_class=3)
    model, means = MAVR().fit(X, y), NearestCentroid().fit(X[y >= 0], y[y >= 0])
    assert error(model, y, truth) < 1 - means.score(X[y < 0], truth[y < 0])
    np.testing.assert_array_equal(model.predict(sparse.csr_array(X[::7])), model.transduction_[::7])


@pytest.mark.parametrize("seed", range(4))
def test_pure_noise_beside_a_few_classes_is_dropped(seed):
    X = blobs(3 * np.eye(3, 150), [1500] * 3, spread=1, seed=seed)[0]
    assert fit_denoiser(X)(X).shape[1] < 30


def test_softened_rows_keep_the_floor_of_every_direction_and_no_more_than_all_of_it():
    X = even_classes(100, 0)[0]
    softener = fit_denoiser(X)
    stretches = np.linalg.svd(softener(np.eye(100)) - softener(np.zeros((1, 100))))[1]
    assert stretches.min() == pytest.approx(0.3) and stretches.max() <= 1

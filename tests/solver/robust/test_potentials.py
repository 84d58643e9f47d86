import numpy as np
import pytest

from volumelab.datasets import GENERATORS
from volumelab.solver import LGC, MAVR

from ..scenes import blobs, error, labelled, problem


@pytest.mark.parametrize("name", GENERATORS)
def test_a_few_labels_keep_their_points_even_wrong_ones(name):
    X, y, truth = problem(name, per_class=2)
    wrong = np.random.default_rng(1).choice(np.flatnonzero(y < 0), 3, replace=False)
    y[wrong] = (truth[wrong] + 1) % (truth.max() + 1)
    assert np.array_equal(MAVR().fit(X, y).transduction_[y >= 0], y[y >= 0])


@pytest.mark.parametrize("method", [MAVR, LGC])
@pytest.mark.parametrize("size", [100, 2000])
def test_a_label_inside_a_rivals_blob_takes_a_part_of_that_blob_only(method, size):
    claimed = []
    for seed in range(12):
        X, truth = blobs([(0, 0), (9, 0), (0, 9)], [size] * 3, seed=seed)
        y = np.full(len(X), -1)
        for place, label in [((0, 0), 0), ((0, 9), 2), ((8.5, 0), 0), ((9.5, 0), 1)]:
            y[np.linalg.norm(X - place, axis=1).argmin()] = label
        predicted = method().fit(X, y).transduction_
        assert np.array_equal(predicted[y >= 0], y[y >= 0])
        assert np.array_equal(predicted[truth != 1], truth[truth != 1])
        claimed.append(np.bincount(predicted[truth == 1], minlength=2).min())
    assert np.median(claimed) >= 10


@pytest.mark.parametrize("gamma", [99, 1e4, 1e8])
def test_a_class_with_many_more_labels_does_not_take_over(gamma):
    X, truth = blobs([(0, 0), (5, 0)], [200, 200], spread=1)
    y = labelled(truth)
    y[:40] = 0
    assert error(MAVR(gamma=gamma).fit(X, y), y, truth) < 0.05
    assert error(MAVR(gamma=1e8, label_weighting="none").fit(X, y), y, truth) > 0.4


def test_a_label_on_a_far_outlier_does_not_drown_the_others():
    X, truth = blobs([(0, 0), (3, 0)], [100, 100])
    y = np.r_[labelled(truth), 2]
    model = MAVR(graph="gaussian", sigma=0.5).fit(np.r_[X, [[0, 9]]], y)
    assert np.mean(model.transduction_ == np.r_[truth, 2]) > 0.97

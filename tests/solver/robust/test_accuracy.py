import pickle

import numpy as np
import pytest
from sklearn.datasets import load_digits

from volumelab.solver import MAVR, PVM, Workspace

from ..scenes import blobs, error, labelled


def overlapping(distance, each, seed=0):
    X, truth = blobs(np.outer([0, distance], np.eye(6)[0]), [600, 600], spread=1, seed=seed)
    return X, labelled(truth, per_class=each, seed=seed), truth


@pytest.mark.parametrize("method", [MAVR, PVM])
@pytest.mark.parametrize("distance", [1, 2.5, 6])
def test_the_estimate_and_the_probabilities_agree_with_the_true_accuracy(method, distance):
    X, y, truth = overlapping(distance, 100)
    model = method().fit(X, y)
    assert model.accuracy_ == pytest.approx(1 - error(model, y, truth), abs=0.07)
    best = model.label_distributions_.max(axis=1).mean()
    assert best == pytest.approx(model.accuracy_, abs=0.01)
    assert np.array_equal(model.predict_proba(X).argmax(axis=1), model.predict(X))


def test_confident_rows_are_right_more_often():
    X, truth = load_digits(return_X_y=True)
    model = MAVR().fit(X, labelled(truth, per_class=5))
    right, sure = (
        model.transduction_ == truth,
        model.confidence_ > np.quantile(model.confidence_, 0.2),
    )
    assert 3 * np.mean(~right[sure]) < np.mean(~right[~sure])


def test_few_labels_give_no_estimate_and_less_confidence_where_classes_overlap():
    near, far = (MAVR().fit(*overlapping(distance, 1)[:2]) for distance in (1, 8))
    assert near.accuracy_ is None and far.accuracy_ is None
    assert near.confidence_.mean() < 0.7 < 0.85 < far.confidence_.mean()


def test_the_estimate_is_made_once_when_first_read_for_the_parameters_that_were_fitted():
    X, y, _ = overlapping(2.5, 10)
    activities = []
    model = MAVR().fit(Workspace(X, activities.append), y)
    model.predict(X), model.raw_proba(X)
    assert activities.count("Spreading the labels") == 1
    estimate = model.set_params(label_weighting="none", gamma=1e9).accuracy_
    assert model.accuracy_ == estimate == MAVR().fit(X, y).accuracy_
    assert activities.count("Spreading the labels") == 6
    assert pickle.loads(pickle.dumps(model)).accuracy_ == estimate

import numpy as np
import pytest

from volumelab.solver import MAVR, PVM, make_estimator

from ..conditions import mistyped, often_mistyped
from ..scenes import labelled, problem


@pytest.mark.parametrize("dimensions", [2, 10])
def test_mistyped_labels_are_reported_and_few_others(dimensions):
    X, y, truth = mistyped(dimensions, 0, n=4000)
    suspects, wrong = MAVR().fit(X, y).suspect_labels_, np.flatnonzero((y >= 0) & (y != truth))
    assert np.isin(wrong, suspects).mean() >= 0.9
    assert len(np.setdiff1d(suspects, wrong)) <= 2


@pytest.mark.parametrize("name", ["rings", "spirals", "blobs", "smile"])
def test_right_labels_are_not_suspected_even_where_other_classes_lie_nearer(name):
    X, y, _ = problem(name, per_class=8)
    assert MAVR().fit(X, y).suspect_labels_.tolist() == []


@pytest.mark.parametrize("model", [MAVR(), PVM(), make_estimator("LGC", "published")], ids=str)
def test_no_labelled_row_gets_another_class_silently(model):
    X, y, _ = often_mistyped(2, 0, n=1500)
    overruled = np.flatnonzero((y >= 0) & (model.fit(X, y).transduction_ != y))
    assert overruled.size and np.isin(overruled, model.suspect_labels_).all()


def test_a_classs_only_label_is_believed_among_many_others():
    X, _, truth = problem("blobs")
    y = labelled(truth, per_class=30)
    lone = np.flatnonzero((y < 0) & (truth == 0))[0]
    y[lone] = 3
    assert MAVR().fit(X, y).transduction_[lone] == 3


def test_row_order_changes_no_suspect():
    X, y, _ = often_mistyped(2, 0, n=1500)
    order = np.random.default_rng(0).permutation(len(X))
    suspects = MAVR().fit(X[order], y[order]).suspect_labels_
    assert np.array_equal(np.sort(order[suspects]), MAVR().fit(X, y).suspect_labels_)

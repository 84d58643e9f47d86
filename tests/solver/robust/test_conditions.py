"""The defaults on wrong, many and lopsided labels, fragments and noise."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from volumelab.datasets import generate
from volumelab.solver import BAVR, LGC, MAVR, PVM, Workspace

from ..conditions import CONDITIONS, SHRINKABLE, overlapping
from ..scenes import blobs, error, labelled


def nearest_error(X, y, truth):
    counts = {1, min(5, np.sum(y >= 0))}
    models = (KNeighborsClassifier(k).fit(X[y >= 0], y[y >= 0]) for k in counts)
    return min(1 - model.score(X[y < 0], truth[y < 0]) for model in models)


@pytest.mark.parametrize("dimensions", [2, 10, 100])
@pytest.mark.parametrize("name", [name for name in CONDITIONS if name != "line"])
def test_the_graph_methods_are_about_as_good_as_the_best_simple_peer(name, dimensions):
    X, y, truth = CONDITIONS[name](dimensions, 7, **({"n": 5000} if name in SHRINKABLE else {}))
    workspace, most = Workspace(X), 1.25 * nearest_error(X, y, truth) + 0.02
    for method in (MAVR, BAVR, LGC):
        model = method(truth.max() - y.max(), seeding=True).fit(workspace, y)
        assert error(model, y, truth) <= most
    if truth.max() == y.max():  # PVM has no unknown classes, and its prototypes blur fine detail.
        assert error(PVM().fit(workspace, y), y, truth) <= most + 0.02


def test_a_line_has_no_blanks_and_one_border_near_its_middle():
    X, y, truth = CONDITIONS["line"](2, 7)
    model = MAVR().fit(X, y)
    assert np.count_nonzero(np.diff(model.transduction_)) == 1
    assert model.transduction_.min() == 0 and error(model, y, truth) < 0.1


@pytest.mark.parametrize("dimensions", [2, 10])
def test_more_labels_do_not_hurt(dimensions):
    X, _, truth = overlapping(dimensions, 7, n=6000)
    workspace, errors = Workspace(X), []
    for each in (1, 10, 100, 1500):
        y = labelled(truth, per_class=each)
        errors.append(error(MAVR().fit(workspace, y), y, truth))
    assert (errors[1:] <= np.minimum.accumulate(errors)[:-1] + 0.007).all()


@pytest.mark.parametrize("dimensions", [2, 15])
def test_a_rare_class_keeps_about_its_size(dimensions):
    X, y, truth = CONDITIONS["fifty_to_one"](dimensions, 7, n=10_000)
    found = MAVR().fit(X, y).transduction_ == 1
    assert 0.5 < found.sum() / truth.sum() < 1.5
    assert truth[found].mean() > 0.7


@pytest.mark.parametrize(("name", "dimensions"), [("small_group", 10), ("eight_points", 2)])
def test_a_small_separate_group_is_the_unknown_class(name, dimensions):
    X, y, truth = CONDITIONS[name](dimensions, 7)
    assert np.array_equal(MAVR(1).fit(X, y).transduction_ == 2, truth == 2)


@pytest.mark.parametrize("dimensions", [2, 10, 100])
def test_a_cluster_far_from_every_label_is_no_evidence(dimensions):
    X, truth = blobs(np.outer([0, 20, 45], np.eye(dimensions)[0]), [300, 300, 40], spread=1)
    predicted = MAVR().fit(X, labelled(truth, hidden=[2])).transduction_
    assert np.array_equal(predicted, np.where(truth == 2, -1, truth))


@pytest.mark.parametrize("n", [600, 2500, 5000])
def test_one_more_row_does_not_switch_the_model(n):
    changed = []
    for seed in range(8):
        X, truth = generate("touching", n + 1, seed=seed)
        y = np.r_[labelled(truth[:n], per_class=5), -1]
        before, after = MAVR().fit(X[:n], y[:n]), MAVR().fit(X, y)
        assert abs(after.affinity_.nnz - before.affinity_.nnz) < 40
        changed.append(np.mean(after.transduction_[:n] != before.transduction_))
    assert np.median(changed) == 0 and np.mean(changed) < 0.002

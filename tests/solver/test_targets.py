import numpy as np
import pytest

from volumelab.datasets import GENERATORS
from volumelab.solver import LGC, MAVR, solve_mavr

from .scenes import blobs, error, labelled, problem


@pytest.mark.parametrize("size", [300, 4000])
def test_every_class_has_the_same_pull(size):
    X, y, truth = problem("touching", hidden=[2], size=size)
    y[np.flatnonzero(truth == 0)[:7]] = 0
    model = MAVR(1).fit(X, y)
    Y, sources = model.targets_, np.union1d(np.flatnonzero(y >= 0), model.seeds_)
    pulls = np.sqrt(model.affinity_.sum(axis=1)) @ Y
    assert pulls == pytest.approx(pulls[0], rel=1e-12)
    assert np.linalg.norm(Y) == pytest.approx(np.sqrt(len(sources)))
    assert Y.min() == 0
    assert np.array_equal(np.flatnonzero(Y.any(axis=1)), sources)


def test_the_response_is_the_exact_solution_for_the_labels_as_weighted():
    X, y, _ = problem("bar", hidden=[2], per_class=4)
    P = [[1, 0, 0.4], [0, 1, 0], [0.4, 0, 1]]
    model = MAVR(1, P=P).fit(X, y)
    solution = solve_mavr(model.laplacian_.toarray(), model.targets_, P, gamma=1e4)
    assert model.response_ == pytest.approx(solution.H, abs=1e-8)


def test_the_weights_equal_those_of_a_graph_with_each_classs_labels_merged():
    X, y, _ = problem("bar", per_class=4, size=120)
    model = MAVR().fit(X, y)
    W = model.affinity_.toarray()
    degrees, leak = W.sum(axis=1), 1e-4 / np.sqrt(120)
    system = np.diag(degrees * (1 + leak)) - W
    merge = np.c_[np.equal.outer(y, range(3)), np.eye(120)[:, y < 0]]
    potentials = merge @ np.linalg.inv(merge.T @ system @ merge)[:, :3]
    currents = (system @ potentials)[y >= 0]
    currents -= currents.min(axis=1, keepdims=True)
    found = (np.sqrt(degrees)[:, None] * model.targets_)[y >= 0]
    assert found / found.sum(axis=0) == pytest.approx(currents / currents.sum(axis=0), abs=2e-3)


@pytest.mark.parametrize("name", GENERATORS)
def test_labelled_points_keep_their_labels_even_wrong_ones(name):
    X, y, truth = problem(name, per_class=3)
    wrong = np.random.default_rng(1).choice(np.flatnonzero(y < 0), 3, replace=False)
    y[wrong] = (truth[wrong] + 1) % (truth.max() + 1)
    assert np.array_equal(MAVR().fit(X, y).transduction_[y >= 0], y[y >= 0])


@pytest.mark.parametrize("method", [MAVR, LGC])
@pytest.mark.parametrize("size", [100, 2000])
def test_a_label_inside_a_rivals_blob_takes_a_part_of_that_blob_only(method, size):
    X, truth = blobs([(0, 0), (9, 0), (0, 9)], [size] * 3)
    y = np.full(len(X), -1)
    for place, label in [((0, 0), 0), ((0, 9), 2), ((8.5, 0), 0), ((9.5, 0), 1)]:
        y[np.linalg.norm(X - place, axis=1).argmin()] = label
    predicted = method().fit(X, y).transduction_
    assert np.array_equal(predicted[y >= 0], y[y >= 0])
    assert np.array_equal(predicted[truth != 1], truth[truth != 1])
    assert np.bincount(predicted[truth == 1], minlength=2).min() >= 10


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

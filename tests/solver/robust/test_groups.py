import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits

from volumelab.solver import MAVR, Workspace

from ..scenes import blobs, error, labelled, problem

ROW = [(0, 0), (6, 0), (12, 0)]


@pytest.mark.parametrize(
    "name", ["blobs", "unequal", "touching", "corners", "rings", "smile", "lines", "spirals"]
)
@pytest.mark.parametrize("hidden", [[0], [2], [0, 2], [1, 2]], ids=str)
def test_hidden_classes_are_found_with_no_other_setting(name, hidden):
    draws = (problem(name, hidden, seed=seed) for seed in range(3))
    assert np.median([error(MAVR(len(hidden)).fit(X, y), y, truth) for X, y, truth in draws]) < 0.08


def test_two_hidden_digits_are_found():
    X, truth = load_digits(return_X_y=True)
    workspace = Workspace(X)
    draws = [labelled(truth, [first, (first + 3) % 10], 3, seed=first) for first in range(10)]
    # Missing both costs at least a fifth of the points.
    assert np.mean([error(MAVR(2).fit(workspace, y), y, truth) for y in draws]) < 0.12


def test_a_small_clean_part_of_a_known_digit_does_not_displace_a_hidden_one():
    X, truth = load_digits(return_X_y=True)
    y = np.where((np.arange(len(X)) < 30) & ~np.isin(truth, [0, 6]), truth, -1)
    assert sorted(truth[MAVR(2).fit(X, y).seeds_]) == [0, 6]


@pytest.mark.parametrize("graph", ["knn", "local", "gaussian"])
@pytest.mark.parametrize("distance", [4, 50])
def test_stray_points_do_not_steal_an_unknown_class(graph, distance):
    for seed in range(5):
        X, truth = blobs(ROW, [80] * 3, seed=seed)
        X = np.r_[X, [[6, distance], [6.05, distance], [-distance, 0]]]
        y = np.r_[labelled(truth, [2], seed=seed), -1, -1, -1]
        model = MAVR(1, graph=graph).fit(X, y)
        assert 160 <= model.seeds_[0] < 240
        assert np.mean(model.transduction_[:240] == truth) > 0.97


def test_the_largest_unlabelled_parts_get_the_seeds():
    X, truth = blobs([(0, 0), (50, 0), (0, 50), (50, 50), (99, 0)], [20, 40, 120, 30, 80])
    model = MAVR(2).fit(X, labelled(truth, [1, 2, 3, 4]))
    assert sorted(truth[model.seeds_]) == [2, 4]
    assert np.array_equal(model.transduction_ == -1, np.isin(truth, [1, 3]))


def test_a_small_class_is_mostly_found_beside_a_large_even_one():
    large = np.mgrid[:30, :30].reshape(2, -1).T
    grid = np.r_[large, np.mgrid[8:16, 31:39].reshape(2, -1).T]
    y = np.where(np.arange(len(grid)) == 465, 0, -1)
    draws = (np.random.default_rng(seed).normal(grid, 0.15) for seed in range(10))
    assert sum(MAVR(1).fit(X, y).seeds_[0] >= len(large) for X in draws) >= 7


def test_a_known_class_may_have_several_clusters():
    X, truth = blobs([(0, 0), (50, 0), (0, 50), (4, 50)], [80] * 4, spread=0.7)
    y = np.array([0, 0, 1, -1, -1])[labelled(truth, [3])]
    assert truth[MAVR(1).fit(X, y).seeds_[0]] == 3


def test_seeds_are_found_among_many_points():
    X, y, truth = problem("touching", [1, 2], size=20_000)
    assert error(MAVR(2).fit(X, y), y, truth) < 0.06


@pytest.mark.parametrize("name", ["bar", "clutter", "corners"])
def test_order_scale_and_shift_change_nothing(name):
    X, y, _ = problem(name, [2], per_class=2)
    expected = MAVR(1).fit(X, y)
    order = np.random.default_rng(0).permutation(len(X))
    for moved in (X, X * 1e6, X * 1e-6, X + 1e6):
        model = MAVR(1).fit(moved[order], y[order])
        assert np.array_equal(order[model.seeds_], expected.seeds_)
        assert np.array_equal(model.transduction_, expected.transduction_[order])


def test_more_unknown_classes_than_unlabelled_points():
    model = MAVR(3).fit([[0], [1], [5]], [0, 1, -1])
    assert model.seeds_.tolist() == [2, -1, -1]
    assert model.transduction_.tolist() == [0, 1, 2]
    assert MAVR(1).fit([[0], [1]], [0, 1]).seeds_.tolist() == [-1]


def test_a_graph_in_crumbs_is_survived():
    X, y, _ = problem("clutter", [2], size=900, seed=7)
    model = MAVR(2, graph="gaussian", sigma=0.01).fit(X, y)
    assert np.array_equal(model.transduction_[y >= 0], y[y >= 0])
    edgeless = MAVR(1, graph="precomputed").fit(sparse.csr_array((900, 900)), y)
    assert np.count_nonzero(edgeless.transduction_ >= 0) == np.count_nonzero(y >= 0) + 1


def test_p_moves_the_unknown_class_of_most_random_bars():
    moved = []
    for seed in range(20):
        X = np.random.default_rng(seed).random((300, 2)) * (10, 2.5)
        y = np.full(300, -1)
        y[[np.linalg.norm(X - (x, 1.25), axis=1).argmin() for x in (0.7, 9.3)]] = 0, 1
        model = MAVR(1).fit(X, y)
        low, high = (
            model.refit(P=[[1, 0, entry], [0, 1, 0], [entry, 0, 1]]).transduction_ == 2
            for entry in (-0.6, 0.6)
        )
        moved.append(np.count_nonzero(low != high))
    assert np.median(moved) >= 20


def test_no_seed_lies_on_a_labelled_point_or_on_another_seed():
    X = np.repeat([[0.0], [1.0], [2.0]], 12, axis=0)
    y = np.where(np.arange(36) == 5, 0, -1)
    model = MAVR(3).fit(X, y)
    assert sorted(X[model.seeds_[:2], 0]) == [1, 2]
    assert model.seeds_[2] == -1
    assert not model.transduction_[:12].any()

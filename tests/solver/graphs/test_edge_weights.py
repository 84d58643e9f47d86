import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from volumelab.solver import MAVR
from volumelab.solver.graphs.edge_weights import edge_weights

from ..scenes import blobs, error, labelled, problem


def neighbours(X, k=10):
    return NearestNeighbors(n_neighbors=k).fit(X).kneighbors()


@pytest.mark.parametrize("factor", [1e-6, 1e6])
def test_weights_have_no_units(factor):
    distances, indices = neighbours(problem("touching")[0])
    expected = edge_weights(distances, indices)
    assert edge_weights(factor * distances, indices) == pytest.approx(expected, rel=1e-9)


def test_a_sparse_cluster_is_as_well_knit_as_a_dense_one():
    X, _ = blobs([(0, 0)], [200])
    weights = edge_weights(*neighbours(np.r_[X, 50 * X + 1000]))
    assert weights[200:] == pytest.approx(weights[:200], rel=1e-6)


def test_the_valley_between_overlapping_blobs_is_a_bottleneck():
    X, _ = blobs([(-2, 0), (2, 0)], [500, 500], spread=1)
    degrees = edge_weights(*neighbours(X)).sum(axis=1)
    valley, peak = abs(X[:, 0]) < 0.3, np.hypot(abs(X[:, 0]) - 2, X[:, 1]) < 0.7
    assert np.median(degrees[valley]) < np.median(degrees[peak]) / 4


@pytest.mark.parametrize("k", [1, 3, 10])
def test_weights_are_positive_at_zero_and_at_huge_distances(k):
    X = np.r_[np.zeros((12, 2)), blobs([(3, 0)], [30])[0], [[1e9, 0]]]
    weights = edge_weights(*neighbours(X, k))
    assert np.isfinite(weights).all()
    assert weights.min() > 1e-6


@pytest.mark.parametrize(("name", "most"), [("3circles", 0.07), ("spirals", 0.02), ("row", 0.08)])
def test_one_label_a_class_is_enough(name, most):
    draws = (problem(name, seed=seed) for seed in range(10))
    assert np.mean([error(MAVR().fit(X, y), y, truth) for X, y, truth in draws]) < most


def test_a_small_class_does_not_invade_a_large_one():
    errors = []
    for seed in range(8):
        X, truth = blobs([(0, 0), (5, 0)], [700, 70], spread=1, seed=seed)
        y = labelled(truth, seed=seed)
        errors.append(error(MAVR().fit(X, y), y, truth))
    assert np.mean(errors) < 0.05


def whole_graph(X):
    distances, indices = neighbours(X)
    rows = np.repeat(np.arange(len(X)), 10)
    W = sparse.csr_array((edge_weights(distances, indices).ravel(), (rows, indices.ravel())))
    W.resize(len(X), len(X))
    return W.maximum(W.T)


@pytest.mark.parametrize("name", ["touching", "clutter", "spirals"])
def test_a_large_graph_loses_many_edges_but_little_weight_and_no_connection(name):
    X, y, _ = problem(name, per_class=3, size=8000)
    strays = np.random.default_rng(0).uniform(X.min() - 1, X.max() + 1, (40, 2))
    X, y = np.r_[X, strays, strays + 1e-3], np.r_[y, np.full(80, -1)]
    model, whole = MAVR().fit(X, y), whole_graph(X)
    W = model.affinity_
    assert abs(W - whole * (W > 0)).max() < 1e-9
    assert W.nnz < 0.7 * whole.nnz
    assert W.sum() > 0.99 * whole.sum()
    assert connected_components(W)[0] == connected_components(whole)[0]
    expected = MAVR(graph="precomputed").fit(whole, y).transduction_
    assert np.mean(model.transduction_ == expected) > 0.98


def test_valleys_are_ignored_where_points_fill_many_dimensions():
    distances, indices = neighbours(blobs([[0] * 10], [500])[0])
    expected = np.exp(-9 * (distances / distances[:, -1:]) ** 2)
    expected = np.minimum(expected / np.median(expected[:, 0]), 1)
    assert edge_weights(distances, indices) == pytest.approx(expected)


def test_a_few_near_copies_do_not_hold_the_graphs_weight():
    random = np.random.default_rng(0)
    X = random.normal(size=(1000, 30))
    W = MAVR().fit(np.r_[X, X[:50] + random.normal(0, 0.2, (50, 30))], [0] + [-1] * 1049).affinity_
    assert W[1000:].sum() < 0.1 * W.sum()


def test_copies_join_a_large_graph():
    X, y, _ = problem("blobs", size=6000)
    expected = MAVR().fit(X, y).transduction_
    model = MAVR().fit(np.r_[X, X[::3]], np.r_[y, np.full(2000, -1)])
    assert np.mean(model.transduction_ == np.r_[expected, expected[::3]]) > 0.999

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from volumelab.datasets import generate
from volumelab.solver import MAVR, Workspace

from ..conditions import few_replicates, line, one_hot, replicates, whole_numbers
from ..scenes import blobs, labelled


def parts(X):
    return connected_components(Workspace(X).graph().W)[0]


@pytest.mark.parametrize("condition", [replicates, few_replicates, line, one_hot, whole_numbers])
def test_fragments_leave_no_row_blank(condition):
    X, y, _ = condition(2, 5)
    assert MAVR().fit(X, y).transduction_.min() == 0


@pytest.mark.parametrize(("name", "count"), [("lines", 4), ("blobs", 3)])
def test_separate_shapes_stay_apart(name, count):
    assert parts(generate(name, 1000)[0]) == count


def test_two_far_sets_of_replicates_stay_apart():
    X = replicates(4, 0)[0]
    assert parts(np.r_[X, X + 100]) == 2 * parts(X)


def test_exact_parallel_lines_keep_their_own_labels():
    truth = np.arange(2000) % 2
    X = np.c_[np.random.default_rng(0).normal(size=2000), truth]
    assert np.mean(MAVR().fit(X, labelled(truth)).transduction_ == truth) > 0.98


def test_many_small_clusters_keep_their_own_labels():
    X, truth = blobs(30 * np.c_[divmod(np.arange(100), 15)], [15] * 100, spread=1)
    assert np.array_equal(MAVR().fit(X, labelled(truth)).transduction_, truth)


@pytest.mark.parametrize("condition", [replicates, few_replicates, line, one_hot, whole_numbers])
@pytest.mark.parametrize("dimensions", [2, 10])
@pytest.mark.parametrize("k", [1, 10])
def test_the_components_are_those_of_the_edges(condition, dimensions, k):
    X = condition(dimensions, 1)[0]
    graph = Workspace(np.r_[X, X[:5], X[:40] + 100]).graph(n_neighbors=k)
    np.testing.assert_array_equal(graph.components, connected_components(graph.W)[1])

"""Laplace and Poisson learning, against dense closed forms and against GraphLearning."""

import numpy as np
import pytest
from scipy import sparse

from volumelab.datasets import generate
from volumelab.solver import LGC, Laplace, Poisson

from ..oracles import reveal

X, TRUTH = generate("touching", 240)
LABELS = reveal(TRUTH, 2)
LABELS[np.flatnonzero((TRUTH == 0) & (LABELS < 0))[:3]] = 0
both = pytest.mark.parametrize("method", [Laplace, Poisson])


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def closed_form(method, W, y):
    degrees, known = W.sum(axis=1), y >= 0
    L, H = np.diag(degrees) - W, np.equal.outer(y, range(y.max() + 1)).astype(float)
    if method is Laplace:
        H[~known] = np.linalg.solve(L[~known][:, ~known], W[~known][:, known] @ H[known])
        return H
    H[known] -= H[known].mean(axis=0)
    return np.linalg.solve(L + np.outer(degrees, degrees), H)


def many_dimensions(n):
    random = np.random.default_rng(0)
    truth = np.arange(n) % 3
    return random.normal(size=(n, 30)) + 3 * np.eye(30)[truth], truth


@both
@pytest.mark.parametrize("graph", ["knn", "local", "gaussian"])
def test_the_closed_form_on_the_other_methods_graph(method, graph):
    model = method(graph=graph).fit(X, LABELS)
    W = dense(LGC(graph=graph).fit(X, LABELS).affinity_)
    expected = closed_form(method, W, LABELS)
    np.testing.assert_allclose(model.response_, expected, atol=1e-7 * abs(expected).max())
    np.testing.assert_array_equal(model.transduction_, expected.argmax(axis=1))


@both
def test_the_closed_form_where_the_graph_is_not_factored(method):
    rows, truth = many_dimensions(2400)
    y = reveal(truth, 1)
    model = method().fit(rows, y)
    assert model._graph.route.method == "iteration"
    expected = closed_form(method, dense(model.affinity_), y)
    np.testing.assert_allclose(model.response_, expected, atol=1e-7 * abs(expected).max())


@both
def test_graphlearning_agrees(method):
    ssl = pytest.importorskip("graphlearning").ssl
    model = method().fit(X, LABELS)
    peer = getattr(ssl, method.__name__.lower())(sparse.csr_matrix(model.affinity_), tol=1e-10)
    rows = np.flatnonzero(LABELS >= 0)
    expected = peer.fit(rows, LABELS[rows])
    np.testing.assert_allclose(model.response_, expected, atol=1e-6 * abs(expected).max())


@both
def test_each_component_is_solved_alone(method):
    """Three far copies of a cloud: with all its labels, with those of one class, and with none."""
    W = sparse.csr_array(method().fit(X, LABELS).affinity_)
    y = np.r_[LABELS, np.where(LABELS == 2, 2, -1), np.full(240, -1)]
    found = method(graph="precomputed").fit(sparse.block_diag([W] * 3), y).transduction_
    alone = closed_form(method, dense(W), LABELS).argmax(axis=1)
    assert found.tolist() == [*alone, *[2] * 240, *[-1] * 240]


@both
def test_a_blob_that_hangs_by_a_thread_follows_the_thread(method):
    W = np.kron(np.eye(3), np.ones((4, 4)))
    W[3, 4] = W[4, 3] = 0.1
    W[7, 8] = W[8, 7] = 1e-12
    model = method(graph="precomputed").fit(W, [0, *[-1] * 5, 1, *[-1] * 5])
    assert model.transduction_.tolist()[:8] == [0] * 4 + [1] * 4
    assert len(set(model.transduction_[8:])) == 1 and np.isfinite(model.response_).all()


def test_laplace_flattens_at_few_labels_in_many_dimensions_and_poisson_does_not():
    rows, truth = many_dimensions(900)
    draws = [np.where(np.arange(900) // 3 == draw, truth, -1) for draw in range(8)]
    laplace, poisson = (
        np.mean([method().fit(rows, y).transduction_ != truth for y in draws])
        for method in (Laplace, Poisson)
    )
    assert laplace > 2 * poisson

"""MAVR, BAVR and LGC against independent solves, on every solver path."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import splu
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.semi_supervised import LabelSpreading

from volumelab.datasets import generate
from volumelab.solver import BAVR, LGC, MAVR, Workspace, make_estimator, solve_mavr

from ..oracles import (
    P5,
    assert_optimal,
    dense,
    dense_optimum,
    laplacian,
    random_relations,
    residual,
    reveal,
    system,
)
from ..routes import LARGE_ROUTES, on_route

PLAIN = {"gamma": 99, "label_weighting": "none"}


def direct_response(model, rho):
    """Solve with the fitted graph at ρ, accurately even where the response is tiny."""
    shifted = model.gamma * sparse.csc_array(model.laplacian_) - rho * sparse.eye_array(
        len(model.targets_)
    )
    options = {
        "permc_spec": "MMD_AT_PLUS_A",
        "diag_pivot_thresh": 0,
        "options": {"SymmetricMode": True},
    }
    return splu(sparse.csc_array(shifted), **options).solve(model.targets_)


def test_the_papers_graphs():
    X, truth = generate("moons", 60)
    distances, off_diagonal = cdist(X, X), 1 - np.eye(60)
    gaussian = MAVR(graph="gaussian", sigma=0.3).fit(X, reveal(truth))
    np.testing.assert_allclose(gaussian.affinity_, np.exp(-(distances**2) / 0.18) * off_diagonal)
    local, scales = MAVR(graph="local").fit(X, reveal(truth)), np.sort(distances)[:, 7]
    W = np.exp(-(distances**2) / (2 * np.outer(scales, scales))) * off_diagonal
    np.testing.assert_allclose(local.affinity_, W, atol=1e-200)
    np.testing.assert_allclose(local.laplacian_, laplacian(W), atol=1e-15)
    assert (gaussian.sigma_, local.n_neighbors_) == (0.3, 7)


@pytest.mark.parametrize(("n", "graph"), [(90, "knn"), (90, "local"), (420, "knn")])
@pytest.mark.parametrize("balance", [0, 1])
def test_mavr_equals_the_dense_solve(n, graph, balance):
    X, truth = generate("touching", n)
    y = reveal(truth, 2, classes=[0, 1])
    model = MAVR(1, P=P5, balance=balance, graph=graph, seeding=False, **PLAIN).fit(X, y)
    H, rho = dense_optimum(
        laplacian(model.affinity_), np.eye(3)[y] * (y >= 0)[:, None], P5, 99, 2, balance
    )
    np.testing.assert_allclose(model.response_, H, atol=1e-9)
    assert model.rho_ == pytest.approx(rho, rel=1e-8)
    np.testing.assert_array_equal(model.transduction_, H.argmax(axis=1))


@pytest.mark.parametrize("n", [80, 500])
@pytest.mark.parametrize("name", ["moons", "touching"])
def test_bavr_is_one_problem_for_each_class(name, n):
    X, truth = generate(name, n, noise=0.2 if name == "moons" else None)
    y = reveal(truth, 2)
    model = BAVR(**PLAIN).fit(X, y)
    for j, rho in enumerate(model.rho_):
        signs = np.where(y == j, 1.0, -1.0 * (y >= 0))[:, None]
        H, expected = dense_optimum(model.laplacian_, signs, np.eye(1), 99, np.sqrt(np.sum(y >= 0)))
        np.testing.assert_allclose(model.response_[:, [j]], H, atol=1e-7)
        assert rho == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("n", [100, 600])
def test_two_class_bavr_is_the_hard_case_and_still_classifies(n):
    # A ring's degrees are equal, so the two labels cancel along √d.
    ring = np.roll(np.eye(n), 1, axis=0) + np.roll(np.eye(n), -1, axis=0)
    y = np.full(n, -1)
    y[[n // 4, 3 * n // 4]] = 0, 1
    model = BAVR(graph="precomputed", label_weighting="none").fit(ring, y)
    assert model.solution_.hard_case and not model.rho_.any()
    assert np.mean(model.transduction_ == (np.arange(n) > n / 2)) > 0.97


@pytest.mark.parametrize(("n", "graph"), [(120, "gaussian"), (500, "knn")])
def test_lgc_equals_converged_label_spreading(n, graph):
    X, truth = generate("touching", n)
    y = reveal(truth, 3)
    model = LGC(graph=graph, sigma=0.7, gamma=19, label_weighting="none").fit(X, y)
    peer = LabelSpreading(lambda *_: dense(model.affinity_), alpha=0.95, tol=1e-13, max_iter=9999)
    H = model.response_
    expected = peer.fit(X, y).label_distributions_
    np.testing.assert_allclose(H / H.sum(axis=1, keepdims=True), expected, atol=1e-7)
    np.testing.assert_array_equal(model.transduction_, peer.transduction_)


def test_lgc_takes_class_balance():
    X, truth = generate("touching", 70)
    model = LGC(1, balance=1, **PLAIN).fit(X, reveal(truth, classes=[0, 1]))
    A = system(model.laplacian_, np.eye(3), 99, 1) + np.eye(210)
    expected = np.linalg.solve(A, model.targets_.ravel("F"))
    np.testing.assert_allclose(model.response_.ravel("F"), expected, atol=1e-12)


@pytest.mark.parametrize(("n", "graph"), [(120, "gaussian"), (600, "knn")])
@pytest.mark.parametrize("balance", [0, 1])
def test_the_papers_whole_ranges(n, graph, balance):
    X, truth = generate("3circles", n)
    model = MAVR(P=P5, graph=graph, sigma=0.5, balance=balance, **PLAIN).fit(X, reveal(truth))
    Q, Y = model.laplacian_, model.targets_
    for gamma, tau in np.exp([(-4, 0), (0, -2), (8, 0), (16, 0), (0, 9), (0, 18), (16, 18)]):
        gamma, tau = 99 * gamma, 3**0.5 * tau
        model.refit(gamma=gamma, tau=tau)
        found = residual(Q, Y, P5, gamma, balance, model.response_, model.rho_)
        assert found <= 1e-9 + 1e-13 * (gamma + balance * n) * tau
        assert np.linalg.norm(model.response_) == pytest.approx(tau, rel=1e-10)
        assert -(3**0.5) / tau <= model.rho_ < 0


@pytest.mark.parametrize("n", [200, 600])
def test_balanced_labels_survive_the_largest_gamma_and_tau(n):
    X, truth = generate("bar", n)
    model = MAVR(gamma=1e7).fit(X, reveal(truth))
    limit = model.transduction_
    assert len(set(limit)) == 3
    assert np.mean(model.refit(gamma=1e9, tau=1e8).transduction_ == limit) > 0.995


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
def test_faint_points_get_the_class_of_an_accurate_solve(method, seed):
    X, truth = generate("3circles", 300, 0.2, seed)
    model = method(graph="gaussian", sigma=0.5, **PLAIN).fit(X, reveal(truth, seed=seed))
    rhos = np.broadcast_to(model.rho_, 3)
    H = np.column_stack([direct_response(model, rho)[:, j] for j, rho in enumerate(rhos)])
    np.testing.assert_array_equal(model.transduction_, H.argmax(axis=1))


@pytest.mark.parametrize("route", LARGE_ROUTES)
@pytest.mark.parametrize("n", [3000, 10_500])
@pytest.mark.parametrize("method", [MAVR, LGC])
def test_faint_points_on_a_large_graph(method, n, route):
    X = np.random.default_rng(0).random((n, 2)) * [3, 1]
    y = np.full(len(X), -1)
    y[np.argsort(X[:, 0])[[0, n // 20, n // 4]]] = 0, 1, 2
    workspace = on_route(X, route)
    model = method(gamma=9, label_weighting="none").fit(workspace, y)
    H = direct_response(model, model.rho_)
    assert H.max(axis=1).min() < 1e-14
    np.testing.assert_array_equal(model.transduction_, H.argmax(axis=1))


@pytest.mark.parametrize("n", [150, 600])
def test_unknown_classes_that_p_treats_alike_are_tied(n):
    X, truth = generate("corners", n)
    model = make_estimator("MAVR", "published", n_unknown=2, graph="knn")
    model.fit(X, reveal(truth, classes=[0, 1]))
    assert model.tied_ == [(2, 3)]
    assert set(model.transduction_) == {0, 1, 2}
    assert not model.confidence_[model.transduction_ == 2].any()
    assert model.refit(P=np.diag([1, 1, 1, 3])).tied_ == []
    assert model.refit(balance=0).tied_ == [(2, 3)] and not model.response_[:, 2:].any()


@pytest.mark.parametrize("balance", [0, 1])
def test_thousands_of_components_and_twenty_classes(balance):
    rng = np.random.default_rng(0)
    W = sparse.kron(sparse.eye_array(2000), np.ones((4, 4)), format="csr")
    y, P = np.full(8000, -1), random_relations(20, rng)
    y[::8] = np.arange(1000) % 20
    model = MAVR(P=P, balance=balance, graph="precomputed", **PLAIN).fit(W, y)
    found = residual(model.laplacian_, model.targets_, P, 99, balance, model.response_, model.rho_)
    assert found < 1e-8 and model.rho_ < 0
    np.testing.assert_array_equal(model.transduction_[1::8], y[::8])
    assert balance or (model.transduction_[4::8] == -1).all()


@pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
def test_high_dimensions_are_solved_without_a_factorisation(method):
    X, truth = make_blobs(4000, 30, centers=3, cluster_std=12, random_state=0)
    model = method(gamma=500).fit(X, reveal(truth, 5))
    assert model.solution_.method == "Davidson"
    error = 500 * model.laplacian_ @ model.response_ - model.rho_ * model.response_ - model.targets_
    assert np.linalg.norm(error) < 1e-9 * np.linalg.norm(model.targets_)
    assert np.mean(model.transduction_ == truth) > 0.7


def test_the_estimator_and_the_function_agree():
    X, truth = generate("bar", 150)
    model = MAVR(1, P=P5).fit(X, reveal(truth, classes=[0, 1]))
    assert model.targets_[model.seeds_[0], 2] > 0
    solution = solve_mavr(model.laplacian_, model.targets_, P5, 1e4, 3**0.5)
    np.testing.assert_allclose(solution.H, model.response_, atol=1e-9)
    assert_optimal(model.solution_, model.laplacian_, model.targets_, P5, 1e4, 3**0.5)


@pytest.mark.parametrize("balance", [0, 1])
@pytest.mark.parametrize("constrained", [True, False])
def test_secular_function(balance, constrained):
    X, truth = generate("bar", 90)
    model = MAVR(P=P5, balance=balance, constrained=constrained, **PLAIN)
    secular = model.fit(Workspace(X), reveal(truth)).secular_
    A, y = system(model.laplacian_, P5, 99, balance), model.targets_.ravel("F")
    rhos = np.array([-2, -0.01, 0.013, 1.7])
    expected = [np.sum(np.linalg.solve(A - rho * np.eye(270), y) ** 2) - 3 for rho in rhos]
    np.testing.assert_allclose(secular.g(rhos), expected, rtol=1e-7)
    eigenvalues = np.linalg.eigvalsh(A)
    np.testing.assert_allclose(
        secular.poles(5), np.r_[0, eigenvalues[eigenvalues > 1e-9][:4]], rtol=1e-4
    )
    assert secular.bracket == pytest.approx((-1, 0)) and secular.g(0.0) > 1e10
    path = [*secular.rho_path(gammas=[2, 1e6]), *secular.rho_path(taus=[0.2, 1e7])]
    settings = [(2, None), (1e6, None), (99, 0.2), (99, 1e7)]
    rhos = [model.refit(gamma=gamma, tau=tau, constrained=True).rho_ for gamma, tau in settings]
    np.testing.assert_allclose(path, rhos, rtol=1e-9)

"""Lap-RLS, NYS-LGC and NFI against their definitions, written out densely."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.kernel_ridge import KernelRidge

from volumelab.solver import NFI, LapRLS, NystromLGC

from .test_pvm import few_labels, gaussian, indicator, laplacian

X, TRUTH = make_blobs(90, 4, centers=3, cluster_std=3, random_state=1)
Y = few_labels(TRUTH, 3)


def test_lap_rls_solves_belkins_system():
    model = LapRLS(ambient=0.01, intrinsic=30, graph="gaussian", sigma=2, bandwidth=3).fit(X, Y)
    K, W = gaussian(X, X, 3), gaussian(X, X, 2) - np.eye(90)
    system = np.diag(Y >= 0) @ K + 0.01 * (np.eye(90) + 30 * laplacian(W, "unnormalised") @ K)
    np.testing.assert_allclose(
        model.response_, K @ np.linalg.solve(system, indicator(Y)), atol=1e-9
    )


def test_lap_rls_without_the_graph_is_kernel_ridge():
    model = LapRLS(ambient=0.1, intrinsic=0, bandwidth=3, class_mass=False).fit(X, Y)
    ridge = KernelRidge(0.1, kernel="rbf", gamma=1 / 18).fit(X[Y >= 0], indicator(Y)[Y >= 0])
    np.testing.assert_allclose(model.response_, ridge.predict(X), atol=1e-10)
    np.testing.assert_array_equal(model.predict(X + 1), ridge.predict(X + 1).argmax(axis=1))


@pytest.mark.parametrize("count", [20, 90])
def test_nystrom_lgc_is_lgc_on_the_approximate_kernel(count):
    model = NystromLGC(count, gamma=9, bandwidth=4, class_mass=False).fit(X, Y)
    E = gaussian(X, model.prototypes_, 4)
    K = E @ np.linalg.solve(gaussian(model.prototypes_, model.prototypes_, 4), E.T)
    F = np.linalg.solve(np.eye(90) + 9 * laplacian(K, "normalised"), indicator(Y))
    np.testing.assert_allclose(model.response_, K @ (F / np.sqrt(K.sum(1))[:, None]), atol=1e-8)
    np.testing.assert_array_equal(model.transduction_[Y < 0], F.argmax(axis=1)[Y < 0])


def test_nfi_minimises_delalleaus_cost_without_the_edges_among_the_rest():
    model = NFI(15, C1=5, bandwidth=3).fit(X, Y)
    subset = np.array([np.flatnonzero((row == X).all(axis=1))[0] for row in model.prototypes_])
    assert set(np.flatnonzero(Y >= 0)) < set(subset) and len(subset) <= 15 + 9
    rest = np.setdiff1d(np.arange(90), subset)
    W = gaussian(X, X, 3)
    induction = W[:, subset] / W[:, subset].sum(axis=1, keepdims=True)
    values = induction.copy()
    values[subset] = np.eye(len(subset))
    W[np.ix_(rest, rest)] = 0
    cost = values.T @ (np.diag(W.sum(axis=1)) - W) @ values
    system = cost / cost.diagonal().mean() + 5 * np.diag(Y[subset] >= 0)
    expected = induction @ np.linalg.solve(system, 5 * indicator(Y)[subset])
    np.testing.assert_allclose(model.response_, expected, atol=1e-5)


@pytest.mark.parametrize("method", [LapRLS, NFI])
def test_a_dense_system_that_would_not_fit_is_refused_with_the_alternative(method):
    many = np.random.default_rng(0).normal(size=(10_001, 2))
    with pytest.raises(ValueError, match=r"at most 10,000 .* not 10,001\. Use PVM"):
        method().fit(many, np.arange(10_001) % 2)

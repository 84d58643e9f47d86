"""PVM against its formulas written out densely, and against general-purpose solvers."""

import tracemalloc

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, make_blobs, make_moons

from volumelab.solver import PVM, Workspace, nystrom_error
from volumelab.solver.kernels.hinge import solve_hinge
from volumelab.solver.linalg.safe_cholesky import Definite

from ..conditions import CONDITIONS

RAW = {"normalise_rows": False, "class_mass": False}


def few_labels(truth, per_class, seed=0):
    rng, y = np.random.default_rng(seed), np.full(len(truth), -1)
    for item in np.unique(truth):
        y[rng.choice(np.flatnonzero(truth == item), per_class, replace=False)] = item
    return y


def indicator(y):
    return (y[:, None] == np.arange(y.max() + 1)).astype(float)


def gaussian(X, Z, width):
    return np.exp(-cdist(X, Z, "sqeuclidean") / (2 * width**2))


def laplacian(K, kind):
    degrees = K.sum(axis=1)
    if kind == "normalised":
        return np.eye(len(K)) - K / np.sqrt(np.outer(degrees, degrees))
    return (np.diag(degrees) - K) / degrees.mean()


def l2_response(S, H, y, C1, C2):
    system = H.T @ (S + np.diag(np.where(y >= 0, C1, C2))) @ H
    return H @ np.linalg.lstsq(system, C1 * H.T @ indicator(y), rcond=1e-11)[0]


@pytest.fixture(scope="module")
def blobs():
    X, truth = make_blobs(90, 4, centers=3, cluster_std=2.5, random_state=1)
    return X, few_labels(truth, 3)


@pytest.mark.parametrize("kind", ["normalised", "unnormalised"])
@pytest.mark.parametrize("normalise_rows", [False, True])
def test_every_row_a_prototype_gives_the_full_graph_solution(blobs, kind, normalise_rows):
    X, y = blobs
    model = PVM(
        len(X), bandwidth=1.5, C1=10, C2=1e-3, laplacian=kind, normalise_rows=normalise_rows
    )
    K = gaussian(X, X, 1.5)
    if normalise_rows:
        K /= np.outer(K.sum(axis=1), K.sum(axis=1))
    system = laplacian(K, kind) + np.diag(np.where(y >= 0, 10, 1e-3))
    expected = np.linalg.solve(system, 10 * indicator(y))
    np.testing.assert_allclose(model.fit(X, y).response_, expected, atol=1e-7)


@pytest.mark.parametrize("kind", ["normalised", "unnormalised"])
@pytest.mark.parametrize("kernel", ["gaussian", "linear", "polynomial"])
def test_separate_prototypes_follow_the_slides_formula(kind, kernel):
    X, truth = make_blobs(700, 3, centers=3, cluster_std=3, random_state=0)
    y = few_labels(truth, 4)
    width = 4.0 if kernel == "gaussian" else None
    model = PVM(
        8,
        n_low_rank=25,
        kernel=kernel,
        bandwidth=width,
        degree=2,
        C1=10,
        C2=1e-2,
        laplacian=kind,
        **RAW,
    ).fit(X, y)
    V, Z, centre = model.prototypes_, model.low_rank_prototypes_, X.mean(axis=0)
    assert (len(V), len(Z)) == (8, 25)

    def k(A, B):
        if kernel == "gaussian":
            return gaussian(A, B, width)
        radius = np.linalg.norm(X - centre, axis=1).max()
        return (1 + (A - centre) @ (B - centre).T / radius**2) ** (1 + (kernel == "polynomial"))

    K = k(X, Z) @ np.linalg.pinv(k(Z, Z), 1e-11) @ k(Z, X)
    expected = l2_response(laplacian(K, kind), k(X, V), y, 10, 1e-2)
    np.testing.assert_allclose(model.response_, expected, atol=1e-6)


@pytest.mark.parametrize("settings", [{}, RAW, {"kernel": "polynomial"}])
def test_chunks_and_storage_change_nothing(settings, monkeypatch):
    X, truth = make_moons(1500, noise=0.1, random_state=0)
    y = few_labels(truth, 300)
    chunked = PVM(**settings).fit(X, y).response_
    monkeypatch.setattr("volumelab.solver.kernels.expansion.chunks", lambda n, m: [slice(0, n)])
    monkeypatch.setattr("volumelab.solver.kernels.expansion._STORED_VALUES", 0)
    np.testing.assert_allclose(PVM(**settings).fit(X, y).response_, chunked, atol=1e-5)


@pytest.mark.parametrize(("l", "k"), [(6, 15), (40, 5)])
@pytest.mark.parametrize("C1", [0.05, 1, 100])
@pytest.mark.parametrize("bold_steps", [20, 0])
def test_hinge_reaches_the_optimum_of_the_slides_dual(l, k, C1, bold_steps, monkeypatch):
    monkeypatch.setattr("volumelab.solver.kernels.hinge._BOLD_STEPS", bold_steps)
    rng = np.random.default_rng(l)
    root, H, y = rng.normal(size=(2 * k, k)), rng.normal(size=(l, k)), rng.choice([-1.0, 1.0], l)
    A = root.T @ root
    f = solve_hinge(Definite(A), H, y[:, None], C1)[:, 0]
    Q = H @ np.linalg.solve(A, H.T) * np.outer(y, y)
    dual = minimize(
        lambda beta: (beta @ Q @ beta / 2 - beta.sum(), Q @ beta - 1),
        np.zeros(l),
        jac=True,
        bounds=[(0, C1)] * l,
        options={"ftol": 1e-15, "gtol": 1e-12},
    )
    primal = f @ A @ f / 2 + C1 * np.maximum(0, 1 - y * (H @ f)).sum()
    assert primal == pytest.approx(-dual.fun, rel=1e-6)


def test_hinge_sets_each_class_against_the_rest(blobs):
    X, y = blobs
    model = PVM(20, "hinge", C2=1e-9, class_mass=False)
    together = model.fit(X, y).response_
    for item in range(3):
        alone = model.fit(X, np.where(y < 0, -1, y == item)).response_
        np.testing.assert_allclose(together[:, item], alone[:, 1], atol=1e-6)
    own = together[y >= 0, y[y >= 0]]
    assert own.min() > 1 - 1e-5, "a separable label is met with a margin of 1"


def test_hinge_is_not_moved_by_a_label_beyond_the_margin():
    X = np.linspace(0, 1, 60)[:, None]
    y = np.full(60, -1)
    y[[20, 39]] = 0, 1
    more = np.where(np.arange(60) == 0, 0, y)

    def shift(loss):
        model = PVM(loss=loss, kernel="linear", C1=100, class_mass=False)
        before, after = (np.diff(model.fit(X, labels).response_) for labels in (y, more))
        return abs(after - before).max()

    assert shift("hinge") < 1e-5
    assert shift("l2") > 0.1


@pytest.mark.parametrize("loss", ["l2", "hinge"])
def test_defaults_work_on_drawings_and_on_digits(loss):
    X, truth = make_moons(400, noise=0.07, random_state=0)
    assert np.mean(PVM(loss=loss).fit(X, few_labels(truth, 1)).transduction_ != truth) < 0.01
    X, truth = load_digits(return_X_y=True)
    assert np.mean(PVM(loss=loss).fit(X, few_labels(truth, 5)).transduction_ != truth) < 0.1


def test_class_mass_follows_the_labels_when_there_are_many():
    X, truth = make_blobs([1800, 200], centers=[[0, 0], [2.5, 0]], random_state=0)
    y = np.where(np.arange(2000) < 600, truth, -1)
    assert np.mean(PVM(50).fit(X, y).transduction_ != truth) < 0.07


def test_a_small_far_cluster_gets_a_prototype_though_k_means_sees_a_sample():
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(size=(30_000, 2)), rng.normal(50, 0.1, size=(2, 2))])
    y = np.full(len(X), -1)
    y[[0, -1]] = 0, 1
    predicted = PVM(30).fit(X, y).transduction_
    assert np.flatnonzero(predicted == 1).tolist() == [30_000, 30_001]


def test_memory_stays_far_below_one_value_for_each_row_and_prototype():
    X, truth = make_moons(100_000, noise=0.05, random_state=0)
    workspace, y = Workspace(X), few_labels(truth, 1)
    tracemalloc.start()
    model = PVM(200).fit(workspace, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.25 * len(X) * 200 * 8
    assert np.mean(model.transduction_ != truth) < 0.001


def test_prototypes_are_distinct_points_or_means_in_the_callers_units():
    X = np.repeat([[1e3, 0], [1e3, 1], [1e3 + 50, 0], [1e3 + 50, 1]], 5, axis=0)
    y = np.r_[0, np.full(18, -1), 1]
    assert len(PVM(10).fit(X, y).prototypes_) == 4
    np.testing.assert_allclose(
        np.sort(PVM(2).fit(X, y).prototypes_, axis=0), [[1e3, 0.5], [1e3 + 50, 0.5]]
    )


def test_nystrom_error_is_the_frobenius_error_and_k_means_lowers_it():
    X, truth = make_moons(300, noise=0.1, random_state=0)
    Z = PVM(12).fit(X, truth).prototypes_
    K, E = gaussian(X, X, 0.4), gaussian(X, Z, 0.4)
    error = np.linalg.norm(K - E @ np.linalg.solve(gaussian(Z, Z, 0.4), E.T)) / np.linalg.norm(K)
    assert nystrom_error(X, 12, bandwidth=0.4) == pytest.approx(error)
    assert nystrom_error(X, 300) < 1e-8
    random = [nystrom_error(X, 20, "random", random_state=seed) for seed in range(5)]
    assert nystrom_error(X, 20) < min(random)


@pytest.mark.parametrize(
    ("condition", "dimensions", "most"),
    [("one_wrong_in_ten", 2, 0.03), ("replicates", 2, 0.08), ("half_labelled", 100, 0.04)],
)
def test_ordinary_conditions(condition, dimensions, most):
    draws = [CONDITIONS[condition](dimensions, seed) for seed in range(3)]
    errors = [np.mean((PVM().fit(X, y).transduction_ != truth)[y < 0]) for X, y, truth in draws]
    assert np.mean(errors) < most

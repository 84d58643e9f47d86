"""What PVM and its three baselines must all do: invariance, no evidence, odd inputs, stages."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import load_digits, make_blobs, make_moons

from volumelab.solver import NFI, PVM, LapRLS, NystromLGC, Workspace
from volumelab.solver.estimators.methods import make_estimator

from .test_pvm import few_labels

MODELS = {
    "PVM": PVM(),
    "hinge": PVM(loss="hinge"),
    "published": make_estimator("PVM", "published"),
    "Lap-RLS": LapRLS(),
    "NYS-LGC": NystromLGC(),
    "NFI": NFI(),
}


@pytest.fixture(params=MODELS)
def model(request):
    return clone(MODELS[request.param])


def moons():
    X, truth = make_moons(240, noise=0.12, random_state=3)
    return X, few_labels(truth, 2)


def digits():
    X, truth = load_digits(return_X_y=True)
    return X[:400], few_labels(truth[:400], 2)


def grid():
    X = np.argwhere(np.ones((15, 14))) / 10
    y = np.full(len(X), -1)
    y[[17, 100, 200]] = 0, 1, 2
    return X, y


@pytest.mark.parametrize("data", [moons, digits, grid])
def test_row_order_units_and_origin_change_no_prediction(model, data):
    X, y = data()
    if isinstance(model, LapRLS) and data is grid:
        model.set_params(graph="gaussian")  # On a grid, the k-th neighbour is a tie.
    expected = model.fit(X, y).transduction_
    order = np.random.default_rng(0).permutation(len(y))
    np.testing.assert_array_equal(model.fit(X[order], y[order]).transduction_, expected[order])
    for moved in (X * 1e6, X * 1e-6, X + 1e6, X * 1e200):
        np.testing.assert_array_equal(model.fit(moved, y).transduction_, expected)


def test_a_cluster_that_no_label_reaches_has_no_evidence(model):
    X, truth = make_blobs(200, centers=[[0, 0], [40, 0]], random_state=0)
    y = np.full(200, -1)
    y[np.flatnonzero(truth == 0)[:2]] = 0, 1
    model.fit(X, y)
    assert (model.transduction_[truth == 1] == -1).all()
    assert (model.transduction_[truth == 0] >= 0).all()
    np.testing.assert_array_equal(model.predict_proba([[40, 0]]), [[0.5, 0.5]])


def test_a_point_midway_between_two_labels_has_no_evidence(model):
    predicted = model.fit(np.arange(5.0)[:, None] * 0.3, [0, -1, -1, -1, 1]).transduction_
    assert predicted.tolist() == [0, 0, -1, 1, 1]


def test_new_rows_are_scored_as_the_fitted_ones_and_far_ones_stay_finite(model):
    X, y = moons()
    model.fit(X, y)
    np.testing.assert_array_equal(model.predict(X[::-1]), model.transduction_[::-1])
    np.testing.assert_allclose(model.predict_proba(X), model.label_distributions_, atol=1e-6)
    np.testing.assert_allclose(model.predict_proba([[1e6, 1e6], [-1e300, 0]]).sum(axis=1), 1)


@pytest.mark.parametrize(
    "X",
    [
        np.ones((14, 2)),
        np.zeros((3, 20)),
        np.r_[np.full((12, 2), 0.3), np.eye(2)],
        np.outer(np.arange(80), [1, 2]),
        np.eye(2),
        np.eye(70),
        np.ones((1, 2)),
    ],
    ids=["equal", "zero", "repeated", "line", "two", "equidistant", "one"],
)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_degenerate_points_give_finite_results(model, X, metric):
    y = np.full(len(X), -1)
    y[0], y[-1] = 2, 5
    model.set_params(metric=metric).fit(X, y)
    assert np.isfinite(model.response_).all()
    np.testing.assert_allclose(model.label_distributions_.sum(axis=1), 1)
    assert set(model.transduction_) <= {-1, 2, 5}


def test_wide_sparse_rows_give_the_dense_result(model):
    X, y = digits()
    X = np.pad(X, ((0, 0), (0, 100)))
    # Sparse rows are sorted by another key, so only a result with no random choice can be equal.
    everything = {"n_prototypes": len(X)} if hasattr(model, "n_prototypes") else {}
    model.set_params(bandwidth=12, **everything)
    expected = model.fit(X, y).transduction_
    np.testing.assert_array_equal(model.fit(sparse.csr_array(X), y).transduction_, expected)
    np.testing.assert_array_equal(model.predict(X), expected)


def test_cosine_ignores_the_length_of_a_row(model):
    X, truth = make_blobs(200, centers=[[9, 0, 1], [0, 9, 1]], random_state=0)
    X *= 10 ** np.random.default_rng(0).uniform(-3, 3, (200, 1))
    predicted = model.set_params(metric="cosine").fit(X, few_labels(truth, 2)).transduction_
    assert np.mean(predicted != truth) < 0.02


@pytest.mark.parametrize("name", ["PVM", "hinge", "published", "Lap-RLS", "NYS-LGC"])
def test_a_new_label_redoes_no_stage_and_equals_a_fresh_fit(name):
    X, y = moons()
    reports = []
    model = clone(MODELS[name]).fit(Workspace(X, reports.append), y)
    assert reports
    reports.clear()
    y[np.flatnonzero(y < 0)[0]] = 1
    model.refit(y)
    assert not reports
    np.testing.assert_array_equal(model.response_, clone(model).fit(X, y).response_)


@pytest.mark.parametrize("folds", [None, np.arange(12) % 3])
@pytest.mark.parametrize(
    "model", [PVM(30, C2=0.1), PVM(30, normalise_rows=False), LapRLS(), NystromLGC(), NFI(120)]
)
def test_held_out_responses_equal_refits(model, folds):
    X, truth = make_moons(120, noise=0.2, random_state=0)
    y = few_labels(truth, 6)
    rows, groups = np.flatnonzero(y >= 0), np.arange(12) if folds is None else folds
    held_out = model.fit(X, y).held_out(folds)
    for group in np.unique(groups):
        out = rows[groups == group]
        model.refit(np.where(np.isin(np.arange(120), out), -1, y))
        np.testing.assert_allclose(held_out[groups == group], model.response_[out], atol=1e-5)


@pytest.mark.parametrize(
    "bad",
    [
        PVM(n_prototypes=0),
        PVM(n_low_rank=2.5),
        PVM(loss="l1"),
        PVM(kernel="rbf"),
        PVM(C2=0),
        PVM(bandwidth=-1),
        PVM(metric="manhattan"),
        PVM(random_state=-1),
        LapRLS(graph="precomputed"),
        NystromLGC(gamma=float("nan")),
        NFI(C1=0),
    ],
    ids=repr,
)
def test_a_bad_parameter_is_named(bad):
    name = repr(bad).split("(")[1].split("=")[0]
    with pytest.raises(ValueError, match=f"^{name} must be"):
        bad.fit(*moons())

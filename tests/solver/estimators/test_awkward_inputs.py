"""Small inputs that break comparable tools."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, make_blobs

from volumelab.datasets import generate
from volumelab.solver import BAVR, LGC, MAVR, METHODS, MODES, make_estimator

from ..oracles import reveal

every_method = pytest.mark.parametrize("name", METHODS)
graph_methods = pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
X, TRUTH = make_blobs([40] * 3, centers=[[0, 0], [9, 0], [0, 9]], random_state=0, shuffle=False)
LABELS = reveal(TRUTH, 2)


@graph_methods
@pytest.mark.parametrize("graph", ["knn", "gaussian", "local"])
@pytest.mark.parametrize(("names", "nothing"), [([4, 7], -1), (["a", "b"], None)])
def test_a_far_blob_without_labels_has_no_evidence(method, graph, names, nothing):
    rows = np.r_[X[:40], X[:40] + 1e4]
    model = method(graph=graph).fit(rows, names + [nothing] * 78)
    assert (
        model.transduction_[40:].tolist()
        == model.predict(rows[40:] + 0.01).tolist()
        == [nothing] * 40
    )
    assert set(model.transduction_[:40]) <= set(names)
    assert (model.label_distributions_[40:] == 0.5).all() and not model.confidence_[40:].any()


def test_strays_do_not_take_the_unknown_class():
    rows = np.r_[X, [[25, 25], [25.3, 25]]]
    model = MAVR(n_unknown=1).fit(rows, np.r_[np.where(LABELS == 2, -1, LABELS), -1, -1])
    np.testing.assert_array_equal(model.transduction_[:120], TRUTH)


@every_method
def test_predictions_far_away(name):
    probabilities = make_estimator(name).fit(X, LABELS).predict_proba([[1e6, 1e6], [-1e100, 0]])
    assert (probabilities >= 0).all()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)


@every_method
def test_units_do_not_matter(name):
    rows, truth = generate("touching", 150)
    y = reveal(truth, 2)
    expected = make_estimator(name).fit(rows, y).transduction_
    for moved in (rows * 1e6, rows * 1e-6, rows + 1e6):
        np.testing.assert_array_equal(make_estimator(name).fit(moved, y).transduction_, expected)


@pytest.mark.parametrize("graph", ["knn", "gaussian", "local"])
@pytest.mark.parametrize("factor", [1e-200, 1e200])
def test_squares_neither_overflow_nor_underflow(graph, factor):
    np.testing.assert_array_equal(MAVR(graph=graph).fit(X * factor, LABELS).transduction_, TRUTH)


@graph_methods
def test_digits_under_default_settings(method):
    rows, truth = load_digits(return_X_y=True)
    assert np.mean(method().fit(rows, reveal(truth, 3)).transduction_ == truth) > 0.85


@every_method
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "rows",
    [np.r_[X[:28], [X[0]] * 12], np.ones((40, 2)), np.zeros((40, 2)), np.outer(range(40), [1, 2])],
    ids=["repeated", "equal", "zero", "line"],
)
def test_degenerate_points(name, mode, rows):
    model = make_estimator(name, mode).fit(rows, [0, *[-1] * 20, 1, *[-1] * 18])
    assert np.isfinite(model.response_).all() and np.isfinite(model.confidence_).all()
    np.testing.assert_allclose(model.predict_proba(rows + 0.1).sum(axis=1), 1)


def test_many_copies_neither_use_up_the_neighbours_nor_fill_the_graph():
    y = np.r_[LABELS, np.full(120 * 49, -1)]
    model = MAVR().fit(np.tile(X, (50, 1)), y)
    np.testing.assert_array_equal(model.transduction_, np.tile(TRUTH, 50))
    assert model.affinity_.nnz < 3 * len(y)


@every_method
def test_one_point_under_two_labels(name):
    row = np.flatnonzero(LABELS == 0)[0]
    model = make_estimator(name).fit(np.r_[X, X[[row]]], np.r_[LABELS, 1])
    assert model.conflicts_.tolist() == [row, 120]
    assert model.transduction_[row] == model.transduction_[120] >= 0
    assert not model.refit(np.r_[LABELS, 0]).conflicts_.size


@pytest.mark.parametrize(
    ("ids", "blank", "unknown"),
    [
        ([1, 2, 4], -1, 5),
        ([0, 2, 5], None, 6),
        ([-5, -3, -2], -1, 0),
        ([1.0, 2.0, 3.0], np.nan, 4),
        (["a", "b", "c"], "", "unknown 1"),
        (["a", "b", "c"], np.nan, "unknown 1"),
        (["a", "b", "c"], pd.NA, "unknown 1"),
        (["a", "b", "c"], -1, "unknown 1"),
        (["a", "b", "unknown 1"], "-1", "unknown 2"),
    ],
)
def test_class_ids_are_kept(ids, blank, unknown):
    model = MAVR().fit(X, [[*ids, blank][code] for code in LABELS])
    assert model.transduction_.tolist() == [ids[code] for code in TRUTH]
    assert model.refit(n_unknown=1).classes_.tolist() == [*ids, unknown]


@every_method
def test_minus_one_meant_as_a_class(name):
    with pytest.warns(UserWarning, match="-1 means unlabelled"):
        assert make_estimator(name).fit(X, np.where(TRUTH == 0, 1, -1)).classes_.tolist() == [1]


def test_score_leaves_out_unlabelled_rows():
    model, y = LGC().fit(X, LABELS), np.full(120, -1)
    y[:4] = 0, 0, 0, 1
    assert model.score(X, y) == 0.75
    assert model.score(X, y, sample_weight=np.arange(120)) == 0.5


def test_a_class_that_wins_no_point_keeps_its_column():
    model = LGC(n_unknown=1).fit(X, LABELS)
    assert model.classes_.tolist() == [0, 1, 2, 3] and 3 not in model.transduction_
    assert model.predict_proba(X).shape == model.response_.shape == (120, 4)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize(("value", "fault"), [(2.0, "not symmetric"), (-1.0, "Negative")])
def test_a_faulty_affinity_is_named(form, value, fault):
    W = np.random.default_rng(0).random((200, 200))
    W = (W + W.T) / 2
    W[3, 17] = value
    with pytest.raises(ValueError, match=rf"{fault}.*W\[3, 17\]"):
        MAVR(graph="precomputed").fit(form(W), np.arange(200) % 2)


@graph_methods
def test_isolated_points(method):
    W = np.zeros((4, 4))
    W[0, 1] = W[1, 0] = 1
    model = method(graph="precomputed").fit(W, [0, -1, 1, -1])
    assert model.transduction_.tolist() == [0, 0, 1, -1]


@every_method
@pytest.mark.parametrize("mode", MODES)
def test_very_few_points_or_labels(name, mode):
    model = make_estimator(name, mode, n_neighbors=20)
    assert model.fit(X[:1], [3]).transduction_.tolist() == [3]
    assert set(model.fit(X[:2], [3, 4]).transduction_) <= {3, 4}
    assert model.fit(X[:5], [3, -1, -1, -1, -1]).transduction_[0] == 3
    with pytest.raises(ValueError, match="0 sample"):
        model.fit(X[:0], [])
    with pytest.raises(ValueError, match="no labels"):
        model.fit(X[:5], [-1] * 5)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"P": np.triu(np.ones((3, 3)))}, r"not symmetric: P\[0, 1\]"),
        ({"P": np.ones((3, 3))}, "not positive definite"),
        ({"P": np.eye(2)}, r"wrong size.*\(3, 3\)"),
        ({"P": np.eye(3) * np.nan}, "finite"),
        ({"P": "big"}, "matrix of numbers"),
        ({"graph": "rbf"}, "graph must be one of"),
        ({"graph": "precomputed"}, "square"),
        ({"metric": "manhattan"}, "metric must be one of"),
        ({"label_weighting": None}, "label_weighting"),
        ({"n_unknown": -1}, "n_unknown"),
        ({"n_neighbors": 2.5}, "n_neighbors"),
        ({"graph": "gaussian", "sigma": 0}, "sigma"),
        ({"gamma": "1"}, "gamma"),
        ({"tau": 0}, "tau"),
    ],
)
def test_a_faulty_parameter_is_named(params, message):
    with pytest.raises(ValueError, match=message):
        MAVR(**params).fit(X, LABELS)


def test_a_dense_graph_that_is_too_large_is_refused():
    with pytest.raises(ValueError, match='graph="knn"'):
        MAVR(graph="local").fit(np.arange(10_001.0)[:, None], np.arange(10_001) % 2)

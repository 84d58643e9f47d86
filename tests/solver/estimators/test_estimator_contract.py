"""scikit-learn's contract, for every method."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import check_estimator

from volumelab.datasets import generate
from volumelab.solver import BAVR, LGC, MAVR, METHODS, MODES, InputError, Workspace, make_estimator

from ..oracles import reveal

every_method = pytest.mark.parametrize("name", METHODS)
graph_methods = pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
X, TRUTH = generate("blobs", 120)
LABELS = reveal(TRUTH, 2)


@pytest.mark.filterwarnings("ignore")
@every_method
def test_estimator_checks(name):
    excused = {"check_classifiers_classes": "It uses −1 as a class."}
    results = check_estimator(make_estimator(name), expected_failed_checks=excused, on_fail=None)
    failures = {
        each["check_name"]: each["exception"] for each in results if each["status"] == "failed"
    }
    assert len(results) > 40 and not failures


@every_method
def test_pipeline_clone_and_pickle(name):
    pipeline = make_pipeline(StandardScaler(), make_estimator(name))
    fitted = clone(pipeline).fit(X, LABELS)
    expected = make_estimator(name).fit(Workspace(scale(X), on_progress=lambda _: None), LABELS)
    np.testing.assert_array_equal(fitted.predict(X), expected.transduction_)
    restored = pickle.loads(pickle.dumps(expected))
    np.testing.assert_array_equal(restored.predict_proba(X), expected.predict_proba(X))
    np.testing.assert_array_equal(restored.refit(TRUTH).response_, expected.refit(TRUTH).response_)


@every_method
def test_probabilities_agree_with_predictions(name):
    model = make_estimator(name).fit(X, LABELS)
    np.testing.assert_allclose(model.predict_proba(X), model.label_distributions_, atol=1e-7)
    np.testing.assert_array_equal(model.label_distributions_.argmax(axis=1), model.transduction_)
    top = np.sort(model.label_distributions_)
    np.testing.assert_allclose(model.confidence_, top[:, -1] - top[:, -2], atol=1e-12)


@pytest.mark.parametrize("wrap", [lambda frame: frame, Workspace])
def test_data_frames_and_named_classes(wrap):
    frame, names = pd.DataFrame(X, columns=["u", "v"]), np.array(["cat", "dog", "emu", None])
    y = pd.Series(names[np.where(LABELS == 2, -1, LABELS)], dtype="string")
    model = MAVR(n_unknown=1).fit(wrap(frame), y)
    assert model.classes_.tolist() == ["cat", "dog", "unknown 1"]
    assert model.feature_names_in_.tolist() == ["u", "v"]
    np.testing.assert_array_equal(model.predict(wrap(frame)), model.classes_[TRUTH])
    with pytest.raises(ValueError, match="feature names"):
        model.predict(wrap(frame[["v", "u"]]))


@graph_methods
@pytest.mark.parametrize("graph", ["knn", "local"])
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_wide_sparse_rows_equal_dense_ones(method, graph, metric):
    rows = sparse.random_array((90, 300), density=0.2, rng=0).tocsr()
    y = np.r_[0, 1, 2, np.full(87, -1)]
    one, other = (
        method(graph=graph, metric=metric).fit(each, y) for each in (rows, rows.toarray())
    )
    np.testing.assert_allclose(one.response_, other.response_, atol=1e-9)
    np.testing.assert_array_equal(one.predict(rows.toarray()), other.predict(rows))


@graph_methods
def test_cosine_distance_ignores_length(method):
    rng = np.random.default_rng(0)
    directions = np.eye(5)[TRUTH] + 0.1 * rng.normal(size=(len(X), 5))
    rows = directions * 10 ** rng.uniform(-3, 3, (len(X), 1))
    model = method(metric="cosine").fit(rows, LABELS)
    np.testing.assert_array_equal(model.transduction_, TRUTH)
    np.testing.assert_array_equal(model.predict(7 * rows), TRUTH)
    twice = method(metric="cosine").fit(np.r_[rows, 4 * rows], np.r_[LABELS, np.full(len(X), -1)])
    np.testing.assert_array_equal(*np.split(twice.confidence_, 2))


@graph_methods
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, Workspace])
def test_precomputed_graph(method, form):
    rows, truth = generate("touching", 150)
    y, W = reveal(truth, 2), rbf_kernel(rows, gamma=0.5)
    model = method(graph="precomputed", label_weighting="none").fit(form(W), y)
    expected = method(graph="gaussian", sigma=1, label_weighting="none").fit(rows, y)
    np.testing.assert_allclose(model.response_, expected.response_, atol=1e-9)
    affinities = np.r_[np.eye(150)[::-1], np.zeros((1, 150))]
    assert model.predict(form(affinities)).tolist() == [*expected.transduction_[::-1], -1]


@pytest.mark.parametrize("attribute", ["response_", "confidence_", "novelty_", "secular_"])
def test_an_unfitted_estimator_has_no_results(attribute):
    assert not hasattr(MAVR(), attribute)
    with pytest.raises(NotFittedError):
        MAVR().refit()


def test_modes_are_presets():
    assert MODES["robust"].items() <= MAVR().get_params().items()
    assert MODES["published"].items() <= make_estimator("MAVR", "published").get_params().items()
    lgc = make_estimator("LGC", "published", gamma=5, seeding=True, n_prototypes=9)
    assert (lgc.gamma, lgc.balance, lgc.seeding) == (5, 1, False)
    with pytest.raises(ValueError, match="'MAVR', 'BAVR'"):
        make_estimator("mavr")


def test_a_misspelt_parameter_and_bad_rows_are_bad_input():
    with pytest.raises(InputError, match="'gama'"):
        make_estimator("MAVR", gama=5)
    with pytest.raises(InputError, match="NaN"):
        MAVR().fit([[0.0], [np.nan]], [0, 1])
    with pytest.raises(InputError, match="2 features"):
        MAVR().fit([[0.0], [1.0]], [0, 1]).predict([[0.0, 1.0]])


@pytest.mark.parametrize("name", ["PVM", "NFI", "NYS-LGC", "Lap-RLS"])
@pytest.mark.parametrize("state", [None, np.random.RandomState(0)], ids=["None", "RandomState"])
def test_random_state_takes_what_scikit_learns_does(name, state):
    X, truth = generate("blobs", 300)
    assert make_estimator(name, random_state=state).fit(X, reveal(truth, 3)).score(X, truth) > 0.9

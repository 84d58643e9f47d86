"""Row order, caching, progress and neighbours: none of them may change a result."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.spatial.distance import cdist

from volumelab.datasets import generate
from volumelab.solver import LGC, MAVR, METHODS, MODES, Workspace, make_estimator
from volumelab.solver.core.memo import Memo
from volumelab.solver.graphs.interpolation import interpolation_weights

from ..oracles import P5, residual, reveal


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("repeated", [False, True])
def test_reordering_rows_changes_nothing(name, mode, repeated):
    X, truth = generate("3circles", 200)
    X = np.round(X / 3) if repeated else X
    y, order = reveal(truth, 6, classes=[0, 1]), np.random.default_rng(0).permutation(200)
    one = make_estimator(name, mode, n_unknown=1).fit(X, y)
    other = make_estimator(name, mode, n_unknown=1).fit(X[order], y[order])
    np.testing.assert_array_equal(other.transduction_, one.transduction_[order])
    np.testing.assert_array_equal(other.confidence_, one.confidence_[order])


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_canonical_order(form):
    rng = np.random.default_rng(0)
    X = np.c_[np.zeros((300, 140)), rng.integers(3, size=(300, 4))]
    one, other = Workspace(form(X)), Workspace(form(rng.permutation(X)))
    assert abs(one.X - other.X).max() == abs(one.X - form(X[one.order])).max() == 0
    assert one.n_distinct == len(np.unique(X, axis=0))


EDITS = [
    {"P": P5},
    {"gamma": 30.0},
    {"balance": 1.0},
    {"tau": 1e4},
    {"constrained": False},
    {"constrained": True, "balance": 0.0, "gamma": 1e4, "tau": None},
]


@pytest.mark.parametrize("n", [150, 700])
def test_a_refit_equals_a_fresh_fit_and_keeps_the_graph(n):
    X, truth = generate("bar", n)
    activities = []
    model = MAVR().fit(Workspace(X, activities.append), reveal(truth))
    for step, edit in enumerate(EDITS):
        y = reveal(truth, 1 + step // 2)
        fresh = MAVR(**model.refit(y, **edit).get_params()).fit(X, y)
        np.testing.assert_array_equal(model.response_, fresh.response_)
    assert activities.count("Building the graph") == 1


def test_edits_on_a_large_graph_need_no_new_factorisation():
    X, truth = generate("bar", 12_000)
    activities, y = [], reveal(truth, 2)
    model = MAVR(label_weighting="none").fit(Workspace(X, activities.append), reveal(truth))
    for edit in ({"y": y}, {"P": P5}, {"gamma": 1e3}, {"gamma": 1e4, "tau": 20.0}):
        model.refit(**edit)
        Y, P = model.targets_, np.eye(3) if model.P is None else model.P
        found = residual(model.laplacian_, Y, P, model.gamma, 0, model.response_, model.rho_)
        assert found <= 1e-6 * np.linalg.norm(Y)
    assert activities.count("Factorising the graph") == 1
    np.testing.assert_allclose(
        model.response_, MAVR(P=P5, tau=20, label_weighting="none").fit(X, y).response_, atol=1e-6
    )


def test_distant_points_of_a_large_graph_keep_their_class_under_any_p():
    X, truth = generate("moons", 16_000)
    y = reveal(truth)
    model = MAVR(gamma=99, label_weighting="none").fit(X, y)
    for edit in ({"P": [[1, 0.3], [0.3, 2]]}, {"gamma": 10}):
        model.refit(**edit)
        A = model.gamma * sparse.kron(model.P, model.laplacian_)
        A = (A - model.rho_ * sparse.eye_array(2 * len(X))).tocsc()
        H = spsolve(A, model.targets_.ravel("F")).reshape(2, -1)
        np.testing.assert_array_equal(model.transduction_, H.argmax(axis=0))
    assert np.mean(abs(H).max(axis=0) < 1e-14) > 0.1


def test_a_failed_refit_changes_nothing():
    X, truth = generate("bar", 90)
    model = MAVR().fit(X, reveal(truth))
    before = model.response_
    with pytest.raises(ValueError, match="wrong size"):
        model.refit(truth % 2, P=P5, gamma=5)
    assert model.P is None and model.gamma == 1e4
    np.testing.assert_array_equal(model.refit().response_, before)


def test_later_changes_to_the_callers_arrays_do_not_reach_the_model():
    X, truth = generate("bar", 90)
    model = LGC().fit(X, truth)
    before = model.response_
    X[:], truth[:] = 0, 0
    np.testing.assert_array_equal(model.refit(n_neighbors=model.n_neighbors_).response_, before)


def test_work_can_be_abandoned_at_any_step():
    X, truth = generate("bar", 500)
    y, activities = reveal(truth, 3, classes=[0, 1]), []
    expected = MAVR(1, P=P5).fit(Workspace(X, activities.append), y).response_
    assert len(activities) > 5
    for stop in set(activities):

        def abandon(activity, stop=stop):
            if activity == stop:
                raise InterruptedError

        workspace = Workspace(X, abandon)
        with pytest.raises(InterruptedError):
            MAVR(1, P=P5).fit(workspace, y)
        workspace.on_progress = None
        np.testing.assert_array_equal(MAVR(1, P=P5).fit(workspace, y).response_, expected)


def test_the_memo_forgets_the_least_recently_used_of_each_kind():
    memo, built = Memo(), []
    for key in [("a", 1), ("a", 2), ("b", 1), ("a", 1), ("a", 3), ("a", 1), ("b", 1), ("a", 2)]:
        memo.stage(key, lambda key=key: built.append(key))
    assert built == [("a", 1), ("a", 2), ("b", 1), ("a", 3), ("a", 2)]


@pytest.mark.parametrize(("dimensions", "apart"), [(3, 0), (20, 0), (20, 1e4)])
def test_neighbours_are_exact(dimensions, apart):
    X = np.random.default_rng(0).normal(size=(2100, dimensions)) + 1e6
    X[::2] += apart
    workspace = Workspace(X)
    index = workspace.neighbors()
    distances, indices = index.among_points(5, workspace.report)
    expected = cdist(workspace.X, workspace.X)
    np.testing.assert_array_equal(indices, expected.argsort()[:, 1:6])
    np.testing.assert_allclose(distances * index.unit, np.sort(expected)[:, 1:6])


def test_interpolation_is_exact_at_the_rows_and_continuous_between():
    X = np.random.default_rng(0).random((60, 2))
    fitted, values = Workspace(X), X[:, 0]

    def interpolate(query):
        return interpolation_weights(fitted, Workspace(query), "euclidean") @ values[fitted.order]

    np.testing.assert_array_equal(interpolate(X[::-1]), values[::-1])
    line = np.linspace([0.9, 0.1], [0.1, 0.9], 20_000)
    along = interpolate(line)
    assert abs(np.diff(along)).max() < 2e-3 and abs(along - line[:, 0]).max() < 0.2

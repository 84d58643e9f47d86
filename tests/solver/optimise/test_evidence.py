"""No class from rounding, and no blank without a cause."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import splu

from volumelab.datasets import generate
from volumelab.solver import BAVR, LGC, MAVR

from ..oracles import P5
from ..routes import LARGE_ROUTES, on_route
from ..scenes import blobs, labelled

CENTRES = 3 * np.eye(3, 5)
PLAIN = {"label_weighting": "none"}


def chain(n):
    return sparse.diags_array([np.ones(n - 1)] * 2, offsets=[1, -1], format="csr")


@pytest.mark.parametrize("n", [300, 1500])
@pytest.mark.parametrize("name", ["bar", "touching", "blobs"])
@pytest.mark.parametrize("method", [MAVR, BAVR])
def test_the_largest_gamma_and_tau_keep_the_classes_of_the_limit(method, name, n):
    X, truth = generate(name, n)
    model = method(gamma=1e8, tau=1e3).fit(X, labelled(truth))
    limit = model.transduction_
    assert limit.min() >= 0
    assert np.mean(model.refit(gamma=1e9, tau=1e8).transduction_ == limit) > 0.99


def test_bavr_compares_its_null_parts_as_an_exact_solve_does():
    X, truth = generate("touching", 200)
    model = BAVR(gamma=30).fit(X, labelled(truth, per_class=2))
    np.testing.assert_array_equal(model.transduction_, model.response_.argmax(axis=1))


@pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
def test_a_response_below_the_range_of_floating_point_keeps_its_class(method):
    y = np.full(6000, -1)
    y[[0, 1000, -1]] = 0, 1, 2
    model = method(graph="precomputed", gamma=1, **PLAIN).fit(chain(6000), y)
    assert not model.response_[3400:3600].any() or abs(model.response_[3400:3600]).max() < 1e-200
    for start, end, expected in [(0, 490, 0), (510, 3450, 1), (3550, 6000, 2)]:
        # BAVR's classes fade at rates of their own, so only its having a class is plain to see.
        found = model.transduction_[start:end]
        assert (found >= 0).all() if method is BAVR else (found == expected).all()


@pytest.mark.parametrize("method", [MAVR, LGC])
def test_every_point_of_a_long_line_has_a_class(method):
    X, y = np.sort(np.random.default_rng(0).random(30_000))[:, None], np.full(30_000, -1)
    y[[0, -1]] = 0, 1
    model = method().fit(X, y)
    classes = model.transduction_
    assert classes.min() == 0 and (np.diff(classes) != 0).sum() == 1


def test_every_point_of_a_huge_graph_gets_the_class_of_an_exact_solve_when_p_relates_classes():
    X = np.random.default_rng(0).random((50_500, 2)) * [20, 1]
    y, P = np.full(len(X), -1), P5 + np.diag([0, 0.1, 0.2])
    y[np.argsort(X[:, 0])[[0, 200, 400]]] = 0, 1, 2
    model = MAVR(P=P, gamma=99, **PLAIN).fit(X, y)
    p, U = np.linalg.eigh(P)
    identity = sparse.eye_array(len(X))
    parts = [
        splu(sparse.csc_array(99 * value * model.laplacian_ - model.rho_ * identity)) for value in p
    ]
    H = np.transpose([part.solve(model.targets_ @ u) for part, u in zip(parts, U.T, strict=True)])
    assert abs(H).max(axis=1).min() < 1e-20
    np.testing.assert_array_equal(model.transduction_, (H @ U.T).argmax(axis=1))


@pytest.mark.parametrize("nearer", [1, 2])
def test_classes_that_p_treats_alike_are_told_apart_however_far_from_their_labels(nearer):
    y = np.full(700, -1)
    y[[0, 30, 60]] = 0, 3 - nearer, nearer
    P = 2 * np.eye(3) - P5  # The eigenvector that carries furthest is (−√2, 1, 1) / 2.
    model = MAVR(graph="precomputed", P=P, gamma=9, **PLAIN).fit(chain(700), y)
    assert (model.transduction_[60:] == nearer).all()


@pytest.mark.parametrize("route", LARGE_ROUTES)
def test_a_response_that_falls_steeply_is_not_mistaken_for_a_boundary(route):
    X, truth = blobs(CENTRES, [700] * 3, spread=1)
    model = MAVR(tau=1e-7, **PLAIN).fit(on_route(X, route), labelled(truth, per_class=2))
    Q, H = model.laplacian_, model.targets_
    for _ in range(100):  # Each round is exact one edge further from the labels.
        H = (model.gamma * Q @ H - model.targets_) / model.rho_
    np.testing.assert_array_equal(model.transduction_, H.argmax(axis=1))


def test_rounding_picks_no_class_for_lgc_at_a_huge_gamma():
    X, truth = blobs(CENTRES, [700] * 3, spread=2)
    y, workspace = labelled(truth, per_class=2), on_route(X, "iteration")
    expected = LGC(gamma=1e8).fit(workspace, y).transduction_
    assert np.mean(LGC(gamma=1e12).fit(workspace, y).transduction_ == expected) > 0.999


def test_two_related_classes_meet_in_the_middle_of_a_chain_whose_responses_underflow():
    y = np.full(8000, -1)
    y[[0, -1]] = 0, 1
    model = MAVR(graph="precomputed", P=[[1, 0.6], [0.6, 1]], gamma=1, **PLAIN).fit(chain(8000), y)
    np.testing.assert_array_equal(model.transduction_, np.arange(8000) >= 4000)

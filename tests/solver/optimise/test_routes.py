"""Every route gives the same answer, and no answer depends on what was solved before."""

import numpy as np
import pytest
from sklearn.base import clone

from volumelab.solver import BAVR, LGC, MAVR, Workspace

from ..oracles import P5, random_relations, residual
from ..routes import LARGE_ROUTES, on_route
from ..scenes import blobs, labelled

CENTRES = 3 * np.eye(3, 5)
PLAIN = {"label_weighting": "none"}


@pytest.mark.parametrize(
    ("n", "dimensions", "method", "reason"),
    [
        (300, 20, "eigenbasis", "only 300 rows"),
        (4000, 2, "factorisation", "plane"),
        (500, 20, "factorisation", "points wide"),
        (4000, 20, "iteration", "points wide"),
    ],
)
def test_the_route_follows_the_graphs_shape_and_says_why(n, dimensions, method, reason):
    route = Workspace(np.random.default_rng(0).random((n, dimensions))).graph().route
    assert route.method == method and reason in route.reason


@pytest.mark.parametrize(
    "model",
    [LGC(**PLAIN), BAVR(**PLAIN), MAVR(P=P5, **PLAIN), MAVR(P=P5, gamma=99, balance=1, **PLAIN)],
    ids=repr,
)
def test_all_routes_agree(model):
    X, truth = blobs(CENTRES, [300] * 3, spread=1)
    y = labelled(truth, per_class=2)
    expected = clone(model).fit(on_route(X, "eigenbasis"), y)
    for route in LARGE_ROUTES:
        model.fit(on_route(X, route), y)
        np.testing.assert_allclose(model.response_, expected.response_, atol=1e-9)
        np.testing.assert_array_equal(model.transduction_, expected.transduction_)


@pytest.mark.parametrize("route", LARGE_ROUTES)
def test_refit_gives_exactly_what_fit_does(route):
    X, truth = blobs(CENTRES, [400] * 3, spread=1)
    y, loose = labelled(truth), {"tolerance": 1e-6}
    model = MAVR().fit(on_route(X, route, **loose), y)
    for change in [{"P": P5}, {"gamma": 500}, {"tau": 30}, {"balance": 1}, {"gamma": 1e4}]:
        model.refit(**change)
        fresh = clone(model).fit(on_route(X, route, **loose), y)
        np.testing.assert_array_equal(model.response_, fresh.response_)


@pytest.mark.parametrize("route", LARGE_ROUTES)
def test_dragging_p_soon_needs_no_more_solves(route):
    X, truth = blobs(CENTRES, [1500] * 3, spread=1)
    workspace, activities = on_route(X, route, tolerance=1e-6), []
    model = MAVR(P=P5).fit(workspace, labelled(truth))
    workspace.on_progress = activities.append
    model.refit(P=(P5 + np.eye(3)) / 2)
    assert model.solution_.residual < 1e-6 * np.linalg.norm(model.targets_)
    assert len(activities) < 5  # The few iterations that measure the error.


@pytest.mark.parametrize("route", LARGE_ROUTES)
def test_sixty_classes(route):
    rng = np.random.default_rng(0)
    X, truth = blobs(rng.normal(0, 1.5, (60, 5)), [20] * 60)
    P = random_relations(60, rng)
    model = MAVR(P=P, **PLAIN).fit(on_route(X, route), labelled(truth))
    assert residual(model.laplacian_, model.targets_, P, 1e4, 0, model.response_, model.rho_) < 1e-8
    assert model.rho_ < 0 and np.linalg.norm(model.response_) == pytest.approx(60**0.5)


@pytest.mark.parametrize("route", LARGE_ROUTES)
@pytest.mark.parametrize("spread", [0.2, 1])
def test_class_balance_at_a_huge_tau(route, spread):
    X, truth = blobs(CENTRES, [200] * 3, spread)
    y, model = labelled(truth, hidden=[2]), MAVR(1, P=P5, tau=1e8, balance=1, **PLAIN)
    expected = clone(model).fit(on_route(X, "eigenbasis"), y).transduction_
    np.testing.assert_array_equal(model.fit(on_route(X, route), y).transduction_, expected)

import numpy as np
import pytest

from volumelab.solver import BAVR, LGC, MAVR, solve_mavr

from ..scenes import error, problem

P = [[1, 0, 0.4], [0, 1, 0], [0.4, 0, 1]]


@pytest.mark.parametrize("gamma", [30, 3000, 1e4, 1e6])
@pytest.mark.parametrize("terms", [{}, {"P": P}, {"balance": 1.0}, {"tau": 0.7}], ids=str)
def test_the_response_is_the_papers_solution_for_the_exposed_graph_and_labels(gamma, terms):
    X, y, _ = problem("bar", hidden=[2], per_class=4, size=120)
    model = MAVR(1, gamma=gamma, **terms).fit(X, y)
    options = {"gamma": gamma, "tau": 3.0, **terms}
    solution = solve_mavr(model.laplacian_.toarray(), model.targets_, **options)
    assert model.response_ == pytest.approx(solution.H, abs=1e-7)
    assert model.rho_ == pytest.approx(solution.rho, rel=1e-5)
    assert np.array_equal(model.transduction_, solution.H.argmax(axis=1))


@pytest.mark.parametrize("name", ["bar", "moons", "blobs"])
def test_lgc_and_each_class_of_bavr_are_the_papers_solutions_too(name):
    X, y, _ = problem(name, per_class=2, size=120)
    lgc, bavr = LGC().fit(X, y), BAVR().fit(X, y)
    Q = lgc.laplacian_.toarray()
    assert lgc.response_ == pytest.approx(np.linalg.solve(np.eye(120) + 1e4 * Q, lgc.targets_))
    for targets, response in zip(bavr.targets_.T, bavr.response_.T, strict=True):
        solution = solve_mavr(Q, targets, gamma=1e4, tau=np.sqrt(np.sum(y >= 0)))
        assert response == pytest.approx(solution.H[:, 0], abs=1e-7)


@pytest.mark.parametrize("method", [MAVR, BAVR, LGC])
@pytest.mark.parametrize("gamma", [1, 99, 3000, 1e9])
def test_unequal_classes_keep_their_points_at_any_gamma(method, gamma):
    X, y, truth = problem("unequal", per_class=3, size=900)
    assert error(method(gamma=gamma).fit(X, y), y, truth) < 0.02


@pytest.mark.parametrize("method", [MAVR, BAVR])
def test_the_largest_gamma_and_tau_change_no_class(method):
    X, y, _ = problem("bar")
    extreme = method(gamma=1e9, tau_factor=np.exp(18.5)).fit(X, y)
    assert np.array_equal(extreme.transduction_, method().fit(X, y).transduction_)


def test_p_does_not_change_the_labels():
    X, y, _ = problem("bar", hidden=[2])
    assert np.array_equal(MAVR(1).fit(X, y).targets_, MAVR(1, P=P).fit(X, y).targets_)

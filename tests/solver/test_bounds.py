"""V(H), and Theorems 3 and 4 against simulation."""

import numpy as np
import pytest

from volumelab.solver import (
    constrained_error_bound,
    error_bound,
    solve_mavr,
    stability_bound,
    volume,
)

from .oracles import P5, path, system

Q = path(np.ones(19)).toarray()


def test_volume_weighs_eigenvalues_by_squared_cosines():
    H = np.random.default_rng(0).normal(size=(20, 3))
    values, vectors = np.linalg.eigh(system(Q, P5, 1))
    cosines = vectors.T @ H.ravel("F") / np.linalg.norm(H)
    assert volume(H, path(np.ones(19)), P5) == pytest.approx(values @ cosines**2)
    assert volume(np.c_[H[:, 0], -H[:, 0]], Q) == pytest.approx(volume(H[:, 0], Q))
    with pytest.raises(ValueError, match="H = 0"):
        volume(0 * H, Q)


@pytest.mark.parametrize("constrained", [True, False])
def test_stability_bound_holds_and_is_not_vacuous(constrained):
    rng, ratios = np.random.default_rng(0), []
    for _ in range(40):
        labels = rng.random((2, 20, 3)) < 0.2
        gamma = 10 ** rng.uniform(-2, 2)
        one, other = (solve_mavr(Q, Y, P5, gamma, 3.0, constrained=constrained) for Y in labels)
        ratios.append(
            np.linalg.norm(one.H - other.H) / stability_bound(*labels, one.rho, other.rho)
        )
    assert 0.8 < max(ratios) <= 1
    assert stability_bound(*labels, rho=0) == np.inf


@pytest.mark.parametrize("gamma", [0.5, 75, 1e3])
@pytest.mark.parametrize("level", [1e-3, 0.1])
def test_error_bounds_hold(gamma, level):
    rng, vectors = np.random.default_rng(0), np.linalg.eigh(Q)[1]
    truth = vectors[:, :1] * 0.2 + vectors[:, 1:2]
    labels = truth + level * rng.normal(size=(20, 20, 1))
    terms = np.linalg.norm(truth), volume(truth, Q), level * 20**0.5, gamma

    squares = [
        np.sum((solve_mavr(Q, Y, None, gamma, constrained=False).H - truth) ** 2) for Y in labels
    ]
    assert np.sqrt(np.mean(squares)) <= error_bound(*terms)
    if (gamma, level) == (
        75,
        1e-3,
    ):  # γλ = 1, where the bound is attained: without γ it would fail.
        assert np.sqrt(np.mean(squares)) > 0.95 * error_bound(*terms)

    solutions = [solve_mavr(Q, Y, None, gamma, terms[0]) for Y in labels]
    bound = constrained_error_bound(
        *terms,
        tau=terms[0],
        label_norm=np.linalg.norm(labels, axis=1).max(),
        margin=-max(solution.rho for solution in solutions),
    )
    assert np.mean([np.linalg.norm(solution.H - truth) for solution in solutions]) <= bound < np.inf

"""`solve_mavr` against the optimality certificate, a dense solve and worked values."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.neighbors import kneighbors_graph

from volumelab.solver import ConvergenceError, solve_mavr
from volumelab.solver.optimise import corrections

from ..oracles import (
    P5,
    assert_optimal,
    dense,
    dense_optimum,
    laplacian,
    path,
    random_relations,
    residual,
    system,
)


def random_matrix(kind, n, rng):
    if kind == "laplacian":
        W = np.triu(rng.random((n, n)) ** 4, 1)
        return laplacian(W + W.T)
    if kind == "components":
        parts = [random_matrix("laplacian", size, rng) for size in (n // 2 + 1, n // 3 + 2, 2)]
        return dense(sparse.block_diag(parts))
    if kind == "identity":
        return np.eye(n)
    factor = rng.normal(size=(n, n // 2 if kind == "singular" else n + 3))
    return factor @ factor.T / n + (kind == "shifted") * np.eye(n)


def neighbour_laplacian(n, dimensions, rng, pieces=1):
    X = rng.random((n, dimensions)) + 5 * (np.arange(n) % pieces)[:, None]
    W = sparse.csr_array(kneighbors_graph(X, 8))
    return laplacian(W.maximum(W.T))


def few_labels(n, c, rng, count=4):
    Y = np.zeros((n, c))
    Y[rng.choice(n, min(n, count), replace=False), rng.integers(c, size=min(n, count))] = 1
    return Y


KINDS = ["laplacian", "components", "definite", "shifted", "singular", "identity"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("balance", [0.0, 1.0])
@pytest.mark.parametrize("hard", [False, True])
def test_random_problems_meet_the_certificate(kind, balance, hard):
    rng, hard_cases = np.random.default_rng(KINDS.index(kind)), 0
    for _ in range(25):
        Q, c = random_matrix(kind, rng.integers(2, 16), rng), rng.integers(1, 5)
        P = random_relations(c, rng) if rng.random() < 0.7 else np.eye(c)
        gamma, tau = 10 ** rng.uniform(-2, 4), 10 ** rng.uniform(-2, 3)
        Y = few_labels(len(Q), c, rng)
        if hard:
            values, vectors = np.linalg.eigh(system(Q, P, gamma, balance))
            lowest = vectors[:, values < values[0] + 1e-9 * values[-1]]
            Y = Y - (lowest @ (lowest.T @ Y.ravel("F"))).reshape(Y.shape, order="F")
        solution = solve_mavr(Q, Y, P, gamma, tau, balance)
        assert_optimal(solution, Q, Y, P, gamma, tau, balance)
        hard_cases += solution.hard_case
    assert hard_cases >= 3 * hard


@pytest.mark.parametrize("kind", ["laplacian", "components", "definite"])
@pytest.mark.parametrize("balance", [0.0, 0.3])
def test_equals_the_dense_solve(kind, balance):
    rng = np.random.default_rng(1)
    Q, P = random_matrix(kind, 30, rng), random_relations(4, rng)
    Y = few_labels(len(Q), 4, rng)
    H, rho = dense_optimum(Q, Y, P, 9.0, 2.0, balance)
    solution = solve_mavr(Q, Y, P, 9.0, balance=balance)
    np.testing.assert_allclose(solution.H, H, atol=1e-11)
    assert solution.rho == pytest.approx(rho, abs=1e-11)

    free = solve_mavr(Q, Y, P, 9.0, balance=balance, constrained=False)
    h = np.linalg.solve(system(Q, P, 9.0, balance) + np.eye(Y.size), Y.ravel("F"))
    np.testing.assert_allclose(free.H.ravel("F"), h, atol=1e-12)
    assert free.rho == -1


@pytest.mark.parametrize("form", [dense, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize(
    ("balance", "rho", "last_row", "classes"),
    [
        (0, -0.427989545, [0.11399484, 0.20656108, 0.20676908], [1, 1, 2, 2, 2]),
        (1, -0.356104423, [0.43799899, 0.06652064, 0.16270545], [1, 1, 2, 0, 0]),
    ],
)
def test_worked_values(form, balance, rho, last_row, classes):
    Y = np.zeros((5, 3))
    Y[0, 1] = Y[2, 2] = 1
    solution = solve_mavr(form(path([1, 0.5, 0.1, 1])), Y, P5, gamma=9, balance=balance)
    assert solution.rho == pytest.approx(rho, abs=1e-9)
    np.testing.assert_allclose(solution.H[-1], last_row, atol=1e-8)
    assert solution.H.argmax(axis=1).tolist() == classes


@pytest.mark.parametrize("sign", [1, -1])
def test_hard_case_value_and_free_part(sign):
    Q, y = path([1, 1, 1]), sign * np.array([1.0, 0, 0, -1])
    solution = solve_mavr(Q, y)
    h = solution.H[:, 0]
    assert ((y - h) ** 2).sum() + 99 * h @ Q @ h == pytest.approx(3.9696970, abs=1e-7)
    assert solution.hard_case and solution.rho == 0
    assert h @ np.sqrt([1, 2, 2, 1]) > 0


SPARSE = {
    "plane": lambda rng: neighbour_laplacian(450, 2, rng),
    "pieces": lambda rng: neighbour_laplacian(450, 2, rng, pieces=6),
    "chain": lambda rng: path(rng.uniform(0.5, 1, 449)),
    "definite": lambda rng: neighbour_laplacian(450, 2, rng) + 0.05 * sparse.eye_array(450),
    "signed": lambda rng: 300 * (Q := neighbour_laplacian(450, 3, rng)) @ Q,
}


@pytest.mark.parametrize("kind", SPARSE)
@pytest.mark.parametrize(("gamma", "tau", "balance"), [(99, 2, 0), (3, 0.5, 1), (1e5, 1e3, 1)])
def test_large_sparse_problems_meet_the_certificate(kind, gamma, tau, balance):
    rng = np.random.default_rng(2)
    Q, Y, P = SPARSE[kind](rng), few_labels(450, 2, rng), random_relations(2, rng)
    solution = solve_mavr(Q, Y, P, gamma, tau, balance)
    assert "Lanczos" in solution.method
    assert_optimal(solution, Q, Y, P, gamma, tau, balance)


def test_sparse_hard_case():
    Q, y = path(np.ones(499)), np.zeros((500, 1))
    y[[240, 259], 0] = 1, -1
    solution = solve_mavr(Q, y, gamma=1e4)
    assert_optimal(solution, Q, y, np.eye(1), 1e4, 2**0.5)
    assert solution.rho == pytest.approx(0, abs=1e-10)


def test_a_matrix_that_would_fill_in_is_not_factored():
    rng = np.random.default_rng(3)
    Q, Y = neighbour_laplacian(3000, 30, rng), few_labels(3000, 3, rng)
    solution = solve_mavr(Q, Y, P5, balance=1)
    assert solution.method == "Davidson" and "points wide" in solution.reason
    assert residual(Q, Y, P5, 99, 1, solution.H, solution.rho) < 1e-9 and solution.rho < 0
    assert np.linalg.norm(solution.H) == pytest.approx(2, rel=1e-12)


def test_a_stalled_solve_raises(monkeypatch):
    rng = np.random.default_rng(4)
    problem = path(np.ones(2999)), few_labels(3000, 2, rng), np.diag([1, 1e-5]), 1e5
    assert solve_mavr(*problem).method.endswith("refined")
    monkeypatch.setattr(
        corrections._Corrector, "__call__", lambda self, estimate, _: 0 * estimate.H
    )
    with pytest.raises(ConvergenceError, match="did not converge"):
        solve_mavr(*problem)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Q": np.ones((3, 2))}, "square"),
        ({"Q": np.triu(np.ones((3, 3)))}, r"Q\[0, 1\]"),
        ({"Q": -np.eye(3)}, "not positive semi-definite"),
        ({"Q": sparse.diags_array(np.r_[-1.0, np.ones(500)])}, "not positive semi-definite"),
        ({"Q": np.eye(4)}, "4 rows"),
        ({"Q": np.full((3, 3), np.nan)}, "NaN"),
        ({"Y": np.zeros((3, 3))}, "no labels"),
        ({"gamma": 0}, "gamma"),
        ({"gamma": 1e300}, "gamma"),
        ({"tau": np.inf}, "tau"),
        ({"balance": -1}, "balance"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        solve_mavr(**{"Q": np.eye(3), "Y": np.eye(3), **change})

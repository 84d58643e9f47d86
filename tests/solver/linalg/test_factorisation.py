from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from scipy import sparse

from volumelab.solver import Workspace
from volumelab.solver.linalg.factorisation import Factor
from volumelab.solver.linalg.inverse import inverse


def weights(n, dimensions, loners=0):
    """Return a graph of random points, followed by some that have no edge."""
    W = Workspace(np.random.default_rng(n).random((n, dimensions))).graph().W
    return sparse.block_diag([W, sparse.csr_array((loners, loners))], format="csr")


def laplacian(W):
    return sparse.csr_array(sparse.diags_array(W.sum(axis=1)) - W)


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_array.toarray])
def test_a_factor_that_is_redone_is_exactly_a_fresh_one(form):
    Q, rng = form(laplacian(weights(300, 2, loners=2))), np.random.default_rng(0)
    shift, rows = 1e-6 + (rng.random(302) < 0.02), rng.normal(size=(4, 302))
    factor = Factor(Q)
    factor.solve_at(rng.random(302), rows)
    np.testing.assert_array_equal(factor.solve_at(shift, rows), Factor(Q, shift)(rows))
    np.testing.assert_allclose(factor(rows), np.linalg.solve(Q + np.diag(shift), rows.T).T, 1e-6)


def test_threads_that_share_a_factor_each_get_their_own_shift():
    Q, rows, shifts = laplacian(weights(5000, 2)), np.ones((3, 5000)), np.arange(1.0, 60)
    with ThreadPoolExecutor(4) as pool:
        solved = list(pool.map(partial(Factor(Q).solve_at, rows=rows), shifts))
    for shift, solution in zip(shifts, solved, strict=True):
        np.testing.assert_allclose(solution, 1 / shift)


def test_a_factor_leaves_its_matrix_alone_and_takes_unsorted_indices():
    Q, order = laplacian(weights(200, 3)), np.random.default_rng(0).permutation(200)
    Q = Q[order][:, order]
    dense = Q.toarray()
    assert not Q.has_sorted_indices
    np.testing.assert_allclose(Factor(Q, 0.5)(dense + np.eye(200) / 2), np.eye(200), atol=1e-12)
    np.testing.assert_array_equal(Q.toarray(), dense)


def test_many_long_rows_are_each_solved():
    Q, rows = laplacian(weights(20_000, 2)), np.random.default_rng(0).random((30, 20_000))
    solved = Factor(Q, 0.1)(rows)
    np.testing.assert_allclose(solved @ Q + 0.1 * solved, rows, atol=1e-11)


@pytest.mark.parametrize(("n", "dimensions"), [(2, 1), (39, 2), (40, 2), (333, 2), (333, 20)])
@pytest.mark.parametrize("loners", [0, 90])
def test_the_inverse_is_numpys_whatever_the_band(n, dimensions, loners):
    W = weights(n, dimensions, loners)
    diagonal = W.sum(axis=1) + 0.01
    expected = np.linalg.inv(np.diag(diagonal) - W)
    np.testing.assert_allclose(inverse(-W, diagonal), expected, rtol=1e-9, atol=1e-14)

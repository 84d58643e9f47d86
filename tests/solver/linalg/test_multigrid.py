from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import splu

from volumelab.solver import Workspace
from volumelab.solver.graphs.graph import Graph
from volumelab.solver.linalg.conjugate_gradients import conjugate_gradients
from volumelab.solver.linalg.multigrid import Multigrid

from ..routes import LARGE_ROUTES
from ..scenes import blobs


def broken_graph(n, route="iteration"):
    """Return the graph of two clouds in five dimensions, and of one point with no edge."""
    clouds = [blobs([[0] * 5], [size], spread=1, seed=size)[0] for size in (n // 2, n // 2 - 1)]
    W = sparse.block_diag([*(Workspace(X).graph().W for X in clouds), sparse.csr_array((1, 1))])
    graph = Graph(sparse.csr_array(W))
    graph.route = replace(graph.route, method=route)
    return graph


def exact(graph, diagonal, B):
    added = sparse.diags_array(np.broadcast_to(diagonal, len(B)))
    return splu(sparse.csc_array(graph.Q + added)).solve(B)


@pytest.mark.parametrize("shift", [1e-6, 1.0])
def test_the_preconditioner_is_symmetric_and_positive_definite(shift):
    graph = broken_graph(900)
    added = shift + (np.arange(900) % 50 == 0)
    M = Multigrid(graph.W, graph.degrees, graph.Q, 100).preconditioner(added)(np.eye(900))
    np.testing.assert_allclose(M, M.T, atol=1e-9 / shift)
    assert np.linalg.eigvalsh(M).min() > 0


def test_it_reaches_the_direct_solution_in_a_fraction_of_the_iterations():
    graph, plain, helped = broken_graph(3000), [], []
    B, shift = np.random.default_rng(0).random((3000, 3)), np.full((1, 1), 1e-6)
    conjugate_gradients(graph.Q, shift, B, 1e-10, plain.append)
    solve = Multigrid(graph.W, graph.degrees, graph.Q, 100).iteration(shift, 1e-10)
    found = solve(B, 1e-10, helped.append)
    np.testing.assert_allclose(found, exact(graph, 1e-6, B), rtol=1e-7)
    assert len(helped) < len(plain) / 3


@pytest.mark.parametrize("route", LARGE_ROUTES)
def test_each_row_is_solved_at_its_own_shift(route):
    graph, shifts = broken_graph(1000, route), np.geomspace(1e-6, 1, 14)
    rows = np.random.default_rng(0).random((14, 1000))
    for x, b, shift in zip(graph.invert(shifts, rows, 1e-11), rows, shifts, strict=True):
        np.testing.assert_allclose(x, exact(graph, shift, b), rtol=1e-7)


@pytest.mark.parametrize("route", LARGE_ROUTES)
@pytest.mark.parametrize("guess", [False, True])
def test_a_diagonal_of_labels_is_solved_to_the_tolerance(route, guess):
    graph, rng = broken_graph(2000, route), np.random.default_rng(0)
    diagonal, B = 1e-7 + (rng.random(2000) < 0.02), rng.normal(size=(2000, 15))
    start = 1.01 * exact(graph, diagonal, B) if guess else None
    X = graph.solve(diagonal, B, 1e-5, start)
    assert np.linalg.norm(graph.Q @ X + diagonal[:, None] * X - B) <= 1e-5 * np.linalg.norm(B)


@pytest.mark.parametrize("height", [0.3, 1e-9], ids=["plane", "line"])
@pytest.mark.parametrize(("size", "error"), [(32_000, 1e-8), (310_000, 0.05)])
def test_a_rough_solve_on_a_surface_is_close_at_every_point(height, size, error):
    activities = []
    X = np.random.default_rng(0).random((size, 2)) * [1, height]
    workspace = Workspace(X, activities.append)
    graph = workspace.graph()
    roots, diagonal = graph.root_degrees[:, None], np.full(size, 1e-6)
    diagonal[[0, -1]] = 4
    start = roots * (workspace.X[:, :1] > 0.3)
    B = diagonal[:, None] * start
    X = graph.solve(diagonal, B, 1e-3, start)
    assert ("Factorising the graph" in activities) == (size < 300_000)
    np.testing.assert_allclose(X / roots, exact(graph, diagonal, B) / roots, atol=error)

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from volumelab.solver import BAVR, LGC, MAVR, Workspace
from volumelab.solver.graph import Graph
from volumelab.solver.iterative import conjugate_gradients

from .oracles import P5
from .scenes import blobs, labelled

CENTRES = 3 * np.eye(3, 5)


def broken_graph(n):
    """Return the graph of two clouds in five dimensions, and of one point with no edge."""
    X, _ = blobs([[0] * 5, [99] * 5], [n // 2, n // 2 - 1], spread=1)
    W = sparse.block_diag([Workspace(X).graph().W, sparse.csr_array((1, 1))])
    return Graph(sparse.csr_array(W))


@pytest.mark.parametrize("shift", [1e-6, 1.0])
def test_a_cycle_is_symmetric_and_positive_definite(shift):
    M = broken_graph(200).preconditioner()(np.eye(200), np.full(200, shift))
    np.testing.assert_allclose(M, M.T, atol=1e-12 / shift)
    assert np.linalg.eigvalsh(M).min() > 0


@pytest.mark.parametrize("count", [2, 9])
def test_it_reaches_the_direct_solution_in_a_fraction_of_the_iterations(count):
    graph, plain, helped = broken_graph(2000), [], []
    rows, shifts = np.random.default_rng(0).random((count, 2000)), np.geomspace(1e-6, 1, count)
    conjugate_gradients(graph.Q, shifts, rows, 1e-10, plain.append)
    found = conjugate_gradients(graph.Q, shifts, rows, 1e-10, helped.append, graph.preconditioner())
    for x, b, shift in zip(found, rows, shifts, strict=True):
        expected = spsolve(graph.Q + shift * sparse.eye_array(2000), b)
        np.testing.assert_allclose(x, expected, rtol=1e-7)
    assert len(helped) < len(plain) / 5


@pytest.mark.parametrize(
    "model", [LGC(), BAVR(), MAVR(P=P5), MAVR(P=P5, gamma=99, balance=1)], ids=repr
)
def test_iteration_gives_what_a_factorisation_does(model):
    X, truth = blobs(CENTRES, [700] * 3, spread=1)
    y, fits = labelled(truth, per_class=2), []
    for factorable in (True, False):
        workspace = Workspace(X)
        workspace.graph().factorable = factorable
        model.fit(workspace, y)
        fits.append((model.response_, model.transduction_))
    np.testing.assert_allclose(fits[1][0], fits[0][0], atol=1e-9)
    np.testing.assert_array_equal(fits[1][1], fits[0][1])


def test_a_new_p_in_five_dimensions_needs_no_iteration():
    X, truth = blobs(CENTRES, [4000] * 3, spread=1)
    activities = []
    model = MAVR().fit(Workspace(X, activities.append), labelled(truth))
    assert "Solving: iteration 1" in activities
    activities.clear()
    assert model.refit(P=P5).solution_.residual < 1e-6 * np.linalg.norm(model.targets_)
    assert not activities


@pytest.mark.parametrize("factorable", [True, False])
def test_a_response_that_falls_steeply_is_not_mistaken_for_a_boundary(factorable):
    X, truth = blobs(CENTRES, [700] * 3, spread=1)
    workspace = Workspace(X)
    workspace.graph().factorable = factorable
    model = MAVR(tau=1e-7).fit(workspace, labelled(truth, per_class=2))
    Q, H = model.laplacian_, model.targets_
    for _ in range(100):  # Each round is exact one edge further from the labels.
        H = (model.gamma * Q @ H - model.targets_) / model.rho_
    np.testing.assert_array_equal(model.transduction_, H.argmax(axis=1))


def test_rounding_picks_no_class_for_lgc_at_a_huge_gamma():
    X, truth = blobs(CENTRES, [700] * 3, spread=2)
    y, workspace = labelled(truth, per_class=2), Workspace(X)
    workspace.graph().factorable = False
    expected = LGC(gamma=1e8).fit(workspace, y).transduction_
    assert np.mean(LGC(gamma=1e12).fit(workspace, y).transduction_ == expected) > 0.999

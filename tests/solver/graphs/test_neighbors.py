import numpy as np
import pytest
from scipy.spatial.distance import cdist

from volumelab.solver import Workspace
from volumelab.solver.graphs.cell_search import CellSearch
from volumelab.solver.graphs.exhaustive_search import ExhaustiveSearch
from volumelab.solver.graphs.neighbors import NeighborIndex


def sheet(n, seed=0):
    """Return Gaussian rows that span 6 of 12 dimensions."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 6)) @ np.linalg.qr(rng.normal(size=(12, 6)))[0].T


AWKWARD = {
    "plain": lambda X: X,
    "far apart": lambda X: X + 1e8 * (np.arange(len(X)) % 2)[:, None],
    "a sentinel": lambda X: np.r_[X, np.full((1, 12), 1e36)] / 1e36,
    "discrete": lambda X: np.unique(np.round(2 * X), axis=0),
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("n", [5, 14, 17, 300, 3000])
def test_the_exhaustive_search_is_exact(kind, n):
    X = AWKWARD[kind](sheet(n))
    k = min(11, len(X))
    distances, indices = ExhaustiveSearch(X)(X[:200], k)
    between = cdist(X[:200], X)
    if kind != "far apart":  # There, products lose the digits that choose the candidates.
        np.testing.assert_allclose(distances, np.sort(between)[:, :k], rtol=1e-12)
    np.testing.assert_allclose(distances, np.take_along_axis(between, indices, 1), rtol=1e-12)


@pytest.mark.parametrize("kind", ["plain", "a sentinel", "discrete"])
def test_cells_find_nearly_every_neighbour_at_its_true_distance(kind):
    X = AWKWARD[kind](sheet(12_000))
    distances, indices = CellSearch(X)(X[::40], 11)
    between = cdist(X[::40], X)
    np.testing.assert_allclose(distances, np.take_along_axis(between, indices, 1), rtol=1e-12)
    assert np.mean(distances <= np.sort(between)[:, 10:11] * (1 + 1e-12)) > 0.99
    assert (np.diff(np.sort(indices)) > 0).all() and not distances[:, 0].any()


def test_a_row_far_beyond_single_precision_still_gets_neighbours():
    distances, indices = CellSearch(sheet(2000))(np.full((1, 12), 1e90), 7)
    assert np.isfinite(distances).all() and len(set(indices[0])) == 7


def test_many_rows_are_searched_alike_in_any_order_and_exactly_on_request():
    X = np.random.default_rng(0).normal(size=(20_500, 16))
    found = []
    for rows, exact in [(X, False), (X[::-1], False), (X, True)]:
        workspace = Workspace(rows)
        index = NeighborIndex(workspace.X, workspace.groups, "euclidean", exact)
        found.append(index.nearest(X[:300], 10, workspace.report)[0] * index.unit)
    np.testing.assert_array_equal(found[0], found[1])
    np.testing.assert_allclose(found[2], np.sort(cdist(X[:300], X))[:, :10], atol=1e-12)
    assert 1 < found[0].sum() / found[2].sum() < 1.01

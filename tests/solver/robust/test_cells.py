import numpy as np
import pytest

from volumelab.datasets import generate
from volumelab.solver import MAVR, Workspace
from volumelab.solver.robust.cells import CELLS, cells_of
from volumelab.solver.robust.hierarchy import build_hierarchy

from ..scenes import error, labelled


@pytest.fixture(scope="module")
def graph():
    X = generate("clutter", 3000)[0]
    return Workspace(np.r_[X, X[:500]]).graph()


def test_cells_are_sums_over_their_points_and_hold_all_copies(graph):
    cells = cells_of(graph, 3)
    members = np.eye(len(cells))[cells.of]
    between = members.T @ (graph.W @ members)
    np.fill_diagonal(between, 0)
    assert len(cells) == CELLS
    assert len(np.unique(np.c_[graph.points, cells.of], axis=0)) == 3000
    assert cells.W.toarray() == pytest.approx(between)
    assert cells.volumes == pytest.approx(graph.degrees @ members)
    offsets = graph.coordinates - cells.centres[cells.of]
    assert cells.scatter == pytest.approx(offsets.T @ offsets / 3500)


def test_cells_solve_their_network(graph):
    cells, random = cells_of(graph, 3), np.random.default_rng(0)
    leaks, currents = random.random(CELLS), random.random((CELLS, 2))
    system = np.diag(cells.W.sum(axis=1) + leaks) - cells.W
    assert cells.network(leaks)(currents) == pytest.approx(np.linalg.solve(system, currents))


def test_each_branch_lies_in_its_parent_and_knows_its_conductance(graph):
    cells = cells_of(graph, 3)
    tree, W = build_hierarchy(cells), cells.W.toarray()
    assert (tree.starts[tree.parents] <= tree.starts).all()
    assert (tree.ends[tree.parents] >= tree.ends).all()
    for node in range(0, len(tree.starts) - 1, 37):
        inside = np.isin(np.arange(CELLS), tree.order[tree.starts[node] : tree.ends[node]])
        masses = tree.masses[inside].sum(), tree.masses[~inside].sum()
        conductance = W[inside][:, ~inside].sum() * (1 / masses[0] + 1 / masses[1])
        assert tree.leaks[node] == pytest.approx(conductance, abs=1e-9)


def test_classes_of_tight_clumps_in_many_dimensions_are_found_by_where_the_clumps_lie():
    """Each of 12 classes is 8 clumps of 14 rows, as a sentence's paraphrases are."""
    errors = []
    for seed in range(4):
        random = np.random.default_rng(seed)
        clumps = random.normal(size=(12, 1, 30)) + random.normal(size=(12, 8, 30))
        X = clumps.reshape(-1, 30).repeat(14, axis=0)
        X, truth = X + random.normal(0, 0.8, X.shape), np.arange(12).repeat(8 * 14)
        y = labelled(truth, seed=seed)
        errors.append(error(MAVR().fit(X, y), y, truth))
    assert np.mean(errors) < 0.11

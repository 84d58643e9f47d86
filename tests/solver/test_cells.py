import numpy as np
import pytest
from scipy import sparse

from volumelab.datasets import generate
from volumelab.solver import Workspace
from volumelab.solver.cells import FEW_CELLS, coarse_cells, fine_cells, representatives


@pytest.mark.parametrize(("kind", "size"), [("knn", 60), ("knn", 6000), ("local", 600)])
def test_cells_keep_the_weight_between_their_points(kind, size):
    graph = Workspace(generate("touching", size)[0]).graph(kind)
    coarse, _ = coarse_cells(graph)
    assert len(coarse.sizes) <= FEW_CELLS
    for cells in (fine_cells(graph), coarse):
        members = sparse.csr_array((np.ones(size), (np.arange(size), cells.of)))
        expected = sparse.csr_array(members.T @ graph.W @ members).toarray()
        np.fill_diagonal(expected, 0)
        assert np.allclose(sparse.csr_array(cells.W).toarray(), expected, rtol=1e-9, atol=0)
        assert np.array_equal(cells.sizes, np.bincount(cells.of))
        assert np.allclose(cells.volumes, graph.degrees @ members)


def test_cells_follow_the_classes():
    X, truth = generate("spirals", 3000)
    workspace = Workspace(X)
    cells, _ = coarse_cells(workspace.graph())
    pairs = np.unique(np.c_[cells.of, truth[workspace.order]], axis=0)
    assert len(pairs) == len(cells.sizes)


def test_a_representative_is_an_eligible_point_of_its_cell():
    graph = Workspace(generate("blobs", 900)[0]).graph()
    cells, _ = coarse_cells(graph)
    eligible = (cells.of != 3) & (np.arange(900) % 5 > 0)
    points = representatives(graph, eligible)
    assert np.array_equal(np.flatnonzero(points >= 0), np.unique(cells.of[eligible]))
    assert np.array_equal(cells.of[points[points >= 0]], np.flatnonzero(points >= 0))
    assert eligible[points[points >= 0]].all()

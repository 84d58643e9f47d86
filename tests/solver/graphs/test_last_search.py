import pickle

import numpy as np
import pytest

from volumelab.solver import MAVR, Workspace
from volumelab.solver.graphs import neighbors


def edited(X, rng):
    """Move, copy, draw or erase a few points, or stretch the cloud past a power of two."""
    row, kind = rng.integers(len(X)), rng.integers(5)
    near = X[row] + rng.normal(0, 0.2, (4, X.shape[1])).round(2)
    if kind == 0:
        return np.where(np.arange(len(X))[:, None] == row, near[0], X)
    if kind == 1:
        return X[np.linalg.norm(X - X[row], axis=1) > 0.2]
    return np.r_[X, [near, X[[row]], 3 * X[[row]]][kind - 2]]


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize(("dimensions", "digits"), [(1, 9), (2, 9), (2, 1), (3, 1), (5, 9)])
@pytest.mark.parametrize("size", [14, 400])
def test_a_run_of_edits_gives_exactly_the_fresh_graphs(size, dimensions, digits, metric):
    rng = np.random.default_rng([size, dimensions, digits])
    X, workspace = rng.normal(size=(size, dimensions)).round(digits), None
    for step in range(25):
        X = edited(X, rng)
        workspace, k = Workspace(X, earlier=workspace), 10 if step % 9 else 4
        kept, fresh = (each.graph("knn", k, metric=metric).W for each in (workspace, Workspace(X)))
        assert (kept != fresh).nnz == 0


def test_only_the_surroundings_of_an_edit_are_searched_again(monkeypatch):
    X, searched = np.random.default_rng(0).random((3000, 2)), []
    earlier, search = Workspace(X), neighbors._search_tree
    W = earlier.graph().W.copy()
    monkeypatch.setattr(
        neighbors, "_search_tree", lambda tree, X, k: searched.extend(X) or search(tree, X, k)
    )
    abandoned = Workspace(X[1:], earlier=earlier)
    Workspace(np.r_[X[1:], [[0.5, 0.5]]], earlier=abandoned).graph()
    assert 0 < len(searched) < 40
    assert (Workspace(X, earlier=earlier).graph().W != W).nnz == 0


def test_other_columns_and_a_pickled_workspace_start_afresh():
    X, y = np.random.default_rng(0).random((200, 3)), np.r_[0, 1, np.full(198, -1)]
    earlier = Workspace(X[:, :2])
    earlier.graph()
    for source in (earlier, pickle.loads(pickle.dumps(earlier))):
        found = MAVR().fit(Workspace(X, earlier=source), y).response_
        np.testing.assert_array_equal(found, MAVR().fit(X, y).response_)

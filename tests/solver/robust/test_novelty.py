from dataclasses import replace

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import roc_auc_score

from volumelab.solver import MAVR, Workspace

from ..scenes import blobs, labelled, problem


def test_unseen_digits_rank_highest():
    X, truth = load_digits(return_X_y=True)
    workspace, areas = Workspace(X), []
    for hidden in ([0, 1], [2, 3], [4, 5], [6, 7], [8, 9]):
        model = MAVR().fit(workspace, labelled(truth, hidden, per_class=3))
        areas.append(roc_auc_score(np.isin(truth, hidden), model.novelty_))
    assert np.mean(areas) > 0.95


def test_the_scale_runs_from_a_labelled_blob_to_one_that_no_label_reaches():
    X, truth = blobs([(0, 0), (50, 0)], [100, 100])
    novelty = MAVR().fit(X, labelled(truth, [1])).novelty_
    assert 0 < np.median(novelty[truth == 0]) < 0.2
    assert (novelty[truth == 1] == 1).all()


def test_iteration_gives_the_scores_of_a_direct_solve():
    X, truth = blobs(4 * np.eye(6)[:4], [1500] * 4, spread=1)
    y, scores = labelled(truth, [3]), []
    for method in ("iteration", "factorisation"):
        workspace = Workspace(X)
        workspace.graph().route = replace(workspace.graph().route, method=method)
        scores.append(MAVR().fit(workspace, y).novelty_)
    np.testing.assert_allclose(*scores, atol=1e-4)


def test_seeds_and_settings_do_not_hide_what_is_new():
    X, y, _ = problem("touching", [2])
    assert np.array_equal(MAVR(1, gamma=99).fit(X, y).novelty_, MAVR().fit(X, y).novelty_)

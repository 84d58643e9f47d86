"""Choosing hyperparameters from the labelled rows."""

import numpy as np
import pytest

from volumelab.datasets import generate
from volumelab.solver import LGC, MAVR, PVM, Workspace, select_parameters

from .oracles import reveal

X, TRUTH = generate("moons", 200)
LABELS = reveal(TRUTH, 8)


@pytest.mark.parametrize(
    ("estimator", "name", "bad", "good"),
    [(LGC(graph="gaussian"), "sigma", 10, 0.1), (PVM(), "n_prototypes", 1, 50)],
)
def test_picks_the_setting_that_is_right_on_unlabelled_rows(estimator, name, bad, good):
    selection = select_parameters(
        estimator, X, np.array(["a", "b", ""])[LABELS], {name: [bad, good]}
    )
    assert selection.best_params == {name: good} and not hasattr(estimator, "classes_")
    assert selection.best_estimator.score(X, np.array(["a", "b"])[TRUTH]) > 0.95


def test_accuracy_is_that_of_hidden_labels_on_one_graph():
    y, activities = np.where(LABELS >= 0, np.arange(200) % 2, -1), []
    selection = select_parameters(MAVR(), Workspace(X, activities.append), y, {"gamma": [1, 9]}, 16)
    for gamma, accuracy in zip([1, 9], selection.accuracy, strict=True):
        right = [
            MAVR(gamma=gamma).fit(X, np.where(np.arange(200) == row, -1, y)).transduction_[row]
            == y[row]
            for row in np.flatnonzero(y >= 0)
        ]
        assert accuracy == np.mean(right) < 1
    assert activities.count("Building the graph") == 1


def test_a_lone_label_is_never_hidden():
    y = np.where(LABELS == 1, -1, LABELS)
    y[-1] = 1
    assert select_parameters(MAVR(), X, y, {"P": [np.eye(2)]}).accuracy[0] > 0.5
    with pytest.raises(ValueError, match="two labels in some class"):
        select_parameters(MAVR(), X, reveal(TRUTH), {"gamma": [1]})


def test_multi_label():
    y = np.c_[2 * TRUTH - 1, 1 - 2 * TRUTH] * (LABELS >= 0)[:, None]
    assert select_parameters(MAVR(), X, y, {"threshold": [9, None]}).best_params == {
        "threshold": None
    }

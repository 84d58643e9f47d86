import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

from volumelab.solver import MAVR, PVM
from volumelab.solver.suggestions import suggest_labels, suggest_unknown_count

from .scenes import blobs, error, labelled, problem

SQUARE = [(0, 0), (50, 0), (0, 50), (50, 50)]


def test_seeds_come_first_and_no_row_is_labelled_or_repeated():
    X, y, _ = problem("corners", [2, 3], per_class=5)
    model = MAVR(2).fit(X, y)
    rows = suggest_labels(model, 1000)
    assert np.array_equal(rows[:2], model.seeds_)
    assert len(set(rows)) == len(rows) > 20
    assert (y[rows] == -1).all()
    assert np.array_equal(suggest_labels(model, 5), rows[:5])


def test_a_batch_visits_every_unlabelled_part():
    X, truth = blobs(SQUARE, [60, 70, 80, 90])
    rows = suggest_labels(MAVR().fit(X, labelled(truth, [1, 2, 3])), 3)
    assert sorted(truth[rows]) == [1, 2, 3]


def test_suggested_labels_beat_random_ones():
    errors = []
    for name in ("bar", "row", "clutter", "3circles"):
        for seed in range(3):
            X, y, truth = problem(name, seed=seed)
            model, chosen = MAVR().fit(X, y), y.copy()
            for _ in range(10):
                rows = suggest_labels(model)
                chosen[rows] = truth[rows]
                model.refit(chosen)
            suggested = error(model, chosen, truth)
            rows = np.random.default_rng(seed).choice(np.flatnonzero(y < 0), 10, replace=False)
            y[rows] = truth[rows]
            errors.append((suggested, error(model.refit(y), y, truth)))
    suggested, random = np.mean(errors, axis=0)
    assert suggested < 0.8 * random


def test_row_order_changes_no_suggestion():
    X, y, _ = problem("touching", [2])
    order = np.random.default_rng(0).permutation(len(X))
    rows = suggest_labels(MAVR(1).fit(X[order], y[order]), 6)
    assert np.array_equal(order[rows], suggest_labels(MAVR(1).fit(X, y), 6))


def test_nothing_is_suggested_when_every_point_has_a_label():
    model = MAVR().fit([[0], [0], [1], [5]], [0, -1, 0, 1])
    assert suggest_labels(model, 3).tolist() == []


@pytest.mark.parametrize("name", ["corners", "smile", "lines"])
@pytest.mark.parametrize("hidden", [0, 1, 2, 3])
def test_the_count_of_distinct_groups_is_found(name, hidden):
    X, y, _ = problem(name, list(range(hidden)))
    suggestion = suggest_unknown_count(MAVR(1).fit(X, y))
    assert suggestion.count == hidden == suggestion.evidence.argmax()
    assert "weak" not in suggestion.reason


def test_the_count_says_when_it_has_little_to_go_on():
    X, truth = blobs([[0] * 8], [300])
    y = np.where(np.arange(300) < 2, np.arange(300), -1)
    assert "weak evidence" in suggest_unknown_count(MAVR().fit(X, y)).reason
    assert "too few" in suggest_unknown_count(MAVR().fit([[0], [1]], [0, 1])).reason
    X, truth = blobs([(50 * step, 0) for step in range(15)], [20] * 15)
    model = MAVR().fit(X, labelled(truth, range(1, 15)))
    assert "more than 10" in suggest_unknown_count(model).reason


def test_a_model_that_cannot_suggest_says_why():
    X, y, _ = problem("blobs")
    with pytest.raises(NotFittedError):
        suggest_labels(MAVR())
    with pytest.raises(ValueError, match="not PVM"):
        suggest_labels(PVM().fit(X, y))
    with pytest.raises(ValueError, match="multi-label"):
        suggest_unknown_count(MAVR().fit(X, np.equal.outer(y, range(3)).astype(int)))
    with pytest.raises(ValueError, match="count"):
        suggest_labels(MAVR().fit(X, y), 0)

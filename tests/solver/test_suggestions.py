import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.exceptions import NotFittedError

from volumelab.solver import MAVR, PVM
from volumelab.solver.suggestions import suggest_groups, suggest_labels, suggest_unknown_count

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


def test_the_count_is_zero_for_one_cloud_and_has_no_upper_limit():
    X, truth = blobs([[0] * 8], [300])
    y = np.where(np.arange(300) < 2, np.arange(300), -1)
    assert suggest_unknown_count(MAVR().fit(X, y)).count == 0
    assert suggest_unknown_count(MAVR().fit([[0], [1]], [0, 1])).count == 0
    X, truth = blobs([(50 * step, 0) for step in range(15)], [40] * 15)
    assert suggest_unknown_count(MAVR().fit(X, labelled(truth, range(5, 15)))).count == 10


def test_many_labels_reveal_a_class_that_touches_the_others():
    X, truth = load_digits(return_X_y=True)
    none, some = (MAVR().fit(X, labelled(truth, hidden, 15)) for hidden in ([], [3, 9]))
    assert suggest_unknown_count(none).count == 0 < suggest_unknown_count(some).count


@pytest.mark.parametrize("name", ["touching", "clutter", "corners"])
@pytest.mark.parametrize("unknown", [0, 1, 3])
def test_groups_seeds_count_and_labels_agree(name, unknown):
    X, y, _ = problem(name, [1, 2], per_class=6, size=900)
    model = MAVR(unknown).fit(X, y)
    groups, count = suggest_groups(model), suggest_unknown_count(model).count
    firsts, rows = [group.typical[0] for group in groups], np.concatenate([g.rows for g in groups])
    assert len(set(rows)) == len(rows) and (y[rows] == -1).all()
    assert all(np.isin(group.typical, group.rows).all() for group in groups)
    assert firsts[:unknown] == model.seeds_.tolist()
    assert firsts == suggest_labels(model, len(groups)).tolist()
    assert [group.likely for group in groups] == [place < count for place in range(len(groups))]
    assert groups[0].reason.startswith(f"{len(groups[0].rows):,} rows")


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

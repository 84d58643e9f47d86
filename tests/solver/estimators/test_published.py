"""What unknown classes do in the paper's own setting, on generated shapes."""

import numpy as np
import pytest

from volumelab.solver import make_estimator
from volumelab.solver.relations import PRESETS, from_intents

from ..scenes import error, problem


def published(method="MAVR", **params):
    return make_estimator(method, "published", **params)


def mean_error(name, hidden, draws=4, **params):
    problems = (problem(name, hidden, seed=seed) for seed in range(draws))
    model = published(n_unknown=len(hidden), **params)
    return np.mean([error(model.fit(X, y), y, truth) for X, y, truth in problems])


def test_without_p_or_balance_the_unknown_column_is_zero():
    X, y, _ = problem("rings", [2])
    model = published(n_unknown=1, balance=0).fit(X, y)
    assert not model.response_[:, 2].any()
    assert 2 not in model.transduction_


@pytest.mark.parametrize(
    ("name", "hidden"), [("blobs", 0), ("blobs", 1), ("blobs", 2), ("clutter", 2)]
)
def test_p5_finds_one_unknown_class_but_only_with_class_balance(name, hidden):
    assert mean_error(name, [hidden], P=PRESETS["P5"]) < 0.02
    assert mean_error(name, [hidden], P=PRESETS["P5"], balance=0) > 0.2


def test_among_the_papers_matrices_p3_finds_the_unlabelled_corner_most_often():
    found = dict.fromkeys(["I", "P1", "P2", "P3", "P4"], 0)
    for seed in range(8):
        X, y, truth = problem("corners", [3], seed=seed, size=200)
        model = published(n_unknown=1, graph="gaussian", sigma=0.25, balance=0).fit(X, y)
        for name in found:
            found[name] += error(model.refit(P=PRESETS.get(name)), y, truth) < 0.1
    assert found["I"] == 0
    assert found.pop("P3") > max(found.values())


def test_two_unknown_classes_that_p_treats_alike_are_reported_as_tied():
    X, y, _ = problem("corners", [2, 3])
    model = published(n_unknown=2).fit(X, y)
    assert model.tied_ == [(2, 3)]
    assert np.array_equal(model.response_[:, 2], model.response_[:, 3])
    assert 2 in model.transduction_
    assert 3 not in model.transduction_
    assert not model.confidence_[model.transduction_ == 2].any()
    assert model.refit(P=from_intents(4, resembles=[(2, 0)])).tied_ == []
    assert model.refit(P=None, seeding=True).tied_ == []


@pytest.mark.parametrize(
    ("noise", "least", "most"), [(1.0, 20, 300), (0.2, 0, 0)], ids=["touching", "apart"]
)
def test_p_acts_only_where_classes_touch(noise, least, most):
    for seed in range(4):
        X, y, _ = problem("row", [2], seed=seed, noise=noise)
        low, high = (
            published(n_unknown=1, P=[[1, 0, entry], [0, 1, 0], [entry, 0, 1]]).fit(X, y)
            for entry in (-0.6, 0.6)
        )
        moved = np.count_nonzero((low.transduction_ == 2) != (high.transduction_ == 2))
        assert least <= moved <= most

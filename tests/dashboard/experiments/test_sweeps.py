from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import solve

from tests.benchmarks.figure5 import normalised_laplacian, smallest_root
from volumelab.dashboard.analysis.solving import solve as solve_scene
from volumelab.dashboard.experiments import Experiment, factors_of, figure5, sweep
from volumelab.dashboard.experiments.draws import Draw
from volumelab.dashboard.experiments.sweeps import FIGURE5_FACTORS, figure5_scene, values_of
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.labelling import with_label
from volumelab.solver import LGC


@pytest.fixture(scope="module")
def one_draw():
    return figure5(draws=1, seed=4).run()


def test_figure5_covers_the_papers_ranges(one_draw):
    paper = {
        "noise": 0.5 * np.exp(np.linspace(-1.5, 0.5, 21)),
        "l": np.arange(3, 21),
        "n": np.arange(120, 481, 18),
        "sigma": 0.5 * np.exp(np.linspace(-1, 1, 21)),
        "gamma": 99 * np.exp(np.arange(-4, 17)),
        "tau": np.sqrt(3) * np.exp(np.arange(-2, 19)),
    }
    measured = ["factor", "value", "method", "error", "stderr"]
    assert list(one_draw) == [*measured, "scene", "draws", "seed", "finished"]
    assert list(one_draw["factor"].unique()) == list(paper)
    for (factor, _), rows in one_draw.groupby(["factor", "method"]):
        np.testing.assert_allclose(rows["value"], paper[factor])
    assert len(one_draw) == 3 * 123 and one_draw["error"].between(0, 1).all()


def test_all_six_sweeps_meet_at_the_papers_defaults(one_draw):
    defaults = dict(zip(FIGURE5_FACTORS, (0.5, 3, 300, 0.5, 99, np.sqrt(3)), strict=True))
    rows = one_draw[np.isclose(one_draw["value"], one_draw["factor"].map(defaults))]
    assert len(rows) == 18
    assert (rows.groupby("method")["error"].nunique() == 1).all()


def test_gamma_and_tau_act_through_their_product_and_tau_leaves_lgc_alone(one_draw):
    errors = one_draw.groupby(["factor", "method"])["error"].apply(list)
    assert errors["gamma", "MAVR"][2:14] == errors["tau", "MAVR"][:12]
    assert len(set(errors["tau", "LGC"])) == 1


@pytest.mark.parametrize(("factor", "index"), [("noise", 0), ("n", 0), ("sigma", 0), ("sigma", 20)])
def test_figure5s_extreme_graphs_give_a_plain_solves_predictions(factor, index):
    scene = figure5_scene()
    scene = Draw(scene, 0, 2, fresh=True).scene(factor, values_of(scene, factor)[index])
    Y = (scene.labels[:, None] == np.arange(3)).astype(float)
    Q = normalised_laplacian(scene.points, scene.settings.sigma)
    values, vectors = np.linalg.eigh(Q)
    rho = smallest_root(99 * values, ((vectors.T @ Y) ** 2).sum(axis=1), np.sqrt(3))
    plain = solve(99 * Q - rho * np.eye(len(Q)), Y, assume_a="pos").argmax(axis=1)
    np.testing.assert_array_equal(solve_scene(scene, ["MAVR"]).outcomes["MAVR"].predicted, plain)


def test_repeated_draws_give_the_mean_and_standard_error_of_fresh_fits():
    scene = generated_scene("touching", 120, per_class=2)
    errors = []
    for number in range(4):
        y = Draw(scene, 7, number, fresh=False).scene("labels", 6).labels
        assert np.bincount(y[y >= 0]).tolist() == [2, 2, 2]
        assert (y == scene.truth)[y >= 0].all()
        errors.append(np.mean((LGC().fit(scene.points, y).transduction_ != scene.truth)[y < 0]))
    (row,) = sweep(scene, ["LGC"], draws=4, seed=7).run().itertuples()
    assert np.ptp(errors) > 0
    assert (row.error, row.stderr) == pytest.approx((np.mean(errors), np.std(errors, ddof=1) / 2))


def test_more_labels_are_shared_evenly_and_include_the_fewer():
    draw, earlier = Draw(figure5_scene(), 0, 0, fresh=True), set()
    for total in range(3, 21):
        labels = draw.scene("l", total).labels
        counts, rows = np.bincount(labels[labels >= 0]), set(np.flatnonzero(labels >= 0))
        assert counts.sum() == total and np.ptp(counts) <= 1 and earlier < rows
        earlier = rows


def test_every_factor_runs_on_a_scene_with_an_unknown_class():
    scene = generated_scene("blobs", 60, unknown=1)
    factors = factors_of(scene)
    assert factors == ["labels", "l", "neighbours", "gamma", "tau", "noise", "n"]
    table = sweep(scene, ["MAVR", "PVM"], factors, draws=1).run()
    assert list(table["factor"].unique()) == factors
    errors = table[table["factor"] == "labels"].set_index("method")["error"]
    assert errors["MAVR"] < 0.05 < 0.2 < errors["PVM"], "only MAVR finds the unknown class"


def test_a_class_without_a_true_group_keeps_its_labels():
    scene = generated_scene("blobs", 60)
    scene = with_label(replace(scene, truth=np.where(scene.truth == 2, -1, scene.truth)), [59], 2)
    labels = Draw(scene, 0, 0, fresh=False).scene("l", 8).labels
    np.testing.assert_array_equal(labels == 2, scene.labels == 2)


def test_the_order_of_trials_changes_nothing_and_the_seed_does():
    scene = generated_scene("bar", 150)
    experiment = sweep(scene, ["PVM"], draws=3)
    errors = experiment.run()["error"]
    assert Experiment(experiment.trials[::-1]).run()["error"][0] == pytest.approx(errors[0])
    assert sweep(scene, ["PVM"], draws=3, seed=1).run()["error"][0] != errors[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scene": blank_scene()}, "true class"),
        ({"methods": []}, "at least one method"),
        ({"methods": ["SVM"]}, "no method 'SVM'"),
        ({"factors": ["sigma"]}, "no factor 'sigma'"),
        ({"draws": 101}, "from 1 to 100"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_sweep_that_cannot_run_says_why(options, message):
    with pytest.raises(ValueError, match=message):
        sweep(**{"scene": generated_scene("blobs", 30)} | options)

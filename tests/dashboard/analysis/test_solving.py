import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene
from volumelab.solver import MAVR
from volumelab.solver.graphs import affinity, workspace


def changed(scene, *edits):
    for edit in edits:
        scene = apply_edit(scene, edit)
    return scene


def with_entry(value):
    return changed(first_scene(), {"op": "entries", "entries": [[2, 0, value]]})


def test_the_page_gives_what_the_library_gives():
    scene = with_entry(0.4)
    model = MAVR(n_unknown=1, P=scene.P).fit(scene.points, scene.labels)
    outcome = solve(scene).outcomes["MAVR"]
    assert np.array_equal(outcome.predicted, model.transduction_)
    assert outcome.error == np.mean((model.transduction_ != scene.truth)[~scene.labelled])


@pytest.mark.parametrize("value", [-0.6, 0.6])
def test_on_the_first_screen_one_entry_of_p_moves_twenty_points(value):
    before, after = (solve(with_entry(v)).outcomes["MAVR"].predicted == 2 for v in (0, value))
    assert np.count_nonzero(before != after) >= 20


def test_neither_a_label_nor_p_rebuilds_the_graph(monkeypatch):
    built = []
    monkeypatch.setattr(
        workspace, "knn_graph", lambda *a: built.append(a) or affinity.knn_graph(*a)
    )
    first = solve(first_scene())
    second = solve(with_entry(0.3), workspace=first.workspace, previous=first)
    solve(changed(second.scene, {"op": "reveal"}), workspace=first.workspace, previous=second)
    assert len(built) == 1
    assert second.outcomes["LGC"] is first.outcomes["LGC"]
    assert second.outcomes["MAVR"] is not first.outcomes["MAVR"]


@pytest.mark.parametrize(
    ("scene", "advice"),
    [
        (blank_scene(), "Draw some points"),
        (changed(blank_scene(), {"op": "draw", "points": [[0, 0], [1, 1]]}), "Keep drawing"),
        (changed(first_scene(), {"op": "clear_labels"}), "click a point"),
        (
            changed(
                first_scene(), *({"op": "set_class", "class_id": i, "known": False} for i in (0, 1))
            ),
            "Mark one as known",
        ),
    ],
)
def test_a_scene_that_cannot_be_solved_says_what_to_do(scene, advice):
    assert advice in solve(scene).blocked


def test_shared_seeds_let_every_method_find_the_unknown_class():
    scene = generated_scene("blobs", unknown=1)
    assert solve(scene).outcomes["LGC"].error > 0.15
    shared = changed(scene, {"op": "settings", "values": {"share_seeds": True}})
    assert all(outcome.error < 0.05 for outcome in solve(shared).outcomes.values())


def test_a_class_without_a_label_has_no_column_and_p_keeps_its_meaning():
    scene = with_entry(0.5)
    wider = solve(changed(scene, {"op": "add_class"})).outcomes["MAVR"]
    assert wider.class_ids.tolist() == [0, 1, 2]
    assert np.array_equal(wider.predicted, solve(scene).outcomes["MAVR"].predicted)


def test_tau_is_a_multiple_of_the_default():
    scaled = changed(first_scene(), {"op": "settings", "values": {"tau_factor": 3}})
    norms = [
        np.linalg.norm(solve(s).outcomes["MAVR"].model.response_) for s in (first_scene(), scaled)
    ]
    assert norms[1] == pytest.approx(3 * norms[0])


def test_one_method_failing_leaves_the_others():
    results = solve(generated_scene("moons", size=10_001, mode="published"))
    assert "knn" in results.failures["MAVR"]
    assert "PVM" in results.outcomes


def test_a_fault_of_ours_is_logged_and_not_blamed_on_the_data(monkeypatch, caplog):
    monkeypatch.setattr(MAVR, "fit", lambda *_: np.ones(2) + np.ones(3))
    results = solve(first_scene())
    assert "fault in Volume Lab" in results.failures["MAVR"] and "LGC" in results.outcomes
    assert "broadcast" in caplog.text and "broadcast" not in results.failures["MAVR"]


@pytest.mark.parametrize("sharing", [False, True])
def test_one_fit_at_a_time_ends_as_all_at_once(sharing):
    scene = changed(first_scene(), {"op": "settings", "values": {"share_seeds": sharing}})
    results = solve(scene, most_fits=1)
    assert (list(results.outcomes), results.waiting) == (["MAVR"], ["BAVR", "LGC", "PVM"])
    for _ in range(3):
        results = solve(scene, None, results.workspace, results, most_fits=1)
    for name, outcome in solve(scene).outcomes.items():
        assert np.array_equal(results.outcomes[name].predicted, outcome.predicted)


def test_outcomes_that_were_not_asked_for_are_kept_for_later():
    first = solve(first_scene())
    alone = solve(with_entry(0.3), ["MAVR"], first.workspace, first)
    again = solve(alone.scene, None, first.workspace, alone, most_fits=0)
    assert list(alone.outcomes) == ["MAVR"] and not again.waiting
    assert again.outcomes["LGC"] is first.outcomes["LGC"]

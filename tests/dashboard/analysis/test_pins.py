"""A pinned panel keeps its settings and P, and says how they differ."""

import numpy as np
import pytest

from volumelab.dashboard.analysis.differences import title_of
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.live.picture import Painter
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.look import Look
from volumelab.dashboard.scene.model import SceneError
from volumelab.dashboard.scene.pins import panel_keys
from volumelab.solver import LGC, MAVR, EachLabel, Workspace, make_estimator

SCENE = generated_scene("corners", 80, unknown=1)
COMPARE = {"op": "compare"}


def edited(scene, *edits):
    for edit in edits:
        scene = apply_edit(scene, edit)
    return scene


def setting(**values):
    return {"op": "settings", "values": values}


def preset(name):
    return {"op": "preset", "name": name}


def titles(*edits):
    scene = edited(SCENE, *edits)
    return [title_of(scene, key) for key in panel_keys(scene)]


def test_a_pinned_panel_equals_the_library_after_any_edit():
    published = {"op": "mode", "mode": "published"}
    scene = edited(SCENE, published, setting(gamma=30), preset("P3"), COMPARE)
    kept, point = scene.P, SCENE.points[~SCENE.labelled][0].tolist()
    ids, results = [0, 1, 2, 3], solve(scene)
    for edit in (
        {"op": "mode", "mode": "robust"},
        preset("I"),
        setting(gamma=5, graph="gaussian", sigma=0.3, constrained=False),
        {"op": "play", "target": [0, 3], "share": 0.9},
        {"op": "label", "at": point, "class_id": 1},
        {"op": "draw", "points": [[0, 0], [0.1, 0.2]]},
        {"op": "move", "at": point, "to": [2, 2]},
        {"op": "generate", "name": "corners", "size": 60, "seed": 3},
        {"op": "set_class", "class_id": 0, "known": False},
        {"op": "remove_class", "class_id": 2},
    ):
        before, scene = scene, apply_edit(scene, edit)
        workspace = results.workspace if scene.points is before.points else Workspace(scene.points)
        results = solve(scene, workspace=workspace, previous=results)
        ids, known = [item.id for item in scene.classes], [item.id for item in scene.known]
        y = [known.index(label) if label in known else -1 for label in scene.labels]
        expected = make_estimator(
            "MAVR", "published", gamma=30, P=kept[np.ix_(ids, ids)], n_unknown=len(scene.unknown)
        ).fit(scene.points, y)
        found = results.outcomes["MAVR (panel 2)"]
        np.testing.assert_allclose(found.model.response_, expected.response_, atol=1e-9)
        np.testing.assert_array_equal(found.predicted, np.array(ids)[expected.transduction_])


def test_a_pinned_panel_is_not_solved_again_when_the_controls_move():
    first = solve(edited(SCENE, COMPARE))
    second = solve(edited(first.scene, setting(gamma=7)), None, first.workspace, first)
    assert second.outcomes["MAVR (panel 2)"] is first.outcomes["MAVR (panel 2)"]
    assert second.outcomes["MAVR"].model.gamma == 7


def test_a_pinned_panel_gets_the_seeds_of_its_own_settings():
    pin = {"op": "pin", "panel": 2}
    scene = edited(SCENE, setting(share_seeds=True), pin, setting(share_seeds=False, seeding=False))
    y = np.where(scene.labelled, scene.labels, -1)
    y[MAVR(n_unknown=1).fit(scene.points, y).seeds_] = 3
    found = solve(scene).outcomes["LGC (panel 3)"].predicted
    np.testing.assert_array_equal(found, LGC().fit(scene.points, y).transduction_)


def test_a_pinned_panel_shows_the_edges_of_its_own_graph():
    def picture(*edits):
        return Painter().paint(solve(edited(SCENE, *edits)), Look(overlays={"edges"}), 0)

    compared = picture(setting(n_neighbors=2), COMPARE, setting(n_neighbors=12))
    alone = picture(setting(n_neighbors=2))["edges"]
    np.testing.assert_array_equal(compared["panels"][1]["edges"], alone)
    assert len(compared["edges"]) > 2 * len(alone) and "edges" not in compared["panels"][0]


def test_compare_fills_the_free_panels_and_leaves_one_to_follow():
    edits = [edit for name in ("P1", "P2", "P3") for edit in (preset(name), COMPARE)]
    assert titles(*edits, preset("P4")) == ["MAVR · P₄", "MAVR · P₁", "MAVR · P₂", "MAVR · P₃"]
    with pytest.raises(SceneError, match="Unpin one"):
        edited(SCENE, *edits, COMPARE)
    assert titles(COMPARE | {"panel": 2}, setting(gamma=9))[1] == "LGC · γ 10,000"
    assert titles(COMPARE, preset("P3"), {"op": "pin", "panel": 1, "on": False})[1] == "MAVR"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (setting(loss="hinge"), ["MAVR", "MAVR", "LGC", "PVM · hinge loss"]),
        (setting(gamma=99), ["MAVR · γ 99", "MAVR · γ 10,000", "LGC · γ 99", "PVM"]),
        (preset("P3"), ["MAVR · P₃", "MAVR · P = I", "LGC", "PVM"]),
        (
            {"op": "entries", "entries": [[1, 0, -0.5]]},
            ["MAVR · P[A, B] −0.5", "MAVR · P = I", "LGC", "PVM"],
        ),
        (
            {"op": "mode", "mode": "published"},
            ["MAVR · As published", "MAVR · Robust", "LGC · As published", "PVM · As published"],
        ),
    ],
)
def test_a_head_names_only_what_differs_and_counts_for_its_method(edit, expected):
    assert titles(COMPARE, edit) == expected


def test_new_points_keep_a_pins_settings_but_not_its_width_or_p():
    scene = edited(SCENE, setting(gamma=7, sigma=0.1), preset("P3"), COMPARE)
    pin = edited(scene, {"op": "generate", "name": "moons"}).pins[1]
    assert (pin.settings.gamma, pin.settings.sigma, pin.P.tolist()) == (7, None, [[1, 0], [0, 1]])


def test_every_panel_works_in_a_multi_label_scene():
    scene = edited(generated_scene("blobs", 60), {"op": "multilabel", "on": True})
    results = solve(scene)
    assert list(results.outcomes) == ["MAVR", "BAVR", "LGC", "PVM"]
    expected = EachLabel(LGC()).fit(scene.points, scene.marks).transduction_
    np.testing.assert_array_equal(results.outcomes["LGC"].predicted, expected)
    np.testing.assert_array_equal(expected, np.eye(3)[scene.truth])


@pytest.mark.parametrize(("source", "copy"), [(0, 1), (1, 2), (2, 1), (3, 2)])
def test_a_copy_goes_beside_its_panel_and_spares_mavr(source, copy):
    before = SCENE.settings.panels
    scene = apply_edit(SCENE, {"op": "compare", "panel": source})
    assert [panel for panel, pin in enumerate(scene.pins) if pin] == [copy]
    assert (scene.settings.panels[0], scene.settings.panels[copy]) == ("MAVR", before[source])

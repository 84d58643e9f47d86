from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

from volumelab.dashboard.analysis.advice import advise
from volumelab.dashboard.analysis.regions import extent
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene
from volumelab.dashboard.scene.importing import table_scene
from volumelab.dashboard.scene.model import Pin
from volumelab.dashboard.scene.pins import with_pin
from volumelab.datasets.columns import guess_columns
from volumelab.datasets.reading import read_table


def edited(scene, *edits):
    return reduce(apply_edit, edits, scene)


def settings(**values):
    return {"op": "settings", "values": values}


def entry(value):
    return {"op": "entries", "entries": [[2, 0, value]]}


def about(words, results):
    return [advice for advice in advise(results) if words in advice.text]


def remedied(words, scene):
    """Check that the advice appears and that its remedy ends it, and return the new results."""
    advice, *_ = about(words, solve(scene))
    assert advice.remedy_label
    after = solve(edited(scene, *advice.edits))
    named = [key for key in after.outcomes if key in advice.text]
    assert not [each for each in advise(after, named) if words in each.text]
    return after


@pytest.mark.parametrize(
    "scene",
    [
        blank_scene(),
        generated_scene("moons"),
        generated_scene("touching", per_class=3),
        edited(generated_scene("blobs"), {"op": "multilabel", "on": True}),
    ],
)
def test_a_scene_with_nothing_to_explain_gets_no_advice(scene):
    assert advise(solve(scene)) == []


def test_an_empty_unknown_class():
    scene = edited(generated_scene("touching", unknown=1), settings(seeding=False))
    assert remedied("No point goes to “unknown 1”", scene).outcomes["MAVR"].error < 0.1


def test_an_unknown_class_with_no_point_left():
    points = [[0, 0], [1, 0], [0, 1]]
    labels = [{"op": "label", "at": at, "class_id": row % 2} for row, at in enumerate(points)]
    scene = edited(blank_scene(), {"op": "draw", "points": points}, *labels)
    after = remedied("is left for", edited(scene, {"op": "add_class", "known": False}))
    assert not after.scene.unknown


def test_an_unknown_class_that_is_crowded_out():
    scene = generated_scene("bar", unknown=1, per_class=8)
    after = remedied("almost no points", edited(scene, settings(label_weighting="none")))
    assert np.count_nonzero(after.outcomes["MAVR"].predicted == 2) > 30


def test_tied_classes():
    scene = generated_scene("corners", unknown=2, mode="published")
    assert "tied" in advise(solve(scene))[0].text
    assert remedied("“unknown 1” and “unknown 2” are tied", scene).outcomes["MAVR"].error < 0.05


def test_one_class_that_takes_everything():
    scene = edited(generated_scene("bar"), settings(label_weighting="none"))
    assert np.bincount(remedied("has taken", scene).outcomes["MAVR"].predicted).max() < 200


def test_a_part_of_the_graph_with_no_label():
    scene = edited(generated_scene("blobs", noise=0.3), {"op": "remove_class", "class_id": 2})
    assert remedied("No label reaches 100 grey points", scene).outcomes["MAVR"].error == 0


def test_strays_that_a_narrow_graph_leaves_out():
    strays = {"op": "draw", "points": [[90, 90], [90, 90.1]]}
    scene = edited(generated_scene("touching"), strays, settings(graph="gaussian"))
    assert remedied("No label reaches", scene).outcomes["MAVR"].error < 0.1


def test_methods_that_cannot_represent_an_unknown_class():
    after = remedied("BAVR, LGC and PVM cannot", first_scene())
    assert all(2 in outcome.predicted for outcome in after.outcomes.values())


def test_a_known_class_with_no_label():
    scene = generated_scene("touching")
    scene = replace(scene, labels=np.where(scene.labels == 1, np.int16(-1), scene.labels))
    assert remedied("“B” has no label yet", scene).outcomes["MAVR"].error < 0.1


def test_one_point_with_two_labels():
    scene = generated_scene("blobs")
    row = np.flatnonzero(scene.labels == 0)[0]
    scene = edited(scene, {"op": "draw", "points": [scene.points[row].tolist()]})
    scene = replace(scene, labels=np.append(scene.labels[:-1], np.int16(1)))
    after = remedied("The same point is labelled “A” and “B”", scene)
    assert after.scene.labels[[row, -1]].tolist() == [-1, 1]


def test_p_without_touching_classes():
    scene = edited(generated_scene("blobs", noise=0.4, unknown=1), entry(0.6))
    touching = remedied("P moves no point", scene).scene
    assert not about("P moves no point", solve(edited(touching, entry(0.6))))
    (advice,) = about("P moves no point", solve(replace(scene, recipe=None)))
    assert not advice.edits


def test_p_moves_twenty_points_on_the_first_screen():
    low, high = (solve(edited(first_scene(), entry(value)), ["MAVR"]) for value in (-0.6, 0.6))
    low, high = (results.outcomes["MAVR"].predicted == 2 for results in (low, high))
    assert np.count_nonzero(low != high) >= 20


def test_a_feature_in_other_units_is_pointed_out_and_standardised():
    random = np.random.default_rng(0)
    rows = [
        f"{random.normal(0, 1000):.3f},{random.normal(row % 2 * 8):.3f},{'ab'[row : row + 1]}"
        for row in range(120)
    ]
    table = read_table("\n".join(["income,height,label", *rows]).encode(), "people.csv")
    results = remedied(
        "decides the result", table_scene(table, guess_columns(table), standardise=False)[0]
    )
    assert np.mean(results.outcomes["MAVR"].predicted == np.arange(120) % 2) > 0.95


def test_a_note_is_about_the_panels_on_show_and_names_them():
    results = solve(generated_scene("moons", mode="published"))
    shares = {
        key: np.bincount(outcome.predicted[~results.scene.labelled]).max() / 298
        for key, outcome in results.outcomes.items()
    }
    assert max(shares.values()) > 0.97 > min(shares.values())
    for key, share in shares.items():
        notes = [advice.text for advice in advise(results, [key]) if "has taken" in advice.text]
        assert [text.split(":")[0] for text in notes] == ([key] if share > 0.97 else [])


@pytest.mark.parametrize("unknown", [0, 1])
def test_clutter_under_a_narrow_gaussian_is_reached_in_one_click(unknown):
    scene = generated_scene("clutter", unknown=unknown)
    scene = edited(scene, settings(graph="gaussian", sigma=extent(scene.points) / 500))
    [advice] = [each for each in about("grey point", solve(scene)) if "MAVR" in each.text]
    assert (solve(edited(scene, *advice.edits), ["MAVR"]).outcomes["MAVR"].predicted >= 0).all()


def test_a_pinned_panel_gets_a_note_but_no_remedy():
    scene = edited(generated_scene("bar"), settings(graph="gaussian", sigma=0.01))
    scene = with_pin(scene, 1, Pin(scene.settings, scene.P))
    notes = advise(solve(scene), ["BAVR (panel 2)"])
    assert notes and not any(advice.edits for advice in notes)

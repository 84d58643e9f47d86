"""The error depends on the predictions, the labels and the truth, and never on a class's id."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.importing import example_scene
from volumelab.dashboard.scene.invariants import check_scene
from volumelab.dashboard.scene.model import NONE, SceneError
from volumelab.dashboard.scene.truth import scored


def edit(scene, op, **fields):
    return apply_edit(scene, {"op": op, **fields})


def outcome(scene):
    return solve(scene, ["MAVR"]).outcomes["MAVR"]


def middle_of(scene, group):
    points = scene.shown[scene.truth == group]
    return points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()].tolist()


@pytest.mark.parametrize("which", [0, 1])
def test_naming_a_digit_in_its_chip_keeps_the_error(which):
    scene = example_scene("digits")
    before, found = outcome(scene), scene.unknown[which].id
    star = scene.shown[before.model.seeds_[which]].tolist()
    scene = edit(scene, "set_class", class_id=found, name="found", known=True)
    scene = edit(scene, "label", at=star, class_id=found)
    assert scored(scene, before.predicted)[1] == pytest.approx(before.error, abs=1e-3)


@pytest.mark.parametrize("groups", [(1, 2), (2, 1)])
def test_new_classes_are_scored_on_the_clouds_that_they_label(groups):
    scene = edit(generated_scene("blobs"), "remove_class", class_id=1)
    scene = edit(edit(edit(scene, "remove_class", class_id=2), "add_class"), "add_class")
    for item, group in zip(scene.known[1:], groups, strict=True):
        scene = edit(scene, "label", at=middle_of(scene, group), class_id=item.id)
    assert outcome(scene).error < 0.02
    more = edit(scene, "reveal", per_class=3)
    assert [set(more.truth[more.labels == item.id]) for item in more.known[1:]] == [
        {group} for group in groups
    ]


def test_an_empty_class_does_not_change_the_error():
    scene = edit(first_scene(), "remove_class", class_id=1)
    assert outcome(edit(scene, "add_class")).error == outcome(scene).error


@pytest.mark.parametrize("group", [2, 3])
def test_a_new_draw_leaves_a_discovery_on_its_cloud(group):
    scene = generated_scene("corners", unknown=2)
    scene = edit(scene, "discover", at=middle_of(scene, group), class_id=2, name="found")
    again = edit(scene, "generate", name="corners", seed=5)
    assert set(again.truth[again.labels == 2]) == {group}


def test_labels_on_each_others_clouds_are_mistakes():
    scene = generated_scene("blobs")
    crossed = replace(scene, labels=np.int16([1, 0, 2, NONE])[scene.labels])
    assert outcome(crossed).error == pytest.approx(2 / 3, abs=0.02)


def test_points_drawn_for_a_new_class_are_a_new_group():
    scene = edit(edit(generated_scene("blobs"), "remove_class", class_id=1), "add_class")
    scene = edit(scene, "draw", points=[[9, 9]], truth=1)
    scene = edit(scene, "draw", points=[[9, 8]], truth=1)
    assert scene.truth[-1] == scene.truth[-2] not in [NONE, *scene.truth[:-2]]


@pytest.mark.parametrize("seed", range(4))
def test_class_edits_change_the_error_only_with_the_predictions_labels_or_truth(seed):
    random, compared = np.random.default_rng(seed), 0
    scene, before = generated_scene("corners", size=60, unknown=seed % 3), None
    for step in range(120):
        some = int(random.choice([item.id for item in scene.classes]))
        at = random.choice(scene.shown).tolist()
        edits = [
            {"op": "add_class", "known": bool(random.integers(4))},
            {"op": "remove_class", "class_id": some},
            {"op": "set_class", "class_id": some, "known": bool(random.integers(3))},
            {"op": "set_class", "class_id": some, "name": f"name {step}"},
            {"op": "label", "class_id": some, "at": at},
            {"op": "discover", "class_id": some, "at": at, "name": f"find {step}"},
        ]
        earlier = scene
        with suppress(SceneError):
            scene = apply_edit(scene, edits[random.integers(len(edits))])
        check_scene(scene)
        assert scene.truth is earlier.truth
        now = solve(scene, ["MAVR"]).outcomes.get("MAVR")
        given = [np.where(item.labelled, item.labels, NONE) for item in (earlier, scene)]
        if before and now and np.array_equal(*given):
            assert scored(scene, before.predicted)[1] == before.error
            if np.array_equal(now.predicted, before.predicted):
                assert now.error == before.error
                compared += 1
        before = now
    assert compared > 10

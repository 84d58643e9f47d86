import numpy as np
import pytest

from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.edits.rows import fingerprint
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.invariants import check_scene
from volumelab.dashboard.scene.link import from_link, to_link
from volumelab.dashboard.scene.model import SceneError


@pytest.fixture
def scene():
    return generated_scene("blobs", 60, unknown=1, per_class=0)


def edited(scene, op, rows, **fields):
    after = apply_edit(scene, {"op": op, "rows": rows, "among": fingerprint(scene), **fields})
    check_scene(after)
    return after


def test_rows_are_labelled_and_cleared_together(scene):
    labelled = edited(scene, "label_rows", [3, 9, 4], class_id=1)
    assert np.flatnonzero(labelled.labels == 1).tolist() == [3, 4, 9]
    assert edited(labelled, "label_rows", [3, 4], class_id=1) is labelled
    assert np.flatnonzero(edited(labelled, "label_rows", [3, 4]).labelled).tolist() == [9]


def test_in_a_multi_label_scene_the_label_is_added_to_the_others(scene):
    scene = apply_edit(scene, {"op": "multilabel", "on": True})
    scene = edited(edited(scene, "label_rows", [0, 1], class_id=0), "label_rows", [1], class_id=1)
    assert scene.marks[:3].tolist() == [[1, 0, 0], [1, 1, 0], [0, 0, 0]]
    assert not edited(scene, "label_rows", [0, 1]).marks.any()


@pytest.mark.parametrize(
    ("fields", "known", "unknown"),
    [
        ({"name": "B"}, ["A", "B"], 1),
        ({"name": "B", "class_id": 2}, ["A", "B"], 1),
        ({"name": "new"}, ["A", "B", "new"], 1),
        ({"name": " new ", "class_id": 2}, ["A", "B", "new"], 0),
    ],
)
def test_a_name_means_a_known_class_then_the_unknown_one_then_a_new_one(
    scene, fields, known, unknown
):
    named = edited(scene, "name_rows", [50, 51], **fields)
    assert ([item.name for item in named.known], len(named.unknown)) == (known, unknown)
    assert np.flatnonzero(named.labels == named.known[-1].id).tolist() == [50, 51]


def test_skipped_rows_follow_their_points_through_edits_and_links(scene):
    skipped = edited(edited(scene, "skip_rows", [5, 6]), "skip_rows", [20])
    skipped = apply_edit(edited(skipped, "erase_rows", [0, 6]), {"op": "draw", "points": [[0, 0]]})
    reopened = from_link(to_link(skipped))
    assert np.array_equal(reopened.points[reopened.skipped], scene.points[[5, 20]])
    assert apply_edit(reopened, {"op": "unskip"}).skipped is None


@pytest.mark.parametrize("op", ["label_rows", "erase_rows", "skip_rows"])
def test_rows_chosen_before_the_points_changed_are_refused(scene, op):
    stale = {"op": op, "rows": [7], "among": fingerprint(scene)}
    changed = apply_edit(edited(scene, "erase_rows", [0]), {"op": "draw", "points": [[0, 0]]})
    with pytest.raises(SceneError, match="Select them again"):
        apply_edit(changed, stale)
    with pytest.raises(SceneError, match="Select them again"):
        edited(scene, op, [60])


def test_a_name_in_other_letter_case_is_the_same_class_as_it_is_in_a_table(scene):
    first = edited(scene, "name_rows", [50], name="Adelie")
    second = edited(first, "name_rows", [51], name="adelie")
    assert second.classes == first.classes and second.labels[50] == second.labels[51]

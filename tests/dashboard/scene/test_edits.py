import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.edits.parameters import InvalidMatrix
from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene, in_mode
from volumelab.dashboard.scene.importing import example_scene
from volumelab.dashboard.scene.model import MAX_CLASSES, NONE, SceneError
from volumelab.dashboard.scene.settings import Settings


def edit(scene, op, **fields):
    return apply_edit(scene, {"op": op, **fields})


def at(scene, row):
    return scene.shown[row].tolist()


@pytest.fixture
def line():
    return edit(blank_scene(), "draw", points=[[x, 0] for x in range(10)], truth=1)


def test_drawing_records_the_truth_only_when_asked(line):
    scene = edit(line, "draw", points=[[0, 5]])
    assert scene.truth.tolist() == [1] * 10 + [NONE]
    assert not scene.labelled.any()


def test_a_click_labels_relabels_and_clears(line):
    seen = []
    for class_id in (0, 1, 1):
        line = edit(line, "label", at=[3.2, 0.1], reach=0.5, class_id=class_id)
        seen.append(line.labels[3])
    assert seen == [0, 1, NONE]


def test_the_eraser_takes_what_its_path_passes_between_samples(line):
    line = edit(line, "label", at=[9, 0], class_id=0)
    scene = edit(line, "erase", path=[[2, 0.3], [6, 0.3]], radius=0.4)
    assert scene.points[:, 0].tolist() == [0, 1, 7, 8, 9]
    assert scene.labels.tolist() == [NONE] * 4 + [0]


def test_a_moved_point_keeps_its_label(line):
    scene = edit(edit(line, "label", at=[4, 0], class_id=0), "move", at=[4, 0], to=[4, 9])
    assert scene.points[scene.labelled].tolist() == [[4, 9]]
    assert line.points[4].tolist() == [4, 0]


def test_an_unknown_class_withholds_its_labels_and_gives_them_back():
    scene = generated_scene("blobs", per_class=2)
    hidden = edit(scene, "set_class", class_id=0, known=False)
    assert hidden.classes[-1].id == 0
    assert hidden.labelled.sum() == scene.labelled.sum() - 2
    assert np.array_equal(
        edit(hidden, "set_class", class_id=0, known=True).labelled, scene.labelled
    )


def test_p_follows_classes_as_they_come_go_and_change_places():
    scene = edit(first_scene(), "entries", entries=[[2, 0, -0.4], [1, 1, 2]])
    scene = edit(scene, "add_class")
    assert [item.id for item in scene.classes] == [0, 1, 3, 2]
    assert scene.P.tolist() == [[1, 0, 0, -0.4], [0, 2, 0, 0], [0, 0, 1, 0], [-0.4, 0, 0, 1]]
    scene = edit(scene, "remove_class", class_id=1)
    assert scene.P.tolist() == [[1, 0, -0.4], [0, 1, 0], [-0.4, 0, 1]]
    assert 1 not in scene.labels


def test_an_indefinite_p_is_refused_with_a_nearest_one_that_is_accepted():
    with pytest.raises(InvalidMatrix, match="not positive definite") as refusal:
        edit(first_scene(), "entries", entries=[[0, 1, 1.5]])
    repaired = edit(first_scene(), "matrix", P=refusal.value.nearest.tolist())
    assert repaired.P[0, 1] > 1


def test_intents_add_up_and_stay_definite():
    scene = edit(first_scene(), "relate", first=2, second=0, relation="resembles")
    scene = edit(scene, "relate", first=2, second=1, relation="differs")
    assert np.sign(scene.P[2]).tolist() == [-1, 1, 1]
    # With −0.6 in place, P is singular at √(1 − 0.6²) = 0.8.
    assert scene.P[2].tolist() == [-0.6, 0.48, 1]


@pytest.mark.parametrize(
    ("relation", "sign"), [("resembles", -1), ("differs", 1), ("unrelated", 0)]
)
def test_a_statement_in_words_leaves_the_typed_entries(relation, sign):
    typed = edit(first_scene(), "entries", entries=[[0, 1, 0.25], [1, 1, 3], [2, 0, 0.1]])
    scene = edit(typed, "relate", first=2, second=0, relation=relation)
    assert np.sign(scene.P[2, 0]) == sign
    assert np.argwhere(scene.P != typed.P).tolist() == [[0, 2], [2, 0]]


def test_a_statement_that_the_other_entries_rule_out_is_refused():
    scene = edit(first_scene(), "entries", entries=[[0, 1, 0.9], [1, 2, 0.9], [0, 2, 0.9]])
    with pytest.raises(SceneError, match="not positive definite"):
        edit(scene, "relate", first=2, second=0, relation="resembles")


def test_a_point_that_is_moved_across_another_leaves_it_there():
    points = first_scene().points
    start, other = points[9].tolist(), points[2].tolist()
    scene = edit(first_scene(), "move", at=start, to=other, prefer=9)
    scene = edit(scene, "move", at=other, to=[7, 7], prefer=9)
    assert np.flatnonzero((scene.points != points).any(axis=1)).tolist() == [9]


def test_revealed_labels_are_true_and_of_known_classes_only():
    scene = edit(first_scene(), "reveal", per_class=4, seed=1)
    rows = scene.labels != NONE
    assert np.bincount(scene.labels[rows], minlength=3).tolist() == [5, 5, 0]
    assert np.array_equal(scene.labels[rows], scene.truth[rows])


@pytest.mark.parametrize("group", [2, 3])
def test_naming_an_unknown_class_carries_p_and_scores_it_against_its_own_group(group):
    scene = generated_scene("corners", unknown=2)
    scene = edit(scene, "entries", entries=[[2, 0, 0.3]])
    row = np.flatnonzero(scene.truth == group)[0]
    named = edit(scene, "discover", at=at(scene, row), class_id=2, name="found")
    assert [item.name for item in named.known] == ["A", "B", "found"]
    assert named.P[named.position(2), 0] == 0.3
    assert solve(named).outcomes["MAVR"].error < 0.02


def test_another_draw_keeps_classes_p_and_settings():
    scene = edit(edit(first_scene(), "preset", name="P5"), "mode", mode="published")
    fresh = edit(scene, "generate", name="bar", size=500, seed=4)
    assert (len(fresh.points), fresh.labelled.sum()) == (500, 2)
    assert (fresh.classes, fresh.settings) == (scene.classes, scene.settings)
    assert fresh.P is scene.P


def test_marks_cycle_and_are_never_dropped_by_leaving_multilabel():
    scene = edit(first_scene(), "multilabel", on=True)
    assert np.array_equal(edit(scene, "multilabel", on=False).labels, first_scene().labels)
    seen = []
    for _ in range(2):
        scene = edit(scene, "label", at=at(scene, 0), class_id=1)
        seen.append(scene.marks[0, 1])
    assert seen == [1, -1]
    with pytest.raises(SceneError, match="would be lost"):
        edit(scene, "multilabel", on=False)


def test_the_default_settings_are_the_robust_mode():
    assert in_mode(in_mode(Settings(), "published"), "robust") == Settings()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"op": "label", "at": [99, 99], "class_id": 0}, "no point there"),
        ({"op": "label", "at": [0, 0], "reach": 9, "class_id": 7}, "no longer exists"),
        ({"op": "set_class", "class_id": 0, "name": "B"}, "Another class"),
        ({"op": "set_class", "class_id": 0, "name": "  "}, "name"),
        ({"op": "preset", "name": "P1"}, "does not fit"),
        ({"op": "matrix", "P": [[1]]}, "each of the 3"),
        ({"op": "matrix", "P": [[1, 0, 0], [0.1, 1, 0], [0, 0, 1]]}, "symmetric"),
        ({"op": "settings", "values": {"gamma": -1}}, "γ smoothness"),
        ({"op": "settings", "values": {"panels": ["SVM"] * 4}}, "no method"),
        ({"op": "draw", "points": [[float("nan"), 0]]}, "point's place"),
        ({"op": "generate", "name": "teapot"}, "no data set"),
        ({"op": "dance"}, "cannot be used"),
    ],
)
def test_a_bad_edit_names_its_cause(change, cause):
    with pytest.raises(SceneError, match=cause):
        apply_edit(first_scene(), change)


def test_projected_points_can_be_erased_but_not_drawn():
    scene = example_scene("iris")
    with pytest.raises(SceneError, match="invent"):
        edit(scene, "draw", points=[[0, 0]])
    erased = edit(scene, "erase", path=[at(scene, 0)], radius=1e-9)
    assert erased.rows[0] == 1
    assert len(erased.shown) == len(erased.points) == 149


def test_classes_stop_at_the_limit():
    scene = blank_scene()
    for _ in range(MAX_CLASSES - 2):
        scene = edit(scene, "add_class")
    with pytest.raises(SceneError, match=f"at most {MAX_CLASSES}"):
        edit(scene, "add_class")


def test_clearing_no_labels_is_no_step_of_undo():
    cleared = apply_edit(first_scene(), {"op": "clear_labels"})
    assert apply_edit(cleared, {"op": "clear_labels"}) is cleared

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.importing import EXAMPLES, PAGE_LIMITS, example_scene, table_scene
from volumelab.dashboard.scene.invariants import check_scene
from volumelab.dashboard.scene.model import NONE
from volumelab.dashboard.scene.projecting import projected
from volumelab.datasets.columns import guess_columns
from volumelab.datasets.reading import read_table
from volumelab.datasets.table import TableError

from ...datasets.tables import as_npz, read


def imported(header, *cells, unknown=0):
    rows = "".join(f"{row}.5,{row % 3}.25,{text}\n" for row, text in enumerate(cells))
    table = read(f"a,b,{header}\n{rows}")
    scene, _ = table_scene(table, guess_columns(table), unknown)
    check_scene(scene)
    return scene


def names(classes):
    return [item.name for item in classes]


def test_unknown_classes_follow_the_named_ones_and_take_a_free_name():
    scene = imported("label", "dog", "", "unknown 1", "cat", unknown=2)
    assert names(scene.known) == ["cat", "dog", "unknown 1"]
    assert names(scene.unknown) == ["unknown 2", "unknown 3"]
    assert scene.labels.tolist() == [1, NONE, 2, 0]


def test_the_truth_is_matched_to_the_labels_by_name_and_hidden_classes_stay_hidden():
    scene = imported("label,truth", "2.0,2", ",1", ",3", ",", "3.0,3", unknown=1)
    assert names(scene.classes) == ["2.0", "3.0", "unknown 1"]
    assert scene.truth[[0, 2, 3, 4]].tolist() == [0, 1, NONE, 1]
    assert scene.truth[1] not in [NONE, *(item.group for item in scene.classes)]


def test_without_labels_the_classes_come_from_the_truth():
    scene = imported("truth", "u", "v", "w", "u", unknown=1)
    assert names(scene.classes) == ["u", "v", "unknown 1"]
    assert scene.truth.tolist() == [0, 1, 2, 0]
    assert not scene.labelled.any()


def test_without_labels_or_truth_there_are_classes_to_click_with():
    assert names(imported("label", "", "", "").known) == ["A", "B"]


def test_multi_label_data_becomes_marks():
    scene = imported("label", "u|v", "u", "", "v")
    assert scene.marks.tolist() == [[1, 1], [1, -1], [0, 0], [-1, 1]]
    with pytest.raises(TableError, match="multi-label"):
        imported("label", "u|v", "u", "", unknown=1)


def test_class_limits():
    assert len(imported("label", *(f"c{index}" for index in range(96)), unknown=4).classes) == 100
    with pytest.raises(TableError, match="limit of 100"):
        imported("label", *(f"c{index}" for index in range(96)), unknown=5)
    with pytest.raises(TableError, match="200 characters"):
        imported("label", "c" * 201, "", "")


def test_the_page_takes_what_it_promises_and_names_the_command_beyond():
    for rows, features in [(200_000, 100), (20_000, 1000)]:
        PAGE_LIMITS.check(rows, features + 3, size=25 * rows * features)
    with pytest.raises(TableError, match=r"250,000 rows.*volumelab fit"):
        read_table(as_npz(X=np.zeros((250_001, 2))), "a.npz", limits=PAGE_LIMITS)


@pytest.mark.parametrize(
    ("name", "load"), [("digits", load_digits), ("iris", load_iris), ("wine", load_wine)]
)
def test_the_examples_are_scikit_learns_and_are_solved_in_all_their_dimensions(name, load):
    scene, data = example_scene(name), load()
    check_scene(scene)
    assert name in EXAMPLES
    np.testing.assert_array_equal(scene.points, data.data)
    np.testing.assert_array_equal(scene.truth, data.target)
    assert scene.source.image_shape == ((8, 8) if name == "digits" else None)
    outcome = solve(scene, ["MAVR"]).outcomes["MAVR"]
    assert outcome.error < 0.25
    other_view = replace(projected(scene, scene.source.features[:2]), source=None, rows=None)
    np.testing.assert_array_equal(
        solve(other_view, ["MAVR"]).outcomes["MAVR"].predicted, outcome.predicted
    )

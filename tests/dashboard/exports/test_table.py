import codecs
import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.exports.table import results_csv
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.importing import table_scene
from volumelab.dashboard.scene.model import NONE, SceneError
from volumelab.datasets import generate
from volumelab.datasets.columns import guess_columns

from ...datasets.tables import read

POINTS, GROUPS = generate("blobs", 90)
NASTY = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =1", "\t=1", "=\n1"]


def rows_for(names=("cat", "dog"), extra="note", notes=("",)):
    labels = {0: names[0], 30: names[1]}
    return [["id", "x", "y", "label", extra]] + [
        [f"{row:03d}", f"{x:.3f}", f"{y:.3f}", labels.get(row, ""), notes[row % len(notes)]]
        for row, (x, y) in enumerate(POINTS)
    ]


def scene_of(rows, unknown=0):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    table = read(file.getvalue())
    return table_scene(table, guess_columns(table, features=["x", "y"]), unknown)[0]


def exported(scene, method="MAVR"):
    text = results_csv(solve(scene, [method]), method).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def by_name(rows):
    return {name: cells for name, *cells in zip(*rows, strict=True)}


def test_the_input_comes_back_unchanged_with_the_results_beside_it():
    rows = rows_for(notes=("1.50", 'a "b", c;\nd', "-1,5", " e ", "-", "NA"))
    output = exported(scene_of(rows, unknown=1))
    assert [row[:5] for row in output] == rows
    assert output[0][5:8] == ["predicted", "confidence", "novelty"]
    columns, classes = by_name(output), np.array(["cat", "dog", "unknown 1"])
    assert columns["predicted"] == classes[GROUPS].tolist()
    scores = np.array([columns[f"score_{name}"] for name in classes], dtype=float)
    np.testing.assert_allclose(scores.sum(axis=0), 1, atol=1e-5)
    np.testing.assert_array_equal(scores.argmax(axis=0), GROUPS)
    novelty = np.array(columns["novelty"], dtype=float)
    assert novelty[GROUPS == 2].min() >= novelty[GROUPS < 2].max()
    assert columns["given_label"] == columns["label"]


def test_no_cell_is_a_formula():
    output = exported(scene_of(rows_for(("=1+1", "**a**"), extra="=A1", notes=NASTY)))
    columns = by_name(output)
    assert columns["'=A1"][: len(NASTY)] == [f"'{text}" for text in NASTY]
    assert set(columns["predicted"]) - {""} == {"'=1+1", "**a**"}
    assert not any(cell.lstrip().startswith(("=", "@", "+")) for row in output for cell in row)


def test_excel_is_told_about_utf8_only_when_it_matters():
    for name, marked in [("café", True), ("cafe", False)]:
        content = results_csv(solve(scene_of(rows_for((name, "b"))), ["MAVR"]))
        assert content.startswith(codecs.BOM_UTF8) == marked


def test_an_input_column_keeps_its_name_in_a_clash():
    columns = by_name(exported(scene_of(rows_for(extra="predicted", notes=("old",)))))
    assert set(columns["predicted"]) == {"old"}
    assert columns["predicted_2"][0] == "cat"


def test_erased_points_keep_their_rows_and_drawn_ones_come_last():
    rows = rows_for()
    scene = scene_of(rows, unknown=1)
    kept = np.delete(np.arange(90), [5, 40])
    edited = replace(
        scene,
        points=np.vstack([scene.points[kept], [3.0, -1.75]]),
        labels=np.append(scene.labels[kept], np.int16(NONE)),
        truth=np.full(89, NONE, np.int16),
        rows=np.append(scene.rows[kept], np.int32(NONE)),
    )
    output = exported(edited)
    assert [row[:5] for row in output] == [*rows, ["", "3", "-1.75", "", ""]]
    expected = np.array(["cat", "dog", "unknown 1"])[GROUPS]
    expected[[5, 40]] = ""
    assert by_name(output)["predicted"] == [*expected, "dog"]


@pytest.mark.parametrize("method", ["MAVR", "PVM"])
def test_a_drawn_scene_gives_its_coordinates(method):
    scene = generated_scene("blobs", 90)
    columns = by_name(exported(scene, method))
    np.testing.assert_array_equal(np.array([columns["x"], columns["y"]], float).T, scene.points)
    assert columns["predicted"] == ["ABC"[group] for group in scene.truth]
    assert all(columns["novelty"])


def test_multi_label_rows_list_their_classes():
    rows = rows_for(("cat|dog", "dog"))
    rows[61][3] = "cat"
    predicted = by_name(exported(scene_of(rows)))["predicted"]
    assert predicted == np.array(["cat|dog", "dog", "cat"])[GROUPS].tolist()


def test_an_unsolved_scene_says_why():
    with pytest.raises(SceneError, match="Draw some points"):
        results_csv(solve(blank_scene()))

import numpy as np
import pytest

from volumelab.dashboard.analysis.discovery.columns import Columns, readable
from volumelab.dashboard.scene.edits.points import keeping
from volumelab.dashboard.scene.gallery import first_scene

from .scenes import cells, scene_of


@pytest.mark.parametrize("form", [None, {}, {"sep": ";", "decimal": ","}])
def test_columns_mean_the_same_in_a_frame_and_in_a_file(form, tmp_path):
    table = source = cells()
    table.loc[3, "CD79B"] = np.nan
    if form is not None:
        table.to_csv(source := tmp_path / "cells.csv", index=False, **form)
    columns = Columns(scene_of(source))
    assert columns.named("number") == ["CD79B", "noise"]
    assert columns.named("category") == ["year", "site"]
    assert columns.named("words") == ["note"]
    np.testing.assert_array_equal(columns.numbers("CD79B"), table["CD79B"])


def test_cells_stay_with_their_points_when_others_are_erased():
    table = cells()
    columns = Columns(keeping(scene_of(table), np.arange(180) >= 120))
    assert columns.ids(np.array([0, 59])) == ["cell-120", "cell-179"]
    np.testing.assert_array_equal(columns.numbers("noise"), table["noise"][120:])
    codes, names = columns.categories("year")
    assert (names, codes.tolist()) == (["2009"], [0] * 60)


def test_neither_the_truth_nor_the_display_columns_describe_a_row():
    table = cells().assign(kind=np.repeat(["T", "B", "plasma"], 60))
    columns = Columns(scene_of(table, truth="kind", display=["noise", "a"]))
    assert columns.named("category", "number") == ["year", "site", "CD79B"]


def test_sentences_are_read_as_text_even_when_they_are_the_id():
    columns = Columns(scene_of(cells().drop(columns="id"), id="note"))
    assert (columns.named("words"), columns.title(4)) == (["note"], "Row 5")


def test_drawn_points_have_two_columns_and_count_from_one():
    columns = Columns(first_scene())
    assert (list(columns.features), columns.ids(np.array([0, 9]))) == (["x", "y"], ["1", "10"])


def test_numbers_keep_their_whole_digits():
    values = [3733.09, 999.7, -0.012345, 0, 2e-9, np.nan]
    assert [readable(value) for value in values] == ["3,733", "1,000", "−0.0123", "0", "2e−09", ""]

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.model import Projection, SceneError, Source
from volumelab.dashboard.scene.packed_table import Column, pack_table, unpack_table
from volumelab.dashboard.scene.packing import pack_array, pack_bytes
from volumelab.dashboard.scene.schema import SceneDocument
from volumelab.dashboard.scene.settings import Settings
from volumelab.dashboard.scene.storage import from_file, to_file

from .strategies import assert_same, damaged, scenes, seeded, table_of_every_type

SMALL = {
    "format": "volumelab-scene",
    "version": 1,
    "classes": [{"id": 0, "name": "A"}, {"id": 3, "name": "B", "known": False}],
    "points": [[0, 0], [1, 0.5], [2, 1]],
}
SOURCE = {
    "name": "mine.csv",
    "features": ["x", "y"],
    "rows": [0, 1, -1],
    "table": pack_table(table_of_every_type("xy", 2)),
}
TEXT = {"name": "x", "values": pack_array(np.int32([1])).model_dump()}
FULL = SMALL | {
    "P": [[1, 0.5], [0.5, 1]],
    "settings": {"mode": "published", "panels": ["LGC", "LGC", "PVM", "MAVR"], "gamma": 9},
    "recipe": {"name": "moons", "size": 10, "noise": 0.1, "seed": 0},
    "labels": pack_array(np.int16([0, -1, 3])).model_dump(),
    "truth": [0, 0, 5],
    "marks": [[1, 0], [0, 0], [-1, 1]],
    "projection": {"description": "PCA", "coordinates": pack_array(np.eye(3, 2)).model_dump()},
    "source": SOURCE,
}


def opened(document):
    return from_file(json.dumps(document).encode())


@seeded(60)
@given(scenes())
def test_a_file_restores_every_field(scene):
    assert_same(from_file(to_file(scene)), scene)


def test_a_large_scene_is_packed_and_restored():
    points = np.random.default_rng(0).normal(size=(11_000, 5))
    table = pd.DataFrame(points, columns=list("abcde"))
    scene = replace(
        generated_scene("blobs", 11_000),
        points=points,
        projection=Projection(points[:, :2], "a and b"),
        source=Source("table", table, tuple("abcde")),
        rows=np.arange(11_000, dtype=np.int32),
    )
    content = to_file(scene)
    assert json.loads(content)["points"]["shape"] == [11_000, 5]
    assert_same(from_file(content), scene)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_still_opens(encoding):
    scene = generated_scene("moons", 20)
    text = json.dumps(json.loads(to_file(scene)), indent=8, sort_keys=True)
    assert_same(from_file(text.replace("\n", "\r\n").encode(encoding)), scene)


def test_a_file_written_by_hand_needs_only_points_and_classes():
    scene = opened(SMALL)
    assert scene.labels.tolist() == scene.truth.tolist() == [-1, -1, -1]
    assert scene.P.tolist() == [[1, 0], [0, 1]]
    assert scene.settings == blank_scene().settings
    assert opened(SMALL | {"points": []}).points.shape == (0, 2)


def test_settings_left_out_come_from_the_mode():
    settings = opened(FULL).settings
    assert (settings.graph, settings.seeding, settings.gamma) == ("local", False, 9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3, "novel": 1}, "newer Volume Lab"),
        ({"format": "geojson"}, 'is not "volumelab-scene"'),
        ({"lables": []}, "lables is misspelt"),
        ({"points": [[0, 0], [1, "a"]]}, r"points\[1\]\[1\]: input should be a valid number"),
        ({"points": [[0, float("nan")]]}, "finite"),
        ({"points": pack_array(np.array([[0, np.inf]])).model_dump()}, "finite"),
        ({"points": [[0, 0], [1]]}, "rows of points differ"),
        ({"points": [0, 1]}, "list of rows"),
        ({"points": [[0, 1, 2]]}, "need a projection"),
        ({"points": {"shape": [10**9, 2], "type": "int8", "data": ""}}, "limit is 25,000,000"),
        ({"points": {"shape": [10**9, 0], "type": "int8", "data": pack_bytes(b"")}}, "more than"),
        ({"points": pack_array(np.zeros((250_001, 2))).model_dump()}, "limit is 250,000"),
        ({"points": {"shape": [3, 2], "type": "int8", "data": pack_bytes(b"ab")}}, "fewer values"),
        ({"points": {"shape": [1, 2], "type": "int8", "data": pack_bytes(b"abc")}}, "unpacks to"),
        ({"labels": [0, 0]}, "labels must have 3 values, not 2"),
        ({"labels": [0, 1, 0]}, "a class's id"),
        ({"labels": [0, 0.5, 0]}, "whole numbers"),
        ({"labels": [0, 65_536, 0]}, "whole numbers"),
        ({"truth": [0, 100, 0]}, "truth must lie from -1 to 99"),
        ({"marks": [[2, 0]] * 3}, "marks must lie from -1 to 1"),
        ({"marks": [[1]] * 3}, "marks must have 3 × 2"),
        ({"classes": []}, "classes: list should have at least 1"),
        ({"classes": [{"id": 0}]}, r"classes\[0\].name is missing"),
        ({"classes": [{"id": 0, "name": "\ud800"}]}, r"classes\[0\].name"),
        ({"classes": [{"id": 0, "name": "A"}, {"id": 0, "name": "B"}]}, "same id"),
        ({"classes": [{"id": 0, "name": "A"}, {"id": 1, "name": "A"}]}, "share a name"),
        ({"classes": SMALL["classes"][::-1]}, "known classes must come first"),
        ({"P": [[1]]}, "P must have 2 × 2"),
        ({"P": [[1, 0.2], [0, 1]]}, "not symmetric"),
        ({"P": [[1, 2], [2, 1]]}, "not positive definite"),
        ({"settings": {"gamma": -1}}, "settings.gamma"),
        ({"settings": {"panels": ["MAVR", "SVM", "LGC", "PVM"]}}, "may name only MAVR"),
        ({"recipe": FULL["recipe"] | {"name": "nothing"}}, "recipe.name must be one of"),
        ({"projection": {"description": "", "coordinates": [[0, 0]]}}, "coordinates must have"),
        ({"source": SOURCE | {"rows": [0, 1, 2]}}, "source.rows must lie from -1 to 1"),
        ({"source": SOURCE | {"rows": [0, 1, 1]}}, "share a row"),
        ({"source": SOURCE | {"features": ["x"]}}, "must name 2 columns"),
        ({"source": SOURCE | {"id_column": "absent"}}, "column that its table lacks"),
        ({"source": SOURCE | {"image_shape": [8, 8]}}, "image_shape"),
        ({"source": SOURCE | {"table": []}}, "columns of one length"),
        ({"source": SOURCE | {"table": SOURCE["table"] * 2}}, "share a name"),
        ({"source": SOURCE | {"table": [TEXT | {"text": pack_bytes(b"\xff")}]}}, "damaged"),
        ({"source": SOURCE | {"table": [TEXT | {"text": pack_bytes(b"")}]}}, "damaged"),
    ],
)
def test_a_broken_rule_is_named(change, message):
    with pytest.raises(SceneError, match=f"^This file cannot be opened as a scene: .*{message}"):
        opened(SMALL | change)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (json.dumps(SMALL).encode()[:-9], "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1]", '"format"'),
        (b"0," * 2_000_001, "unpacked values"),
    ],
    ids=["empty", "cut", "image", "deep", "list", "long"],
)
def test_something_else_is_refused(content, message):
    with pytest.raises(SceneError, match=message):
        from_file(content)


def round_trip(table, limit):
    return unpack_table([Column(**column) for column in pack_table(table)], limit)


@pytest.mark.parametrize("cells", [["x" * 10_000] * 1_000, np.zeros(20_000)], ids=["text", "zeros"])
def test_a_table_that_swells_is_refused(cells):
    with pytest.raises(SceneError, match="unpacks to more than 100,000 bytes"):
        round_trip(pd.DataFrame({"column": cells}), 100_000)


def test_cells_of_other_types_are_exported_as_before():
    table = pd.DataFrame(
        {
            "count": pd.array([None, 2**60 + 1], dtype="Int64"),
            "when": pd.date_range("2020-01-01", periods=2, tz="UTC"),
            "kind": pd.Categorical(["b", "a"]),
            "mixed": [1.5, "a"],
            "empty": [None, None],
        }
    )
    assert round_trip(table, 10_000).to_csv() == table.to_csv()


@seeded(400)
@given(damaged(FULL))
def test_a_damaged_file_is_refused_or_is_a_sound_scene(document):
    try:
        scene = opened(document)
    except SceneError as error:
        assert str(error).startswith("This file cannot be opened")
    else:
        assert_same(from_file(to_file(scene)), scene)


@seeded(200)
@given(damaged(SOURCE["table"]))
def test_a_damaged_table_is_refused_or_is_a_table(table):
    with suppress(SceneError):
        assert len(opened(SMALL | {"source": SOURCE | {"table": table}}).source.table) == 2


def test_the_docs_describe_the_format():
    page = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")
    example, reader = re.findall("```(?:json|python)\n(.*?)```", page, re.DOTALL)
    assert from_file(example.encode()).labelled.tolist() == [True, False, False, False]
    names = {}
    exec(reader, names)
    for array in np.array([[0.25, -1], [3, 4.5], [5, 6]]), np.arange(5) / 7, np.int16([-1, 300]):
        packed = pack_array(array).model_dump(exclude_none=True)
        np.testing.assert_array_equal(names["unpack"](packed), array)
    keys = {*SceneDocument.model_fields, *Settings.model_fields}
    assert not [key for key in keys if f"`{key}`" not in page]

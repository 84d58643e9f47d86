import ast
import csv
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from volumelab import solver
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.exports.script import result_script
from volumelab.dashboard.exports.table import results_csv
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.importing import example_scene

from ..scene.strategies import HOSTILE

SCENE = generated_scene("touching", 90, unknown=1)


def edited(scene, **values):
    return apply_edit(scene, {"op": "settings", "values": values})


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def run(script, monkeypatch):
    printed = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", printed)
        exec(script, {"__name__": "__main__"})
    return printed.buffer.getvalue()


def assert_as_exported(printed, results, method):
    found, expected = rows(printed), rows(results_csv(results, method))
    assert [row["predicted"] for row in found] == [row["predicted"] for row in expected]
    confidence = ([float(row["confidence"]) for row in each] for each in (found, expected))
    np.testing.assert_allclose(*confidence, atol=2e-6)


@pytest.mark.parametrize("method", solver.METHODS)
@pytest.mark.parametrize("mode", ["robust", "published"])
def test_the_script_gives_the_pages_result(method, mode, monkeypatch):
    scene = apply_edit(SCENE, {"op": "mode", "mode": mode})
    scene = edited(apply_edit(scene, {"op": "preset", "name": "P5"}), tau_factor=0.7, gamma=50)
    results = solve(scene, [method])
    assert_as_exported(run(result_script(results, method), monkeypatch), results, method)


@pytest.mark.parametrize(
    ("scene", "method"),
    [
        (edited(SCENE, share_seeds=True), "PVM"),
        (edited(example_scene("wine"), standardise=True), "MAVR"),
        (apply_edit(generated_scene("blobs", 60), {"op": "multilabel", "on": True}), "MAVR"),
        (edited(generated_scene("moons", 60), n_neighbors=1), "LGC"),
    ],
    ids=["shared seeds", "standardised table", "multi-label", "no evidence"],
)
def test_the_script_covers_every_kind_of_scene(scene, method, monkeypatch):
    results = solve(scene)
    assert_as_exported(run(result_script(results, method), monkeypatch), results, method)


def test_names_and_ids_stay_text_in_a_short_public_script(tmp_path):
    iris = example_scene("iris")
    names = ["=1+1", '"""\nraise SystemExit(3) # $data \\', "名前 🙂"]
    ids = np.resize(HOSTILE, 150)
    scene = replace(
        iris,
        classes=tuple(replace(c, name=name) for c, name in zip(iris.classes, names, strict=True)),
        source=replace(
            iris.source, table=iris.source.table.assign(**{"@id": ids}), id_column="@id"
        ),
    )
    results = solve(scene)
    script = result_script(results, "MAVR")
    (tmp_path / "reproduce.py").write_bytes(script)
    printed = subprocess.check_output([sys.executable, "reproduce.py"], cwd=tmp_path)
    assert_as_exported(printed, results, "MAVR")
    assert [row["'@id"] for row in rows(printed)] == [name.replace("=1", "'=1") for name in ids]

    assert len(script.splitlines()) < 60
    imports = [node for node in ast.parse(script).body if isinstance(node, ast.ImportFrom)]
    assert [
        (node.module, node.names[0].name) for node in imports if "volumelab" in node.module
    ] == [("volumelab.solver", "MAVR")]

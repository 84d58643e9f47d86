"""Results carry what made them."""

import shlex
from functools import partial

import pandas as pd

from volumelab.dashboard.cli import main
from volumelab.dashboard.experiments import Experiment, sweep
from volumelab.dashboard.experiments.runs import Run
from volumelab.dashboard.experiments.trials import scene_name
from volumelab.dashboard.figures.experiments import factor_figure
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.storage import from_file, to_file
from volumelab.solver import METHODS

from .test_running import RECORD

SCENE = generated_scene("touching", 90)
PINNED = apply_edit(apply_edit(SCENE, {"op": "compare"}), {"op": "mode", "mode": "published"})


def test_the_command_shown_gives_the_runs_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"methods": ["MAVR (panel 2)", "Poisson"], "factors": ["labels", "neighbours"]}
    run = Run("scene", partial(sweep, PINNED, **options), 2, 7, options, PINNED)
    run.job.wait()
    (tmp_path / f"{run.scene_name}.json").write_bytes(to_file(run.scene))
    main([*shlex.split(run.command)[1:], "--jobs", "1", "-o", run.file_name])
    table = pd.read_csv(run.file_name)
    pd.testing.assert_frame_equal(table, run.job.table(), check_dtype=False)
    about = table[["scene", "draws", "seed", "finished"]].drop_duplicates()
    assert about.to_numpy().tolist() == [[run.scene_name, 2, 7, 1]]


def test_a_scenes_name_changes_with_whatever_changes_its_results():
    edits = [
        {"op": "settings", "values": {"gamma": 5}},
        {"op": "entries", "entries": [[0, 1, 0.5]]},
        {"op": "reveal"},
        {"op": "draw", "points": [[0, 0]]},
        {"op": "set_class", "class_id": 2, "known": False},
        {"op": "pin", "panel": 0},
    ]
    names = {scene_name(apply_edit(SCENE, edit)) for edit in edits} | {scene_name(SCENE)}
    assert len(names) == len(edits) + 1
    assert scene_name(from_file(to_file(PINNED))) == scene_name(PINNED)


def test_a_run_that_stopped_says_so_in_its_table_and_its_files_name():
    run = Run("figure5", lambda **_: Experiment([lambda: [RECORD], lambda: 1 / 0]), 1, 0, {})
    run.job.wait()
    assert run.job.table()["finished"].tolist() == [0.5] and "unfinished" in run.file_name


def test_a_pinned_panel_is_swept_under_its_own_settings():
    found = sweep(PINNED, ["MAVR (panel 2)"], ["gamma"], draws=1).run()
    expected = sweep(SCENE, ["MAVR"], ["gamma"], draws=1).run()
    assert found["error"].tolist() == expected["error"].tolist()


def test_every_method_and_pinned_panel_has_a_look_of_its_own():
    names = [*METHODS, "MAVR (panel 2)", "MAVR (panel 3)"]
    rows = pd.DataFrame([RECORD | {"method": name, "stderr": 0} for name in names])
    lines = [trace.line for trace in factor_figure(rows).data if trace.name]
    assert len({(line.color, line.dash) for line in lines}) == len(names)

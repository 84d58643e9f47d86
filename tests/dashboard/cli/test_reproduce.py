import io

import pandas as pd
import pytest

from volumelab.dashboard.cli import main
from volumelab.dashboard.experiments import Experiment, sweep
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.storage import to_file

SCENE = generated_scene("touching", 90)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.json").write_bytes(to_file(SCENE))


def test_figure5_is_written_as_csv():
    main(["reproduce", "figure5", "--draws", "1", "--jobs", "1", "-o", "out.csv"])
    table = pd.read_csv("out.csv")
    assert " ".join(table) == "factor value method error stderr scene draws seed finished"
    assert set(table["factor"]) == {"noise", "l", "n", "sigma", "gamma", "tau"}
    assert set(table["method"]) == {"MAVR", "BAVR", "LGC"}


def test_a_scene_in_two_processes_gives_the_librarys_results(capsys):
    main(["reproduce", "scene", "scene.json", "--methods", "LGC", "NFI", "--seed=3", "--jobs=2"])
    expected = sweep(SCENE, ["LGC", "NFI"], seed=3).run()
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    pd.testing.assert_frame_equal(table, expected, check_dtype=False)


def test_an_interrupted_run_writes_what_has_finished(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    finished = sweep(SCENE, ["LGC"], draws=2)
    interrupted = Experiment([*finished.trials, interrupt])
    monkeypatch.setattr("volumelab.dashboard.experiments.figure5", lambda *_: interrupted)
    with pytest.raises(SystemExit) as exit:
        main(["reproduce", "figure5", "--jobs", "1", "-o", "out.csv"])
    assert exit.value.code == 130 and pd.read_csv("out.csv")["finished"][0] == pytest.approx(2 / 3)
    assert pd.read_csv("out.csv")["error"][0] == pytest.approx(finished.run()["error"][0])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "EXPERIMENT"),
        ("figure6", "invalid choice"),
        ("figure5 --draws 0", "from 1 to 100"),
        ("figure5 --jobs 0", "--jobs"),
        ("figure5 -o nowhere/out.csv", "existing folder"),
        ("scene scene.json -o scene.json", "scene.csv"),
        ("scene missing.json", "missing.json"),
        ("tables --data nowhere", "no folder nowhere"),
        ("tables --sets iris", "no data set 'iris'"),
        ("tables --sets usps3589 --methods PVM(2)", "report none"),
        ("case-study --data .", "mnist.npz"),
    ],
)
def test_bad_input_exits_with_a_one_line_cause(words, cause, capsys):
    with pytest.raises(SystemExit) as exit:
        main(["reproduce", *words.split()])
    output = capsys.readouterr()
    assert exit.value.code == 2 and not output.out
    assert cause in output.err and output.err.count("\n") == 1

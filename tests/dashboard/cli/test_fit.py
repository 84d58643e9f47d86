import io
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import scale

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.cli import main
from volumelab.dashboard.exports.table import results_csv
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.storage import to_file
from volumelab.datasets import generate
from volumelab.solver import LGC, MAVR, PVM

X, GROUPS = generate("touching", 150)
X = X * [1, 2]
NAMES = np.array(["cat", "dog", "fox"])[GROUPS]
LABELS = np.where(np.isin(np.arange(150), [0, 1, 50, 51]), NAMES, "")
FRAME = pd.DataFrame({"n": np.arange(150), "a": X[:, 0], "b": X[:, 1], "pet": LABELS})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("pets.csv", index=False)
    return tmp_path


@pytest.fixture
def fit(capfd):
    def run(*words):
        main(["fit", *words])
        return capfd.readouterr()

    return run


def predicted(text):
    return pd.read_csv(io.StringIO(text), keep_default_na=False)["predicted"].tolist()


@pytest.mark.parametrize(
    ("flags", "model", "features"),
    [
        (["--unknown", "1"], MAVR(n_unknown=1), X),
        (["--method", "lgc", "--standardise"], LGC(), scale(X)),
        (["--method", "PVM", "--id", "n"], PVM(), X),
        (["--metric", "cosine"], MAVR(metric="cosine"), X),
    ],
)
def test_predictions_are_the_librarys(fit, flags, model, features):
    output, notes = fit("pets.csv", "--label", "pet", *flags)
    assert predicted(output) == [name or "" for name in model.fit(features, LABELS).transduction_]
    assert 'Features: "a", "b".' in notes
    assert 'Id: "n"' in notes


def test_every_format_and_standard_input_give_the_same_predictions(fit, monkeypatch, folder):
    FRAME.to_parquet("pets.parquet")
    FRAME.to_excel("pets.xlsx", index=False)
    np.savez("pets.npz", X=X, pet=LABELS)
    content = (folder / "pets.csv").read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    expected = predicted(fit("pets.csv", "--label", "pet").out)
    for name in ["pets.parquet", "pets.xlsx", "pets.npz", "-"]:
        assert predicted(fit(name, "--label", "pet").out) == expected


def test_a_saved_scene_gives_the_pages_download(fit, folder):
    scene = generated_scene("bar", 120, unknown=1, mode="published")
    (folder / "scene.json").write_bytes(to_file(scene))
    assert fit("scene.json", "-o", "out.csv", "--quiet") == ("", "")
    assert (folder / "out.csv").read_bytes() == results_csv(solve(scene))


def test_the_truth_gives_the_error(fit):
    FRAME.assign(answer=NAMES).to_csv("pets.csv", index=False)
    output, notes = fit("pets.csv", "--label", "pet", "--truth", "answer")
    assert f"{np.mean((predicted(output) != NAMES)[LABELS == '']):.1%}" in notes


def test_a_wrong_label_is_marked_and_the_accuracy_is_estimated(fit):
    points, groups = generate("blobs", 150)
    labels = np.where(np.arange(150) % 3 == 0, np.array(["cat", "dog", "fox"])[groups], "")
    labels[9] = "fox"
    FRAME.assign(a=points[:, 0], b=points[:, 1], pet=labels).to_csv("pets.csv", index=False)
    output, notes = fit("pets.csv")
    expected = np.where(np.arange(150) == 9, "yes", np.where(labels == "", "", "no"))
    marks = pd.read_csv(io.StringIO(output), keep_default_na=False)["suspect_label"]
    assert marks.tolist() == expected.tolist()
    assert 'contradict (1): "n" = "9"' in notes
    assert f"leaving labels out: {MAVR().fit(points, labels).accuracy_:.1%}" in notes


def test_long_work_reports_its_stages(fit, monkeypatch):
    monkeypatch.setattr("volumelab.dashboard.cli.fitting._LONG_WORK", 10)
    assert fit("pets.csv", "--label", "pet").err.count(" s] ") > 3


def test_one_point_under_two_labels_is_reported(fit):
    pd.concat([FRAME, FRAME[:1].assign(pet="dog")]).to_csv("pets.csv", index=False)
    assert "2 labelled rows have the features" in fit("pets.csv", "--label", "pet").err


def test_minus_one_is_never_a_class_unnoticed(fit):
    FRAME.assign(pet=np.where(GROUPS == 0, 1, -1)).to_csv("pets.csv", index=False)
    assert '"-1" means unlabelled' in fit("pets.csv", "--label", "pet").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("missing.csv --label pet", "missing.csv: No such file"),
        (". --label pet", "directory"),
        ("pets.csv --label pets", 'Did you mean "pet"'),
        ("pets.csv --label pet --method SVM", "Choose from MAVR"),
        ("pets.csv --label pet --unknown -1", "whole number"),
        ("pets.csv --label pet --unknown 999", "limit of 1,000"),
        ("pets.csv --label pet --features a", "two columns"),
        ("pets.csv --label pet --separator ab", "one character"),
        ("pets.csv --label pet -o pets.csv", "is the input"),
        ("pets.csv --label pet -o nowhere/out.csv", "existing folder"),
        ("pets.csv --label pet -o out.xlsx", "are CSV"),
        ("bad.csv --label pet -o out.csv", 'Row 3, column "b": "x"'),
        ("blank.csv --label pet", "No row has a label"),
        ("points.csv", "--label"),
        ("scene.json", "cannot be opened as a scene"),
        ("scene.json --unknown 1", "--unknown is for tables"),
    ],
)
def test_bad_input_exits_with_one_line_and_writes_nothing(capfd, folder, words, cause):
    (folder / "bad.csv").write_text("a,b,pet\n1,2,u\n3,x,\n5,6,v\n")
    (folder / "scene.json").write_text("{}")
    FRAME.assign(pet="").to_csv("blank.csv", index=False)
    FRAME[["a", "b"]].to_csv("points.csv", index=False)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(SystemExit) as caught:
        main(["fit", *words.split()])
    output, errors = capfd.readouterr()
    assert (caught.value.code, output, len(errors.splitlines())) == (2, "", 1)
    assert cause in errors
    assert {path: path.read_bytes() for path in folder.iterdir()} == before

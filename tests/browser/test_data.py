import io
import subprocess
import sys

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from volumelab.dashboard.cli import main
from volumelab.dashboard.scene.importing import example_scene

NAMES = np.array(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])


def open_dialog(stage, source=None):
    stage.button("Your data").click()
    dialog = stage.page.get_by_role("dialog")
    if source:
        dialog.get_by_text(source, exact=True).click()
    return dialog


def paste(stage, text):
    dialog = open_dialog(stage, "Paste")
    dialog.get_by_role("textbox", name="Cells copied").fill(text)
    stage.button("Preview").click()
    return dialog


def choose(stage, label, option):
    stage.page.get_by_role("dialog").get_by_role("combobox", name=label).click()
    stage.page.get_by_role("option", name=option, exact=True).click()


def edit(stage, action):
    """Do something that changes the scene, and wait until its result is painted."""
    revision = stage.number("revision")
    action()
    expect(stage.root).not_to_have_attribute("data-revision", str(revision))
    return stage.settle()


def download(stage, label, path):
    with stage.page.expect_download() as waiting:
        stage.page.get_by_role("dialog").get_by_role("button", name=label).last.click()
    waiting.value.save_as(path)


def read(source):
    return pd.read_csv(source, dtype=str, keep_default_na=False)


def test_a_researcher_finds_and_names_two_classes_and_reproduces_the_result(stage, tmp_path):
    pixels, digits = load_digits(return_X_y=True)
    truth, hidden = NAMES[digits], {"zero", "six"}
    table = pd.DataFrame(pixels.astype(int)).add_prefix("pixel ")
    table.insert(0, "id", [f"{row:05d}" for row in range(len(table))])
    table["label"] = np.where((table.index < 30) & ~np.isin(truth, list(hidden)), truth, "")
    table.to_csv(tmp_path / "digits.csv", index=False)

    dialog = open_dialog(stage)
    dialog.locator("input[type=file]").set_input_files(tmp_path / "digits.csv")
    expect(dialog).to_contain_text("1,797 rows · 64 features · 24 labelled · 8 known")
    dialog.get_by_role("spinbutton", name="Unknown classes").fill("2")
    stage.page.keyboard.press("Enter")
    expect(dialog).to_contain_text("2 unknown")
    edit(stage, stage.button("Import").click)
    assert (stage.number("points"), stage.number("labelled")) == (1797, 24)
    expect(stage.page.get_by_test_id("discover")).to_be_visible()
    stage.button("Playground").click()
    expect(stage.button("Draw")).to_be_disabled()

    stage.button("Suggest points").click()
    for name in ["first find", "second find"]:
        stage.button("Suggested point 1").click()
        stage.page.get_by_role("textbox", name="Name of the new class").fill(name)
        edit(stage, stage.button("Name class").click)
    assert stage.number("labelled") == 26

    stage.button("Share").click()
    for label, name in [("CSV", "page.csv"), ("Python script", "run.py"), ("Save scene", "s.json")]:
        download(stage, label, tmp_path / name)
    page = read(tmp_path / "page.csv")
    pd.testing.assert_frame_equal(page[table.columns], read(tmp_path / "digits.csv"))
    finds = {name: truth[page["given_label"] == name][0] for name in ["first find", "second find"]}
    assert set(finds.values()) == hidden
    assert (page["predicted"].replace(finds) == truth).mean() > 0.85

    script = subprocess.run([sys.executable, "run.py"], cwd=tmp_path, capture_output=True)
    assert script.returncode == 0, script.stderr
    compared = ["id", "predicted"]
    pd.testing.assert_frame_equal(read(io.BytesIO(script.stdout))[compared], page[compared])

    table.assign(label=page["given_label"]).to_csv(tmp_path / "named.csv", index=False)
    for words in [
        [tmp_path / "named.csv", "--label", "label", "--id", "id"],
        [tmp_path / "s.json"],
    ]:
        main(["fit", *map(str, words), "-o", str(tmp_path / "fit.csv")])
        pd.testing.assert_frame_equal(read(tmp_path / "fit.csv")[compared], page[compared])


def test_a_failed_import_names_the_cell_and_leaves_the_scene(stage):
    name = "**a** <img src=x onerror=alert(1)>"
    dialog = paste(stage, f"x;{name};label\n1,5;2;u\n2;oops;\n3;4,5;v\n")
    expect(dialog.get_by_role("alert")).to_contain_text(f'Row 3, column "{name}"')
    expect(stage.button("Import")).to_have_count(0)
    expect(dialog.locator("img")).to_have_count(0)
    stage.page.keyboard.press("Escape")
    assert (stage.settle().number("points"), stage.number("revision")) == (300, 0)


def test_pasted_cells_are_imported_with_the_chosen_columns_and_can_be_undone(stage):
    rows = [f"{row % 7},5\t{row // 7},25\t{row % 2}\t{'=1+1' * (row == 0)}" for row in range(21)]
    dialog = paste(stage, "\n".join(["My survey", "", "a\tb\tcode\tlabel", *rows]))
    expect(dialog).to_contain_text("3 features")
    choose(stage, "Id", "code")
    expect(dialog).to_contain_text("2 features")
    scene = edit(stage, stage.button("Import").click).scene()
    assert scene.points[8].tolist() == [1.5, 1.25]
    assert ([item.name for item in scene.classes], scene.source.id_column) == (["=1+1"], "code")
    assert edit(stage, stage.button("Undo").click).number("points") == 300


def test_the_view_and_standardising_of_the_current_data_can_be_changed(visit):
    iris = example_scene("iris")
    stage = visit().open(iris)
    dialog = open_dialog(stage, "Current data")
    dialog.get_by_text("Standardise", exact=True).click()
    choose(stage, "Show in two dimensions by", "Two columns")
    expect(dialog.get_by_role("combobox", name="Up")).to_be_visible()
    scene = edit(stage, stage.button("Apply").click).scene()
    assert scene.settings.standardise
    np.testing.assert_array_equal(scene.shown, iris.points[:, :2])
    np.testing.assert_array_equal(scene.labels, iris.labels)

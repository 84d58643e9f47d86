import csv
import io

import numpy as np
from playwright.sync_api import expect

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.storage import from_file, to_file

from ..dashboard.scene.strategies import assert_same

SCENE = generated_scene("touching", 120, unknown=1)
FULL_DISK = """IDBObjectStore.prototype.put = () => {
  throw new DOMException("The disk is full", "QuotaExceededError");
};"""


def share(stage):
    stage.button("Share").click()
    dialog = stage.page.get_by_role("dialog")
    expect(dialog.get_by_text("Results", exact=True)).to_be_visible()
    return dialog


def download(dialog, name):
    with dialog.page.expect_download() as started:
        dialog.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def upload(dialog, content):
    file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)


def test_a_link_gives_another_visitor_the_scene_with_controls_hidden(visit):
    dialog = share(visit().open(SCENE))
    dialog.get_by_text("P editor").click()
    expect(dialog.locator("code")).to_contain_text("?hide=matrix#scene=")
    other = visit()
    other.page.goto(dialog.locator("code").text_content())
    assert_same(other.scene(), SCENE)
    assert other.number("points") == 120
    expect(other.cell("A", "A")).to_be_hidden()
    expect(other.button("Draw")).to_be_visible()


def test_every_download_holds_the_present_result(visit, tmp_path):
    stage = visit().open(SCENE)
    dialog = share(stage)
    assert_same(from_file(download(dialog, "Save scene")), SCENE)
    rows = csv.DictReader(io.StringIO(download(dialog, "CSV").decode()))
    names = np.array([item.name for item in SCENE.classes])
    expected = names[solve(SCENE).outcomes["MAVR"].predicted]
    assert [row["predicted"] for row in rows] == expected.tolist()
    assert b"model = MAVR(" in download(dialog, "Python script")
    assert download(dialog, "PNG").startswith(b"\x89PNG")
    assert b">BAVR</text>" in download(dialog, "SVG")

    (tmp_path / "regions.html").write_bytes(download(dialog, "HTML"))
    stage.page.goto((tmp_path / "regions.html").as_uri())
    expect(stage.page.locator(".scatterlayer .point")).to_have_count(4 * (120 + 2))
    expect(stage.page.locator(".legendtext")).to_have_text(names.tolist())


def test_a_damaged_file_changes_nothing_and_one_that_cannot_be_kept_is_offered_as_a_file(visit):
    stage = visit()
    stage.page.add_init_script(FULL_DISK)
    stage.open(blank_scene())
    dialog = share(stage)
    expect(dialog).to_contain_text("Nothing here yet")
    content = to_file(generated_scene("moons", 17_000))
    upload(dialog, content[:-20])
    expect(dialog).to_contain_text("it is cut short")
    assert stage.number("points") == 0

    upload(dialog, content)
    expect(dialog).to_be_hidden()
    expect(stage.root).to_have_attribute("data-points", "17000")
    reminder = stage.button("Not kept: save a file")
    expect(reminder).to_be_visible()
    dialog = share(stage)
    expect(dialog).to_contain_text("too large for a link")
    assert download(dialog, "Save scene") == content
    expect(reminder).to_be_hidden()


def test_with_the_dialog_open_the_saved_scene_is_the_one_on_screen(visit):
    stage = visit().open(SCENE)
    stage.click_point(SCENE.points[5])
    dialog = share(stage.settle())
    download(dialog, "Save scene")
    stage.page.keyboard.press("Control+z")
    assert_same(from_file(download(dialog, "Save scene")), stage.scene())

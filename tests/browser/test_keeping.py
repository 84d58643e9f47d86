"""What is on screen outlasts the session, the server and the page, at any size."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from volumelab.dashboard.lessons.reading import builtin_lesson
from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene
from volumelab.dashboard.scene.storage import from_file

from ..dashboard.scene.strategies import assert_same
from .nginx import Nginx
from .serving import APP, STREAMLIT_RUN, Server
from .stage import MODULES, Stage
from .test_share import download, share

LAB = "sessionStorage.lab"
SHELVED = """async () => {
  const request = indexedDB.open("volumelab");
  await new Promise((resolve) => (request.onsuccess = resolve));
  const count = request.result.transaction("parts").objectStore("parts").count();
  await new Promise((resolve) => (count.onsuccess = resolve));
  return count.result;
}"""


def import_rows(stage, count, width):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(count, width)) + 6 * (np.arange(count) % 2)[:, None])
    table = table.add_prefix("x").assign(label=["cat", "dog", *[""] * (count - 2)])
    stage.button("Your data").click()
    file = {
        "name": "pets.csv",
        "mimeType": "text/csv",
        "buffer": table.to_csv(index=False).encode(),
    }
    stage.page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
    stage.button("Import").click()
    expect(stage.root).to_have_attribute("data-points", str(count))
    stage.button("Playground").click()
    expect(stage.panel()).to_be_visible()
    assert stage.settle().page.evaluate("location.hash") == ""


def pictured(stage, part):
    module = f"import('{MODULES}/core/store.js')"
    return stage.page.evaluate(f"{module}.then(({{ store }}) => [...store.picture.{part}])")


def label(stage, row):
    stage.click_point(pictured(stage, f"points.slice({2 * row}, {2 * row + 2})"))


def recent(stage):
    return stage.page.get_by_role("button", name=re.compile(r"points · \d+ labels"))


def saved(stage):
    dialog = share(stage.settle())
    scene = from_file(download(dialog, "Save scene"))
    stage.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    return scene


def test_an_import_outlasts_a_disconnection_longer_than_the_session(visit, tmp_path):
    with Server((*STREAMLIT_RUN, APP, "--server.disconnectedSessionTTL=1")) as server:
        proxy = Nginx(server, tmp_path)
        with proxy:
            stage = visit(proxy.url).open()
            import_rows(stage, 1000, 10)
            label(stage, 10)
            before, lab = saved(stage), stage.page.evaluate(LAB)
        expect(stage.notice).to_contain_text("Reconnecting")
        label(stage, 20)
        stage.page.wait_for_timeout(2500)
        visit(server.url).open().page.close()  # Streamlit drops old sessions when another ends.
        with proxy:
            stage.page.wait_for_function(f"lab => {LAB} != lab", arg=lab)
            assert stage.settle().number("labelled") == 4
            assert_same(saved(stage).source, before.source)


def test_an_import_of_20000_rows_outlasts_restarts_with_and_without_a_reload(visit):
    server, fetches = Server(), []
    with server:
        stage = visit(server.url).open()
        import_rows(stage, 20_000, 4)
        stage.page.on("response", lambda got: got.url.endswith("/part") and fetches.append(got))
        label(stage, 10)
        before, lab = saved(stage), stage.page.evaluate(LAB)
        assert sum(len(got.body()) for got in fetches) < 1000  # The labels, and not the table.
    with server:
        stage.page.wait_for_function(f"lab => {LAB} != lab", arg=lab)
        assert_same(saved(stage), before)
        stage.page.goto("about:blank")
    with server:
        stage.page.go_back()
        assert_same(saved(stage), before)
    assert before.labelled.sum() == 3
    stage.button("Recent").click()
    expect(recent(stage)).to_have_text([re.compile("pets.csv20,000 points · 3 labels")])


def test_an_import_that_could_not_be_copied_is_reported_before_and_after_its_loss(visit):
    server = Server()
    with server:
        stage = visit(server.url).open()
        stage.page.route("**/part", lambda route: route.abort())
        import_rows(stage, 1000, 10)
        expect(stage.button("Not kept: save a file")).to_be_visible()
    with server:
        expect(stage.root).to_have_attribute("data-points", "300")
        expect(stage.settle().notice).to_contain_text("Open them again")


def test_two_tabs_that_part_from_one_scene_are_both_kept(visit):
    first = visit().open()
    first.click_point(first_scene().points[9])
    second = Stage(first.page.context.new_page(), first.url).open(first.scene())
    second.click_point(first_scene().points[19])
    second.settle().button("Recent").click()
    expect(recent(second)).to_have_count(2)

    # Looking at both, and then going on with one, replaces only that one.
    first.page.close()
    for labelled in (4, 3):
        recent(second).filter(has_text=f"{labelled} labels").click()
        expect(second.root).to_have_attribute("data-labelled", str(labelled))
        second.settle().button("Recent").click()
    second.page.keyboard.press("Escape")
    second.button("Clear labels").click()
    second.settle().button("Recent").click()
    expect(recent(second)).to_have_text([re.compile("0 labels"), re.compile("4 labels")])


def test_a_recent_scene_opens_in_the_playground_from_the_experiments(stage):
    stage.click_point(first_scene().points[9])
    stage.settle().button("Experiments").click()
    expect(stage.panel()).to_be_hidden()
    stage.button("Recent").click()
    recent(stage).click()
    expect(stage.panel()).to_be_visible()


def test_a_restart_during_a_lesson_keeps_both_the_drawing_and_the_step(visit):
    server, step = Server(), builtin_lesson("spreading").steps[0].scene
    with server:
        stage = visit(server.url).open(blank_scene())
        stage.button("Draw").click()
        stage.button("Lessons").click()
        opener = stage.page.get_by_role("button", name=re.compile("^1 · "))
        expect(opener).to_be_visible()
        stage.settle().drag(stage.spot(0.2, 0.5), stage.spot(0.8, 0.5))
        stage.page.keyboard.press("+")
        drawing = stage.scene()
        span = pictured(stage, "view.span")
        opener.click()
        expect(stage.root).to_have_attribute("data-points", str(len(step.points)))
        stage.settle().click_point(step.points[7], "LGC")
        changed, lab = stage.scene(), stage.page.evaluate(LAB)
        assert changed.labelled.sum() == step.labelled.sum() + 1
    with server:
        stage.page.wait_for_function(f"lab => {LAB} != lab", arg=lab)
        assert_same(stage.scene(), changed)
        stage.page.reload()
        assert_same(stage.scene(), changed)
        stage.button("Playground").click()
        expect(stage.root).to_have_attribute("data-points", str(len(drawing.points)))
        assert_same(stage.scene(), drawing)
        expect(stage.button("Draw")).to_have_attribute("aria-pressed", "true")
        assert pictured(stage, "view.span") == span
        stage.page.go_back()
        expect(stage.root).to_have_attribute("data-points", str(len(step.points)))
        assert_same(stage.scene(), changed)


def test_recent_scenes_open_in_a_new_tab_and_can_be_forgotten(visit):
    stage = visit().open()
    expect(stage.button("Recent")).to_be_hidden()
    for row in (9, 19):
        stage.click_point(first_scene().points[row])
        bar = stage.scene()
    moons = generated_scene("moons", 3000)
    stage.open(moons).click_point(moons.points[9])
    stage.settle().page.close()

    stage = Stage(stage.page.context.new_page(), stage.url).open()
    stage.button("Recent").click()
    entries = recent(stage)
    expect(entries).to_have_text([re.compile("3,000 points · 3"), re.compile("300 points · 4")])
    entries.last.click()
    expect(stage.root).to_have_attribute("data-labelled", "4")
    assert_same(stage.scene(), bar)
    stage.button("Recent").click()
    stage.page.get_by_role("button", name=re.compile("^Forget .*oons")).click()
    expect(entries).to_have_count(1)
    stage.button("Forget all").click()
    expect(stage.button("Recent")).to_be_hidden()
    assert stage.page.evaluate(SHELVED) == 0

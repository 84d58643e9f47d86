import re

import pytest
from playwright.sync_api import expect

from volumelab.dashboard.lessons.reading import builtin_lesson
from volumelab.dashboard.scene.link import to_link

from ..dashboard.lessons.test_reading import LESSON, STEP, written
from ..dashboard.scene.strategies import assert_same
from .stage import Stage


def column(stage):
    return stage.page.locator(".st-key-lesson")


def press(stage, name):
    column(stage).get_by_role("button", name=re.compile(name)).click()


def expect_step(stage, step):
    record = step.record
    # Escaped text has invisible joiners around some of its punctuation.
    title = re.compile("\u2060?".join(map(re.escape, record.title)))
    expect(column(stage).get_by_role("heading")).to_have_text([title])
    stage.page.wait_for_function("end => location.hash.endsWith(end)", arg=to_link(step.scene))
    assert stage.settle().number("points") == len(step.scene.points)
    expect(column(stage).locator(".katex")).to_have_count(int(bool(record.formula)))
    expect(column(stage).locator(".lesson-plot[data-drawn]")).to_have_count(
        int(bool(record.figure))
    )
    panels = stage.page.locator("[data-testid^=panel-]:visible")
    expect(panels).to_have_count(1 if record.enlarged else 4)


def test_a_figure_follows_a_click_which_a_reload_keeps_and_reset_undoes(visit):
    step = builtin_lesson("bounds").steps[0]
    stage = visit().open(query="?lesson=bounds&step=1")
    expect_step(stage, step)
    stage.click_point(step.scene.points[5])
    caption = column(stage).locator("figcaption")
    expect(caption).to_have_text(re.compile(r"Your change moved H by 0\.\d\d\. The bound is 1\.00"))
    changed = stage.scene()
    stage.page.reload()
    assert_same(stage.scene(), changed)
    expect(caption).to_contain_text("Your change")
    press(stage, "Reset")
    expect_step(stage, step)
    expect(caption).to_contain_text("Change one yourself")


def test_the_hypothesis_is_dragged_around_the_ellipse(visit):
    stage = visit().open(query="?lesson=volume&step=2")
    plot, caption = (column(stage).locator(part) for part in (".lesson-plot", "figcaption"))
    expect(plot).to_have_attribute("data-drawn", "true")
    box = plot.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stage.drag((x + 30, y), (x + 60, y - 60))
    expect(caption).to_have_text("V(h) = 0.40. h is in C₁, of volume 1.38.")
    stage.drag((x + 60, y - 60), (x - 90, y - 90))
    expect(caption).to_have_text("V(h) = 1.60. h is in C₂, of volume 0.58.")
    tip = plot.evaluate("plot => [plot.data.at(-1).x[1], plot.data.at(-1).y[1]]")
    assert tip == pytest.approx([-(3.2**-0.5), 3.2**-0.5], abs=0.02)

    column(stage).get_by_role("slider", name="Similarity w").press("ArrowLeft")
    expect(caption).to_contain_text("V(h) = 1.50")
    for _ in range(18):
        plot.press("ArrowLeft")
    expect(caption).to_contain_text("V(h) = 0.50. h is in C₃")
    press(stage, "Reset")
    expect(caption).to_have_text("V(h) = 0.70. h is in C₁, of volume 1.38.")


def test_a_lecturers_file_opens_as_text_and_its_link_needs_no_file(visit):
    stage = visit().open(query="?lesson=nothing")
    expect(column(stage)).to_contain_text("There is no lesson of that name")
    column(stage).get_by_text("Your own lesson").click()

    def upload(document):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": written(document)}
        column(stage).locator("input[type=file]").set_input_files(file)

    upload(LESSON | {"steps": [STEP | {"scene": "z"}]})
    expect(column(stage)).to_contain_text("in step 1, there is no scene called “z”")
    words = "**a** <img src=x onerror=alert(1)> ![b](x)"
    upload(LESSON | {"steps": [STEP, STEP | {"title": words, "text": words, "scene": "c"}]})
    press(stage, "^Next$")
    expect(column(stage).get_by_role("heading")).to_have_text([words])
    press(stage, "Link")

    student = visit()
    student.page.goto(stage.page.get_by_test_id("stCode").locator("code").text_content())
    assert student.scene().points.tolist() == [[0, 0], [1, 1]]
    expect(column(student).get_by_text(words)).to_have_count(2)
    expect(column(student).locator("img, strong:text-is('a')")).to_have_count(0)


def test_a_step_shows_its_own_controls_and_points_at_the_next_one(visit):
    stage = visit().open(query="?lesson=unknown&step=3")
    page, pointed = stage.page, stage.page.locator(".vl-pointed")
    others = [page.get_by_label("γ smoothness"), page.get_by_test_id("chart"), stage.button("Draw")]
    expect(pointed).to_contain_text("γ′ balance")
    for control in others:
        expect(control).to_be_hidden()
    stage.cell("A", "C").fill("-0.6")
    stage.cell("A", "C").press("Enter")
    page.get_by_label("γ′ balance").fill("0")
    expect(pointed).to_have_attribute("aria-label", "Undo")
    page.reload()
    expect(page.get_by_role("img", name="Done:")).to_have_count(1)
    stage.button("All controls").click()
    for control in others:
        expect(control).to_be_visible()
    press(stage, "^Next$")
    expect(others[0]).to_be_hidden()
    stage.button("Playground").click()
    expect(others[0]).to_be_visible()
    expect(pointed).to_have_count(0)


def test_on_a_phone_the_text_unfolds_above_the_task(visit):
    stage = visit(viewport={"width": 390, "height": 720}).open(query="?lesson=volume&step=3")
    text = column(stage).get_by_text("Putting everything in one class")
    expect(text).to_be_hidden()
    column(stage).get_by_text("Read", exact=True).click()
    expect(text).to_be_in_viewport(ratio=1)
    expect(stage.page.get_by_test_id("task")).to_be_in_viewport(ratio=1)


def test_share_stays_open_when_it_interrupts_a_sweep(visit):
    stage = visit().open(query="?lesson=constraint&step=2")
    start = str(stage.number("revision"))
    stage.button("Play").click()
    expect(stage.root).not_to_have_attribute("data-revision", start)
    stage.button("Share").click()
    link = stage.page.get_by_test_id("stDialog").get_by_test_id("stCode")
    expect(link).to_be_visible()
    expect(link).to_contain_text(to_link(stage.scene()))


def test_ticks_that_one_tab_forgets_are_gone_from_the_other(visit):
    first = visit().open(query="?lesson=unknown&step=1")
    first.button("P₃").click()
    expect(first.page.get_by_test_id("task")).to_have_attribute("data-done", "true")
    second = Stage(first.page.context.new_page(), first.url).open(query="?lesson=")
    second.button("Forget my progress").click()
    expect(first.page.get_by_test_id("task")).to_have_attribute("data-done", "false")

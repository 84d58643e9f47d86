import re

import pytest
from playwright.sync_api import expect

from volumelab.dashboard.lessons.reading import BUILTIN, builtin_lesson
from volumelab.dashboard.scene.link import to_link

from ..dashboard.lessons.test_reading import LESSON, STEP, written
from ..dashboard.scene.strategies import assert_same


def sidebar(stage):
    return stage.page.get_by_test_id("stSidebar")


def press(stage, name):
    sidebar(stage).get_by_role("button", name=re.compile(name)).click()


def expect_step(stage, step):
    record = step.record
    # Escaped text has invisible joiners around some of its punctuation.
    title = re.compile("\u2060?".join(map(re.escape, record.title)))
    expect(sidebar(stage).get_by_role("heading")).to_have_text([title])
    stage.page.wait_for_function("end => location.hash.endsWith(end)", arg=to_link(step.scene))
    assert stage.settle().number("points") == len(step.scene.points)
    expect(sidebar(stage).locator(".katex")).to_have_count(int(bool(record.formula)))
    expect(sidebar(stage).locator(".lesson-plot[data-drawn]")).to_have_count(
        int(bool(record.figure))
    )
    panels = stage.page.locator("[data-testid^=panel-]:visible")
    expect(panels).to_have_count(1 if record.enlarged else 4)


def test_next_leads_through_every_step_of_every_lesson(stage):
    stage.button("Lessons").click()
    press(stage, "^1 · ")
    for name in BUILTIN:
        for number, step in enumerate(builtin_lesson(name).steps, 1):
            expect_step(stage, step)
            assert f"?lesson={name}&step={number}#" in stage.page.evaluate("location.href")
            for formula in sidebar(stage).locator(".katex-display").all():
                assert formula.evaluate("node => node.scrollWidth <= node.clientWidth + 2"), name
            press(stage, "^(Next|Next lesson|Finish)$")
    expect(sidebar(stage).get_by_role("heading", name="Lessons")).to_be_visible()


def test_a_figure_follows_a_click_which_a_reload_keeps_and_reset_undoes(visit):
    step = builtin_lesson("bounds").steps[0]
    stage = visit().open(query="?lesson=bounds&step=1")
    expect_step(stage, step)
    stage.click_point(step.scene.points[5])
    caption = sidebar(stage).locator("figcaption")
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
    plot, caption = (sidebar(stage).locator(part) for part in (".lesson-plot", "figcaption"))
    expect(plot).to_have_attribute("data-drawn", "true")
    box = plot.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stage.drag((x + 30, y), (x + 60, y - 60))
    expect(caption).to_have_text("V(h) = 0.40. h is in C₁, of volume 1.38.")
    stage.drag((x + 60, y - 60), (x - 90, y - 90))
    expect(caption).to_have_text("V(h) = 1.60. h is in C₂, of volume 0.58.")
    tip = plot.evaluate("plot => [plot.data.at(-1).x[1], plot.data.at(-1).y[1]]")
    assert tip == pytest.approx([-(3.2**-0.5), 3.2**-0.5], abs=0.02)

    sidebar(stage).get_by_role("slider", name="Similarity w").press("ArrowLeft")
    expect(caption).to_contain_text("V(h) = 1.50")
    for _ in range(18):
        plot.press("ArrowLeft")
    expect(caption).to_contain_text("V(h) = 0.50. h is in C₃")


def test_a_lecturers_file_opens_as_text_and_its_link_needs_no_file(visit):
    stage = visit().open(query="?lesson=nothing")
    expect(sidebar(stage)).to_contain_text("There is no lesson of that name")
    sidebar(stage).get_by_text("Your own lesson").click()

    def upload(document):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": written(document)}
        sidebar(stage).locator("input[type=file]").set_input_files(file)

    upload(LESSON | {"steps": [STEP | {"scene": "z"}]})
    expect(sidebar(stage)).to_contain_text("in step 1, there is no scene called “z”")
    words = "**a** <img src=x onerror=alert(1)> ![b](x)"
    upload(LESSON | {"steps": [STEP, STEP | {"title": words, "text": words, "scene": "c"}]})
    press(stage, "^Next$")
    expect(sidebar(stage).get_by_role("heading")).to_have_text([words])
    press(stage, "Link to this step")

    student = visit()
    student.page.goto(stage.page.get_by_test_id("stCode").locator("code").text_content())
    assert student.scene().points.tolist() == [[0, 0], [1, 1]]
    expect(sidebar(student).get_by_text(words)).to_have_count(2)
    expect(sidebar(student).locator("img, strong:text-is('a')")).to_have_count(0)


def test_on_a_phone_the_lesson_slides_aside_and_comes_back(visit):
    stage = visit(viewport={"width": 390, "height": 800}).open(query="?lesson=volume&step=2")
    plot = sidebar(stage).locator(".lesson-plot[data-drawn]")
    expect(plot).to_be_visible()
    stage.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    stage.plot().click()
    stage.page.get_by_test_id("stExpandSidebarButton").click()
    expect(plot).to_be_in_viewport()
    widest = "() => document.querySelector('.lesson-plot').layout.yaxis.range[1] < 1.5"
    stage.page.wait_for_function(widest)

"""Classes, data sets, overlays, advice and the other controls around the panels."""

import numpy as np
import pytest
from playwright.sync_api import expect

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene, generated_scene

MARKUP = "<img src=x onerror=alert(1)>"


def pictures(stage, method):
    script = "plot => plot.querySelector('canvas').toDataURL()"
    return stage.settle().plot(method).evaluate(script)


def test_a_class_is_added_renamed_withheld_and_removed(stage):
    stage.button("Add class").click()
    stage.button("Known class").click()
    expect(stage.button("C")).to_have_attribute("aria-pressed", "true")
    stage.click_point(first_scene().points[5])
    stage.button("Edit C").click()
    stage.page.get_by_label("Class name").fill(MARKUP)
    stage.page.keyboard.press("Enter")
    expect(stage.cell(MARKUP, "A")).to_have_value("0")
    stage.button("Explore P").click()
    stage.traces()
    assert stage.root.locator("img").count() == 0

    stage.button(f"Edit {MARKUP}").click()
    stage.page.get_by_label("Unknown: withhold its labels").click()
    assert (stage.settle().number("labelled"), stage.scene().labels[5]) == (2, 3)
    stage.button(f"Edit {MARKUP}").click()
    stage.button("Remove class").click()
    assert stage.scene().classes == first_scene().classes


def test_the_gallery_generates_and_resizes(stage):
    stage.button("Data sets").click()
    stage.page.locator("[data-name=moons]").click()
    stage.settle().page.get_by_label("Points", exact=True).fill("120")
    scene = stage.scene()
    assert np.array_equal(scene.points, generated_scene("moons", 2500).points)
    assert (stage.pixels(scene.points) > 0).all()


@pytest.mark.parametrize(
    ("overlay", "method"),
    [
        ("Mistakes", "LGC"),
        ("Graph edges", "MAVR"),
        ("Prototypes", "PVM"),
        ("Novelty", "MAVR"),
        ("Where the methods disagree", "BAVR"),
        ("The selected class's response", "MAVR"),
    ],
)
def test_an_overlay_changes_the_picture_but_not_the_scene(stage, overlay, method):
    plain = pictures(stage, method)
    stage.button("Show").click()
    stage.page.get_by_label(overlay).check()
    assert pictures(stage, method) != plain
    assert stage.number("revision") == 0


def test_hovering_shows_the_responses_of_every_method(stage):
    stage.page.mouse.move(*stage.on_screen(first_scene().points[11], "LGC")[0])
    tooltip = stage.page.locator(".vl-tooltip")
    expect(tooltip).to_contain_text("Point 12")
    for method, outcome in solve(first_scene()).outcomes.items():
        shown = tooltip.get_by_role("row", name=method).locator("small").first.inner_text()
        assert float(shown.replace("−", "-")) == pytest.approx(
            outcome.model.response_[11, 0], rel=0.005
        )


def test_a_panel_takes_any_method_and_can_be_enlarged(stage):
    stage.page.get_by_label("Method in panel 2").select_option("NFI")
    small = stage.plot("NFI").bounding_box()["width"]
    stage.panel("NFI").get_by_role("button", name="Enlarge").click()
    assert stage.settle().plot("NFI").bounding_box()["width"] > 1.9 * small
    stage.click_point(first_scene().points[3], "NFI")
    assert stage.scene().labels[3] == 0


def test_two_clicks_turn_an_unknown_class_into_a_known_one(visit):
    scene = apply_edit(
        generated_scene("blobs", unknown=1),
        {"op": "relate", "first": 2, "second": 0, "relation": "differs"},
    )
    stage = visit().open(scene)
    stage.button("Suggest points").click()
    stage.button("Suggested point 1").click()
    stage.page.keyboard.type("new kind")
    stage.button("Name class").click()
    named = stage.scene()
    assert [item.name for item in named.known] == ["A", "B", "new kind"]
    assert np.array_equal(named.P, scene.P)
    expect(stage.panel("LGC")).to_contain_text(
        f"error {100 * solve(named).outcomes['LGC'].error:.1f}%"
    )


def test_a_click_on_the_explorer_applies_that_p(stage):
    stage.button("Explore P").click()
    stage.traces()
    box = stage.page.get_by_test_id("chart").locator(".nsewdrag").first.bounding_box()
    stage.page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2, steps=3)
    expect(stage.page.locator(".hoverlayer > *").first).to_be_attached()
    stage.page.mouse.down()
    stage.page.mouse.up()
    expect(stage.root).to_have_attribute("data-revision", "1")
    assert stage.scene().P[2, 0] > 0.3


def test_advice_comes_with_a_remedy_that_works(visit):
    scene = apply_edit(
        generated_scene("blobs", unknown=1), {"op": "settings", "values": {"seeding": False}}
    )
    stage = visit().open(scene)
    assert 2 not in solve(scene).outcomes["MAVR"].predicted
    stage.notice.get_by_role("button").first.click()
    assert 2 in solve(stage.scene()).outcomes["MAVR"].predicted


def test_a_link_can_hide_controls(visit):
    stage = visit().open(query="?hide=header,tools,sliders")
    for name in ("Share", "Draw", "Robust"):
        expect(stage.button(name)).to_be_hidden()
    expect(stage.cell("A", "B")).to_be_visible()


def test_back_undoes_one_navigation(stage):
    lessons = stage.page.get_by_role("heading", name="Lessons")
    stage.button("Lessons").click()
    lessons.wait_for()
    stage.button("Experiments").click()
    expect(stage.panel()).to_be_hidden()
    stage.page.go_back()
    expect(lessons).to_be_in_viewport()
    expect(stage.panel()).to_be_visible()

"""Tooltips and the cells of P show what is so."""

import numpy as np
import pytest
from playwright.sync_api import expect

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.labelling import with_label


def test_a_tooltip_follows_the_click_and_a_pin_shows_the_point_that_it_labels(stage):
    expect(stage.button("A")).to_have_attribute("aria-pressed", "true")
    expect(stage.panel()).not_to_contain_text("right")
    tooltip = stage.page.locator(".vl-tooltip")
    stage.page.mouse.move(*stage.on_screen(first_scene().points[150])[0])
    expect(tooltip).to_contain_text("Point 151")
    stage.page.mouse.down()
    stage.page.mouse.up()
    expect(tooltip).to_contain_text("labelled A")
    expect(tooltip).to_be_visible()
    before = stage.scene()
    expect(tooltip).not_to_contain_text("…")
    shown = tooltip.get_by_role("row", name="MAVR").locator("small").first.inner_text()
    response = solve(before, ["MAVR"]).outcomes["MAVR"].response[150, 0]
    assert float(shown.replace("−", "-")) == pytest.approx(response, rel=0.005)

    stage.button("Suggest points").click()
    stage.button("Suggested point 1").hover()
    expect(tooltip).to_be_visible()
    hovered = tooltip.locator("p").inner_text().split(" · ")[0]
    stage.button("Suggested point 1").click()
    stage.page.get_by_label("Label this point").get_by_role("button", name="B").click()
    [row] = (stage.scene().labels != before.labels).nonzero()[0]
    assert hovered == f"Point {row + 1}"


def test_a_cell_shows_small_values_asks_about_a_comma_and_obeys_escape(stage):
    cell, keyboard = stage.cell("A", "B"), stage.page.keyboard
    cell.fill("0.0004")
    keyboard.press("Enter")
    expect(stage.settle().cell("B", "A")).to_have_value("0.0004")

    stage.cell("A", "A").fill("1,000")
    keyboard.press("Enter")
    expect(stage.notice).to_contain_text("Type 1000 or 1.000")

    cell.fill("0.5")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(cell).to_have_value("0.0004")
    assert stage.scene().P[0].tolist() == [1, 0.0004, 0]


def test_a_wrong_label_is_ringed_and_noted_and_the_accuracy_estimated(visit):
    scene = generated_scene("blobs", per_class=15)
    row = np.flatnonzero(scene.labels == 0)[0]
    stage = visit().open(with_label(scene, row, 1))
    expect(stage.notice).to_contain_text("The other labels contradict one label")
    accuracy = solve(stage.scene(), ["MAVR"]).outcomes["MAVR"].model.accuracy_
    expect(stage.panel()).to_contain_text(f"about {accuracy:.0%} right")
    script = """(canvas, [x, y]) => {
        const { data } = canvas.getContext('2d').getImageData(x - 16, y - 16, 32, 32);
        return data.filter((red, at) => at % 4 == 0 && red > 190 && data[at + 1] < 50).length;
    }"""
    cloud, place = stage.panel().locator(".vl-cloud"), stage.pixels(scene.points[row])[0].tolist()
    assert cloud.evaluate(script, place) > 40

    stage.click_point(scene.points[row])
    expect(stage.settle().notice).not_to_contain_text("contradict")
    assert cloud.evaluate(script, place) == 0


def test_after_a_reload_the_explorers_menu_names_the_entry_that_is_plotted(stage):
    menu = stage.page.get_by_label("Entry to sweep", exact=True)
    stage.button("Explore P").click()
    menu.select_option(label="P[B, A]")
    stage.settle().page.reload()
    expect(stage.page.get_by_test_id("chart")).to_contain_text("P[B, A]")
    expect(menu).to_have_value("1 0")

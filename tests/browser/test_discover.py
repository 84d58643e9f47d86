"""Discover, on a table that `volumelab open` serves: answering, selecting, the table and undo."""

import io
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.dashboard.analysis.discovery.scenes import FEATURES, MARKUP, cells

from .stage import MODULES

TABLE = cells(100)
HIDDEN = np.arange(200, 300)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    TABLE.to_csv(path := tmp_path_factory.mktemp("open") / "cells.csv", index=False)
    command = [sys.executable, "-m", "volumelab.dashboard.cli", "open", path, "--port", "0"]
    command += ["--no-browser", "--label", "label", "--id", "id", "--features", *FEATURES]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[1]
        finally:
            process.kill()


def mapped(stage):
    expect(stage.button("Neighbours")).to_be_visible()
    return stage.settle()


@pytest.fixture
def tab(visit, address):
    return mapped(visit(address).open())


def heading(tab):
    return tab.page.get_by_role("region", name="Findings").get_by_role("heading", level=2)


def lines(tab):
    return tab.page.get_by_test_id("rows").locator(".vl-line")


def on_map(tab, rows):
    script = f"async rows => {{ const view = await import('{MODULES}/plot/view.js'); "
    script += "return rows.map(row => view.toPixels(view.pointAt(row))) }"
    box = tab.page.get_by_test_id("map").get_by_role("application").bounding_box()
    return np.array(tab.page.evaluate(script, list(map(int, rows)))) + np.array(
        [box["x"], box["y"]]
    )


def round_them(places):
    (left, top), (right, bottom) = places.min(axis=0) - 6, places.max(axis=0) + 6
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def test_a_group_is_recognised_named_undone_and_exported(tab):
    cards = tab.page.get_by_test_id("cards")
    expect(heading(tab)).to_have_text("1 group may be a new class")
    for word in ("100 rows", "spiky", "CD79B", "2009"):
        expect(cards).to_contain_text(word)
    assert not Axe().run(tab.page, context=".vl-discover").response["violations"]
    cards.get_by_label("Name of the new class").fill(MARKUP)
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_text(f"“{MARKUP}” now has 100 rows.")).to_be_visible()
    assert tab.settle().number("labelled") == 13

    tab.page.keyboard.press("Control+z")
    expect(heading(tab)).to_have_text("1 group may be a new class")
    tab.button("Redo").click()
    tab.settle().page.reload()
    tab.settle().button("Export").click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="CSV").click()
    results = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert results["predicted"].tolist() == ["T"] * 100 + ["B"] * 100 + [MARKUP] * 100


def test_a_group_is_skipped_or_given_to_a_known_class(tab):
    tab.button("Skip").click()
    expect(heading(tab)).not_to_contain_text("may be")
    tab.settle().button("Undo").click()
    expect(heading(tab)).to_have_text("1 group may be a new class")
    tab.settle().button("Part of").click()
    tab.page.get_by_role("dialog", name="Part of").get_by_role("button", name="B").click()
    expect(tab.page.get_by_text("“B” now has 200 rows.")).to_be_visible()


def test_a_lasso_inspects_and_labels_many_rows_in_one_edit(tab):
    tab.drag(*round_them(on_map(tab, HIDDEN)))
    expect(tab.page.get_by_role("group", name="Selection")).to_contain_text("100 selected")
    expect(lines(tab).first).to_contain_text("cell-200")
    tab.page.get_by_role("group", name="Selection").get_by_role("button", name="Label as").click()
    tab.page.get_by_role("dialog", name="Label as").get_by_role("textbox").fill("plasma")
    tab.page.keyboard.press("Enter")
    assert tab.settle().number("labelled") == 112
    tab.button("Undo").click()
    assert tab.settle().number("labelled") == 12


def test_without_rows_nobody_is_asked_to_label_them(tab):
    tab.drag(*round_them(on_map(tab, range(len(TABLE)))))
    tab.page.get_by_role("group", name="Selection").get_by_role("button", name="Remove").click()
    expect(heading(tab)).to_have_text("Nothing is solved")


def test_a_finger_draws_the_lasso_in_the_playground(visit):
    stage = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open()
    points = stage.scene().points
    stage.button("Select").tap()
    left = points[:, 0] < 0
    corners = round_them(stage.on_screen(points))
    middle = stage.on_screen([0, 0])[0, 0]
    touch = stage.page.context.new_cdp_session(stage.page)
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], corners, strict=True):
        finger = {"x": min(x, middle), "y": y}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    stage.page.wait_for_timeout(
        300
    )  # Lifted in mid-flight, the finger's next tap only stops a fling.
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    stage.button("Label as").tap()
    stage.page.get_by_role("dialog", name="Label as").get_by_role(
        "button", name="A", exact=True
    ).tap()
    clear = np.abs(points[:, 0]) > 0.1
    assert np.array_equal((stage.scene().labels == 0)[clear], left[clear])


def test_the_table_sorts_searches_scrolls_and_is_linked_with_the_map(tab):
    table, card = tab.page.get_by_test_id("rows"), tab.page.get_by_test_id("row")
    tab.button("All rows").click()
    table.get_by_role("button", name="noise").click()
    order = TABLE.sort_values("noise", ascending=False, kind="stable")["id"]
    expect(lines(tab).first.locator("td").first).to_have_text(order.iloc[0])
    table.get_by_role("group", name="Rows. ").evaluate("node => node.scrollTop = 1e6")
    expect(lines(tab).last.locator("td").first).to_have_text(order.iloc[-1])

    table.get_by_role("textbox").fill("NUMBER 123 ")
    expect(lines(tab)).to_have_count(1)
    expect(lines(tab)).to_contain_text(MARKUP)
    lines(tab).click()
    expect(card).to_contain_text(TABLE["note"][123])
    assert not tab.page.get_by_test_id("discover").locator("img").count()

    # A row that the search leaves out is found among all the rows.
    card.get_by_role("button", name="Close the row").click()
    tab.page.mouse.click(*on_map(tab, [17])[0])
    expect(card.get_by_role("heading")).to_have_text("id cell-17")
    expect(table.locator("tr[aria-current]")).to_be_in_viewport()
    expect(table.locator("tr[aria-current]")).to_contain_text("cell-17")


def test_a_column_widens_for_the_longer_cells_of_a_later_page(tab):
    tab.button("All rows").click()
    expect(lines(tab).first).to_contain_text("cell-0")
    heading = tab.page.get_by_test_id("rows").locator("th").first
    narrow = heading.bounding_box()["width"]
    tab.page.get_by_role("group", name="Rows. ").evaluate("node => node.scrollTop = 1e6")
    expect(lines(tab).last).to_contain_text("cell-299")
    assert heading.bounding_box()["width"] > narrow


def test_a_click_on_the_map_labels_the_row_under_it_and_the_playground_agrees(tab):
    tab.button("Label").click()
    tab.page.mouse.click(*on_map(tab, [250])[0])
    tab.settle().button("Playground").click()
    expect(tab.panel()).to_be_visible()
    expect(tab.panel("PVM")).to_have_attribute("aria-busy", "false")
    assert tab.scene().labels[250] == 0 and tab.number("labelled") == 13


def test_the_file_is_not_shown_without_the_secret(visit, address):
    stage = visit(re.sub(r"open=[^&]+", "open=guess", address)).open()
    assert stage.scene().source is None

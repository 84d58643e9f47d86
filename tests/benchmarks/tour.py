"""Every gesture through the real page: ``python -m tests.benchmarks.tour [SIZE ...]``.

The data are touching 2-D blobs with one label each and the last class unknown, imported as CSV.
A time runs from the gesture's last input event to the frame that shows all four panels solved,
and is the median of three (one at 100,000 points). Import runs from choosing the file, and export
from pressing CSV to the end of the download. A scene too large for a link has no time for it.
"""

import sys
import time
from itertools import count
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import expect, sync_playwright

from ..browser.chromium import launch
from ..browser.serving import Server
from ..browser.stage import Stage
from .stopwatch import until_repainted

SIZES, CLASSES = (300, 2_000, 20_000, 100_000), (2, 20)


def blobs(size, classes):
    truth = np.arange(size) % classes
    centres = 5 * np.column_stack([truth % 5, truth // 5])
    table = pd.DataFrame(centres + np.random.default_rng(1).normal(size=(size, 2))).round(4)
    table.columns = ["x", "y"]
    table["label"] = [f"c{row}" if row < classes - 1 else "" for row in range(size)]
    return table


def wall(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def import_table(stage, table):
    page, revision = stage.page, stage.number("revision")
    upload = {"name": "b.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    stage.button("Your data").click()
    page.locator("input[type=file]").wait_for(state="attached")

    def work():
        page.locator("input[type=file]").set_input_files(upload)
        page.get_by_role("spinbutton", name="Unknown classes").fill("1")
        page.keyboard.press("Enter")
        page.get_by_text("1 unknown class").wait_for()
        stage.button("Import").click()
        expect(stage.root).to_have_attribute("data-revision", str(revision + 1))

    return wall(work)


def export_table(stage):
    stage.button("Share").click()
    button = stage.page.get_by_role("button", name="CSV").first
    button.wait_for()

    def work():
        with stage.page.expect_download() as download:
            button.click()
        download.value.path()

    elapsed = wall(work)
    stage.page.keyboard.press("Escape")
    expect(button).to_be_hidden(timeout=10_000)
    return elapsed


def gestures(stage, points):
    """Return each gesture with the tool that it needs."""
    page, rows = stage.page, count(25)

    def place():
        return stage.on_screen(points[next(rows)])[0]

    def drag():
        start = place()
        stage.drag(start, start + np.array([24, 8]), steps=3)

    def nudge(control):
        return lambda: control.press("ArrowUp")

    sliders = {"γ": "γ smoothness", "τ": "τ norm", "γ′": "γ′ balance", "k": "k neighbours"}
    return {
        "Label": ("Label", lambda: page.mouse.click(*place())),
        "Undo": ("Label", stage.button("Undo").click),
        "P": ("Label", nudge(stage.cell("c0", "unknown 1"))),
        **{name: ("Label", nudge(page.get_by_label(text))) for name, text in sliders.items()},
        "Zoom": ("Label", lambda: stage.plot().press("-")),
        "Move": ("Move", drag),
        "Stroke": ("Draw", drag),
        "Erase": ("Erase", drag),
    }


def measure(stage, size, classes):
    table = blobs(size, classes)
    times = {"Import": import_table(stage.open(), table)}
    stage.traces()
    for name, (tool, gesture) in gestures(stage, table[["x", "y"]].to_numpy()).items():
        stage.button(tool).click()
        repeats = 3 if size < 100_000 else 1
        times[name] = median(until_repainted(stage, gesture) for _ in range(repeats))
        if name in ("γ′", "Erase"):  # Later gestures keep the default γ′, and every label.
            for _ in range(repeats):
                stage.button("Undo").click()
    times["Export"] = export_table(stage)
    if "#scene=" in (link := stage.settle().page.url):
        stage.page.goto("about:blank")
        times["Open a link"] = wall(lambda: (stage.page.goto(link), painted(stage)))
    stage.button("Data sets").click()
    stage.page.locator("[data-name=bar]").click()
    stage.page.get_by_label("Points", exact=True).fill(str(round(50 * np.log10(size / 10))))
    times["Switch data set"] = until_repainted(stage, stage.page.locator("[data-name=moons]").click)
    print(size, classes, {name: round(ms) for name, ms in times.items()}, file=sys.stderr)
    return times


def painted(stage):
    stage.page.wait_for_selector("[data-testid=stage][data-revision]")


def main(sizes):
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(90_000)
        page.on("dialog", lambda dialog: dialog.accept())
        start = time.perf_counter()
        with Server() as server:
            stage = Stage(page, server.url)
            print(f"Server listening: {time.perf_counter() - start:.1f} s")
            for name, query in {
                "First visit": "",
                "Later visit": "",
                "Lesson": "?lesson=unknown",
            }.items():
                page.goto("about:blank")
                elapsed = wall(lambda: (page.goto(server.url + query), painted(stage)))  # noqa: B023
                print(f"{name}: {elapsed / 1000:.1f} s")
            columns = {
                f"{size:,} × {classes}": measure(stage, size, classes)
                for size in sizes
                for classes in CLASSES
            }
    print(
        "\n| ms, by points × classes |",
        " | ".join(columns),
        "|\n|---" + "|--:" * len(columns) + "|",
    )
    for name in next(iter(columns.values())):
        cells = (f"{times[name]:,.0f}" if name in times else "" for times in columns.values())
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or SIZES)

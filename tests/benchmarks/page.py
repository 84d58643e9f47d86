"""The live canvas beside a plain page of four Plotly charts: ``python -m tests.benchmarks.page``.

Both pages show the same scene, solved by the same cached solver on the same grid, in headless
Chromium at 1440 × 900. A time is the median of 15 clicks that each label another point, from the
pointer's release to the first frame in which all four panels show the result.
"""

from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from volumelab.dashboard.scene.gallery import generated_scene

from ..browser.chromium import launch
from ..browser.serving import STREAMLIT_RUN, Server
from ..browser.stage import Stage
from .stopwatch import timed, until_repainted

CLICKS = 15
SIZES = (300, 2000)
VIEWPORT = {"width": 1440, "height": 900}
PLAIN = (
    *STREAMLIT_RUN,
    Path(__file__).with_name("plain_page.py"),
    "--server.address=localhost",
    "--browser.gatherUsageStats=false",
    "--runner.postScriptGC=false",
)
CHARTS_SHOW = (
    "[...document.querySelectorAll('.js-plotly-plot')]"
    ".filter(chart => chart.layout?.meta === {} && chart.querySelector('.point')).length === 4"
)


def rows_to_click(scene):
    return np.random.default_rng(0).choice(np.flatnonzero(~scene.labelled), CLICKS, replace=False)


def our_clicks(stage, scene):
    for place in stage.open(scene).on_screen(scene.points[rows_to_click(scene)]):
        stage.page.mouse.move(*place)
        yield until_repainted(stage, lambda: (stage.page.mouse.down(), stage.page.mouse.up()))


def plain_clicks(page, url, scene):
    page.goto(f"{url}?size={len(scene.points)}")
    page.wait_for_function(CHARTS_SHOW.format(0), timeout=120_000)
    for revision, row in enumerate(rows_to_click(scene), 1):
        page.wait_for_timeout(500)
        box = page.locator(".js-plotly-plot").first.locator(".point").nth(row).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        page.wait_for_timeout(200)
        yield timed(
            page, CHARTS_SHOW.format(revision), lambda: (page.mouse.down(), page.mouse.up())
        )


def main():
    print("| Work | Volume Lab | Plain page | Ratio |\n|---|---|---|---|")
    with Server() as ours, Server(PLAIN) as plain, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=VIEWPORT)
        stage = Stage(page, ours.url)
        for size in SIZES:
            scene = generated_scene("bar", size, unknown=1)
            live, slow = (
                median(our_clicks(stage, scene)),
                median(plain_clicks(page, plain.url, scene)),
            )
            cells = f"{live:.0f} ms | {slow:.0f} ms | {slow / live:.1f}×"
            print(f"| Click to repaint, n = {size:,} | {cells} |")


if __name__ == "__main__":
    main()

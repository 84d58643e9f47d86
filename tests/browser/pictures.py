"""Takes the README's screenshot and animation: ``python -m tests.browser.pictures``."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from volumelab.dashboard.scene.gallery import blank_scene

from .chromium import launch
from .serving import Server
from .stage import Stage

IMAGES = Path(__file__).parents[2] / "docs" / "images"
POINTER = """() => {
  const dot = document.body.appendChild(document.createElement("div"));
  dot.style = "position:fixed;z-index:9999999;width:16px;height:16px;margin:-8px;" +
    "border-radius:50%;background:#fff8;border:2px solid #fff;pointer-events:none";
  addEventListener("pointermove", (event) =>
    Object.assign(dot.style, { left: `${event.x}px`, top: `${event.y}px` }), true);
}"""


def story(stage):
    """Draw a wave, label its ends, add an unknown class, compare and drag P. Yields times."""
    mouse = stage.page.mouse
    stage.button("Draw").click()
    stage.page.get_by_label("Size", exact=True).fill("24")
    stage.page.get_by_label("Density").fill("110")
    path = [stage.spot(0.1 + 0.8 * t, 0.5 - 0.28 * np.sin(6.3 * t)) for t in np.linspace(0, 1, 41)]
    mouse.move(*path[0])
    mouse.down()
    for index, place in enumerate(path):
        mouse.move(*place)
        if index % 4 == 0:
            yield 110
    mouse.up()
    stage.button("Label").click()
    for name, place in (("A", path[2]), ("B", path[-3])):
        stage.button(name).click()
        yield 400
        mouse.click(*place)
        mouse.move(place[0], place[1] + 60)
        yield 800
    stage.button("Add class").click()
    stage.button("Unknown class").hover()
    yield 900
    stage.button("Unknown class").click()
    yield 1200
    stage.button("Compare").click()
    yield 1000
    stage.cell("unknown 1", "A").hover()
    box = stage.cell("unknown 1", "A").bounding_box()
    mouse.down()
    for height in 75 * np.sin(np.linspace(0, 2 * np.pi, 17)):
        mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - height)
        yield 160
    mouse.up()
    yield 1500


def shot(stage):
    stage.settle().page.wait_for_timeout(200)
    return Image.open(io.BytesIO(stage.page.screenshot())).convert("RGB")


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        stage = Stage(browser.new_page(viewport={"width": 1440, "height": 900}), server.url)
        stage.open().traces()
        shot(stage).save(IMAGES / "playground.png", optimize=True)

        page = browser.new_page(viewport={"width": 1200, "height": 720}, color_scheme="dark")
        stage = Stage(page, server.url).open(blank_scene())
        page.evaluate(POINTER)
        frames, lengths = zip(*((shot(stage), length) for length in story(stage)), strict=True)
        first, *rest = frames
        options = {"duration": lengths, "loop": 0, "quality": 75, "method": 6}
        first.save(IMAGES / "drawing.webp", save_all=True, append_images=rest, **options)

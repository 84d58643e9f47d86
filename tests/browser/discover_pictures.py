"""Takes the tutorial's pictures: ``python -m tests.browser.discover_pictures``."""

import io

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from .chromium import launch
from .pictures import IMAGES
from .serving import Server
from .stage import Stage


def save(stage, name):
    stage.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(stage.settle().page.screenshot()))
    picture.save(IMAGES / f"{name}.webp", quality=88)


def main():
    expect.set_options(timeout=120_000)
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        stage = Stage(page, server.url).open(query="?page=discover")
        stage.button("Data sets").click()
        stage.button("Handwritten digits").click()
        expect(stage.button("Neighbours")).to_be_visible()
        page.keyboard.press("Escape")
        save(stage, "discover")
        for digit in "06":
            page.get_by_test_id("cards").get_by_role("textbox").fill(digit)
            stage.button("Name it").click()
            stage.settle()
        stage.button("Classes").click()
        page.locator("[data-key='class 8'] > button").click()
        stage.settle().button("Sort by Doubt").click()
        stage.settle().page.locator(".vl-line").first.click()
        save(stage, "discover-table")


if __name__ == "__main__":
    main()

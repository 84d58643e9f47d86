"""Drives the playground as a user does, and reads back what it shows."""

import numpy as np
from playwright.sync_api import expect

from volumelab.dashboard.scene.link import from_link, to_link

MODULES = "/volumelab/canvas"


class Stage:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.root = page.get_by_test_id("stage")
        self.notice = page.get_by_test_id("notice")

    def open(self, scene=None, query=""):
        fragment = f"#scene={to_link(scene)}" if scene else ""
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}{query}{fragment}")
        return self.settle()

    def settle(self):
        """Wait until every edit is solved and painted, and the link, chart and notes follow."""
        expect(self.root).to_have_attribute("data-settled", "true")
        return self

    def number(self, name):
        return int(self.root.get_attribute(f"data-{name}"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def panel(self, method="MAVR"):
        return self.page.get_by_test_id(f"panel-{method}")

    def plot(self, method="MAVR"):
        return self.panel(method).get_by_role("application")

    def cell(self, row, column):
        return self.page.get_by_label(f"P: {row}, {column}", exact=True)

    def scene(self):
        """Return the scene in the address bar."""
        self.settle()
        return from_link(self.page.evaluate("location.hash").removeprefix("#scene="))

    def pixels(self, points):
        """Return where points of the scene lie within a plot."""
        script = f"async ps => {{ const v = await import('{MODULES}/plot/view.js'); "
        script += "return ps.map(p => v.toPixels(p)) }"
        return np.array(self.page.evaluate(script, np.atleast_2d(points).tolist()))

    def on_screen(self, points, method="MAVR"):
        box = self.plot(method).bounding_box()
        return self.pixels(points) + np.array([box["x"], box["y"]])

    def spot(self, across, down, method="MAVR"):
        """Return the place on the screen that is so far across and down a plot, from 0 to 1."""
        box = self.plot(method).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click_point(self, point, method="MAVR"):
        self.page.mouse.click(*self.on_screen(point, method)[0])

    def drag(self, *places, steps=8):
        self.page.mouse.move(*places[0])
        self.page.mouse.down()
        for place in places[1:]:
            self.page.mouse.move(*place, steps=steps)
        self.page.mouse.up()

    def region_colours(self, points, method="MAVR"):
        """Return the RGBA colour of the painted regions under each point."""
        script = """(canvas, places) => {
            const context = canvas.getContext('2d');
            return places.map(place =>
                [...context.getImageData(...place.map(v => v * devicePixelRatio), 1, 1).data]);
        }"""
        regions = self.panel(method).locator(".vl-regions")
        return np.array(regions.evaluate(script, self.pixels(points).tolist()))

    def traces(self):
        """Return the drawn chart's traces by name."""
        chart = self.settle().page.get_by_test_id("chart")
        expect(chart).to_have_attribute("data-drawn", "true")
        return {trace.get("name"): trace for trace in chart.evaluate("chart => chart.data")}

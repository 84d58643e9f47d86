"""Works the page's controls by mouse or by touch, and never scrolls to reach one."""

import re

import numpy as np
from playwright.sync_api import expect


class Hand:
    """Each name that it is given is one that a reader sees, and is added to ``named``."""

    def __init__(self, stage, touch):
        self.stage, self.page, self.named = stage, stage.page, []
        self._touch = self.page.context.new_cdp_session(self.page) if touch else None

    def _do(self, phase, place=None):
        if self._touch:
            points = [{"x": place[0], "y": place[1]}] if place is not None else []
            self._touch.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
        elif phase == "touchEnd":
            self.page.mouse.up()
        else:
            self.page.mouse.move(*place)
            if phase == "touchStart":
                self.page.mouse.down()

    def drag(self, start, end):
        self._do("touchStart", start)
        for place in np.linspace(start, end, 4)[1:].tolist():
            self._do("touchMove", place)
        if self._touch:  # A finger that is lifted while it moves flings, which eats the next tap.
            self.page.wait_for_timeout(120)
        self._do("touchEnd")

    def tap_at(self, place):
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*place)

    def box(self, control):
        """Return the centre and the size of a control, all of which must be in view."""
        expect(control).to_be_in_viewport(ratio=0.98)
        box = control.bounding_box()
        size = np.array([box["width"], box["height"]])
        return np.array([box["x"], box["y"]]) + size / 2, size

    def tap(self, control):
        self.tap_at(self.box(control)[0].tolist())

    def _find(self, role, name):
        self.named.append(name)
        return self.page.get_by_role(
            role, name=re.compile(f"^{re.escape(name)}( ‖.*| \\(ours\\))?$")
        )

    def press(self, name):
        self.tap(self._find("button", name))
        self.stage.settle()

    def tick(self, name):
        self.tap(self._find("checkbox", name))

    def type(self, name, text):
        self.tap(self._find("spinbutton", name))
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(f"{text}\n")

    def choose(self, name, option):
        menu = self._find("combobox", name)
        self.box(menu)
        menu.select_option(label=option)

    def slide(self, name, share):
        """Drag a slider's thumb to this share of its track."""
        slider = self._find("slider", name)
        centre, (width, _) = self.box(slider)
        now = slider.evaluate("input => input.value / input.max")
        start, end = (np.add(centre, [(each - 0.5) * (width - 14), 0]) for each in (now, share))
        self.drag(start.tolist(), end.tolist())

    def nudge(self, name, pixels):
        """Drag the thumb of one of Streamlit's sliders."""
        self.named.append(name)
        self.page.get_by_role("slider", name=name).wait_for(state="attached")
        centre, _ = self.box(self.page.get_by_test_id("stSliderThumbValue").locator(".."))
        self.drag(centre.tolist(), np.add(centre, [pixels, 0]).tolist())

    def entry(self, row, column, value):
        """Drag an entry of P to a value: up and down by mouse, and sideways by touch."""
        cell = self.stage.cell(row, column)
        centre, _ = self.box(cell)
        pixels = 100 * (value - float(cell.input_value()))
        way = [pixels, 0] if self._touch else [0, -pixels]
        self.drag(centre.tolist(), (centre + way).tolist())
        self.stage.settle()

    def point(self, at, method="MAVR"):
        """Click the point of the scene that is nearest to ``at``."""
        shown = self.stage.scene().shown
        self.tap_at(self.stage.on_screen(shown[np.hypot(*(shown - at).T).argmin()], method)[0])
        self.stage.settle()

    def turn(self, across, up):
        """Drag the ellipse's handle in a direction from its centre."""
        centre, _ = self.box(self.page.locator(".lesson-plot"))
        self.drag(*np.add(centre, [[20, 0], [60 * across, -60 * up]]).tolist())
        self.stage.settle()

"""The playground on a phone, on a low screen, and by keyboard."""

import numpy as np
from playwright.sync_api import expect

from volumelab.dashboard.scene.gallery import first_scene


class Finger:
    """Real touches, which scroll the page as a phone would."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def touch(self, kind, *places):
        points = [{"x": float(x), "y": float(y)} for x, y in places]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, offset):
        self.touch("touchStart", start)
        for share in np.linspace(0.1, 1, 10):
            self.touch("touchMove", np.add(start, share * np.array(offset)))
        self.page.wait_for_timeout(200)  # Or the page would fly on.
        self.touch("touchEnd")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_on_a_phone_swipes_scroll_a_long_press_inspects_and_a_refusal_is_seen(visit):
    stage = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open()
    finger, points = Finger(stage.page), first_scene().points
    finger.touch("touchStart", stage.on_screen(points[150])[0])
    expect(stage.page.locator(".vl-tooltip")).to_contain_text("Point 151")
    finger.touch("touchEnd")
    expect(stage.page.locator(".vl-tooltip")).to_be_visible()

    view, scroller = stage.pixels(points[:2]), stage.page.get_by_test_id("stMain")
    for part in (stage.plot("LGC"), stage.cell("A", "B")):
        top = scroller.evaluate("node => node.scrollTop")
        finger.swipe(centre(part), (6, -180))
        assert scroller.evaluate("node => node.scrollTop") > top + 100
    assert stage.settle().number("revision") == 0
    assert np.array_equal(stage.pixels(points[:2]), view)

    finger.swipe(centre(stage.cell("A", "B")), (130, 0))
    expect(stage.notice).to_contain_text("not positive definite")
    expect(stage.notice).to_be_in_viewport(ratio=1)


def test_explore_p_keeps_its_key_at_800_pixels_and_takes_the_arrow_keys(visit):
    stage = visit(viewport={"width": 1280, "height": 800}).open()
    stage.button("Explore P").click()
    stage.traces()
    expect(stage.page.get_by_text("Class sizes are in")).to_be_in_viewport(ratio=1)
    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        stage.page.keyboard.press(key)
    stage.traces()
    stage.page.keyboard.press("ArrowRight")
    assert stage.scene().P[2, 0] == 0.2


def test_keys_move_one_point_across_another_and_a_rename_keeps_the_focus(stage):
    keyboard = stage.page.keyboard
    stage.button("Draw").click()
    stage.plot().focus()
    for key in ["ArrowUp"] * 12 + ["Enter"] + ["ArrowLeft"] * 3 + ["Enter", "m"]:
        keyboard.press(key)
    passed, moved = stage.scene().points[300:]
    keyboard.down("Shift")
    for _ in range(6):
        keyboard.press("ArrowRight")
        stage.settle()
    keyboard.up("Shift")
    points = stage.scene().points[300:]
    assert points[0].tolist() == passed.tolist() and points[1, 0] > passed[0] > moved[0]

    stage.button("Edit B").press("Enter")
    keyboard.type("bees")
    keyboard.press("Enter")
    expect(stage.button("Edit bees")).to_be_focused()

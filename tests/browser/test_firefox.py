"""The main gestures in Firefox."""

import numpy as np
import pytest

from volumelab.dashboard.scene.gallery import first_scene
from volumelab.dashboard.scene.link import from_link

from .firefox import CONTROL, ENTER, firefox, until
from .stage import MODULES

PLOT = "[data-testid=panel-MAVR] [role=application]"


@pytest.fixture
def tab(server, tmp_path):
    with firefox(tmp_path) as opened:
        address = server.url.replace("localhost", "127.0.0.1")
        opened.browse("navigate", url=address, wait="complete")
        yield opened
        assert not opened.faults


def scene_in(tab):
    until(lambda: tab.evaluate("document.querySelector('[data-settled=true]') !== null"))
    return from_link(tab.evaluate("location.hash").removeprefix("#scene=").partition("&")[0])


def spot(tab, selector, across=0.5, down=0.5):
    box = tab.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
    return np.array([box["x"] + across * box["width"], box["y"] + down * box["height"]])


def on_screen(tab, point):
    pixels = tab.evaluate(f"(await import('{MODULES}/plot/view.js')).toPixels({point.tolist()})")
    return spot(tab, PLOT, 0, 0) + pixels


def choose(tab, name):
    tab.drag(spot(tab, f"[aria-label='{name}']"))


def test_labelling_drawing_moving_erasing_undo_p_a_slider_zooming_and_reloading(tab):
    points = scene_in(tab).points
    tab.drag(on_screen(tab, points[9]))
    assert scene_in(tab).labels[9] == 0

    stroke = spot(tab, PLOT, 0.2, 0.15), spot(tab, PLOT, 0.6, 0.15)
    choose(tab, "Draw")
    tab.drag(*stroke)
    drawn = len(scene_in(tab).points)
    assert drawn > len(first_scene().points) + 30
    choose(tab, "Move")
    tab.drag(on_screen(tab, points[9]), corner := spot(tab, PLOT, 0.9, 0.9))
    assert on_screen(tab, scene_in(tab).points[9]) == pytest.approx(corner, abs=3)
    choose(tab, "Erase")
    tab.drag(*stroke)
    assert len(scene_in(tab).points) < drawn - 30
    tab.press(CONTROL, "z")
    assert len(scene_in(tab).points) == drawn

    choose(tab, "P: A, B")
    for keys in ((CONTROL, "a"), "0", ".", "3", ENTER):
        tab.press(*keys)
    slider = "input[aria-label='γ smoothness']"
    tab.drag(spot(tab, slider), spot(tab, slider, 0.8))
    scene = scene_in(tab)
    assert scene.P[0, 1] == 0.3
    assert scene.settings.gamma > 1e6

    def gap():
        return np.linalg.norm(on_screen(tab, points[0]) - on_screen(tab, points[-1]))

    before, (x, y) = gap(), spot(tab, PLOT).round().astype(int).tolist()
    tab.act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": -200})
    until(lambda: gap() > 1.1 * before)

    scene_in(tab)
    tab.browse("reload", wait="complete")
    assert np.array_equal(scene_in(tab).points, scene.points)
    assert gap() > 1.1 * before
    until(lambda: tab.evaluate("document.querySelector('[data-drawn=true]') !== null"))
    kept = tab.evaluate(f"await (await import('{MODULES}/core/shelf.js')).list()")
    assert [entry["points"] for entry in kept] == [drawn]

"""The regions follow a gesture while it lasts, and end as a fresh solve would."""

import numpy as np
from playwright.sync_api import expect

from volumelab.dashboard.scene.gallery import generated_scene

from .test_playground import assert_shows_the_solvers_answer


def test_mavr_is_repainted_under_a_moving_brush(visit):
    stage = visit().open(generated_scene("blobs", 2000))
    stage.button("Draw").click()
    mouse, (x, y) = stage.page.mouse, stage.spot(0.5, 0.1)
    mouse.move(x, y)
    mouse.down()
    revisions = set()
    for step in range(400):
        mouse.move(x + 150 * np.sin(step / 8), y)
        revisions.add(stage.panel().get_attribute("data-revision"))
        if len(revisions) > 3:
            break
    mouse.up()
    assert len(revisions) > 3
    assert_shows_the_solvers_answer(stage)


def test_hidden_panels_catch_up_when_they_are_shown_again(stage):
    enlarge = stage.panel().get_by_role("button", name="Enlarge")
    enlarge.click()
    stage.settle().button("Erase").click()
    stage.drag(stage.spot(0.3, 0.45), stage.spot(0.4, 0.45))
    expect(stage.settle().panel("LGC")).to_have_attribute("data-revision", "0")
    enlarge.click()
    assert len(assert_shows_the_solvers_answer(stage).points) < 300

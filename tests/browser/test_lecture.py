"""Compare, Play, and links that carry the look."""

from dataclasses import replace

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.model import NONE


def panel(stage, index):
    return stage.page.locator(".vl-panel").nth(index)


def regions(stage, index):
    return panel(stage.settle(), index).locator(".vl-regions").evaluate("node => node.toDataURL()")


def test_the_first_screen_fits_and_shows_only_compare_and_one_play(visit):
    stage = visit(viewport={"width": 1280, "height": 720}).open()
    for name in "Compare", "Play":
        expect(stage.button(name)).to_be_in_viewport(ratio=1)
    expect(stage.page.locator(".vl-keep:visible")).to_have_count(0)
    overflows = (
        "node => node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth"
    )
    for part in "[data-testid=stMain]", ".vl-side":
        assert not stage.page.locator(part).evaluate(overflows)


def test_a_pinned_copy_stays_while_the_first_panel_follows_and_a_link_carries_it(stage, visit):
    before = regions(stage, 0)
    stage.button("Compare").click()
    assert regions(stage, 1) == before
    stage.button("P₅").click()
    assert regions(stage, 1) == before != regions(stage, 0)
    heads = stage.page.locator(".vl-difference")
    expect(heads).to_have_text(["P₅", "P = I", "", ""])

    student = visit()
    student.page.goto(stage.page.evaluate("location.href"))
    assert regions(student, 1) == before
    student.button("Pin panel 2").click()
    assert regions(student, 1) == regions(student, 0) != before


def test_play_pauses_resumes_is_one_step_of_undo_and_is_saved(stage):
    cell, page = stage.cell("unknown 1", "A"), stage.page
    cell.click()
    stage.button("Play").click()
    page.wait_for_function("cell => cell.value > -0.8 && cell.value < 0", arg=cell.element_handle())
    stage.button("Pause").click()
    paused = stage.scene().P[2, 0]
    assert -0.8 < paused < 0.95 and float(cell.input_value().replace("−", "-")) == paused
    stage.button("Play").click()
    expect(cell).to_have_value("0.95")
    expect(stage.button("Play")).to_be_visible()
    stage.button("Undo").click()
    np.testing.assert_array_equal(stage.scene().P, np.eye(3))

    stage.button("Share").click()
    expect(page.get_by_role("combobox", name="Animation of")).to_have_value("P[A, unknown 1]")
    with page.expect_download() as arriving:
        page.get_by_role("button", name="GIF").click()
    assert Image.open(arriving.value.path()).n_frames == 25


def test_with_reduced_motion_each_press_is_one_jump(visit):
    stage, gammas = visit(reduced_motion="reduce").open(), []
    for _ in range(3):
        stage.button("Play").click()
        gammas.append(stage.scene().settings.gamma)
    np.testing.assert_allclose(gammas, 1e6 ** (np.arange(3) / 8), rtol=0.01)
    stage.cell("B", "A").press("Space")
    assert stage.scene().P[1, 0] == -0.95


def test_a_shared_link_opens_at_the_same_zoom_with_the_same_overlays(stage, visit):
    stage.panel("LGC").get_by_role("button", name="Enlarge").click()
    stage.button("Show").click()
    stage.page.get_by_label("Graph edges").check()
    stage.page.keyboard.press("Escape")
    stage.settle().page.mouse.move(*stage.spot(0.3, 0.4, "LGC"))
    stage.page.mouse.wheel(0, -400)
    stage.page.wait_for_function("location.hash.includes('&view=')")
    stage.settle().button("Share").click()
    link = stage.page.get_by_test_id("stCode").locator("code").text_content()
    assert link == stage.page.evaluate("location.href")

    student = visit()
    student.page.goto(link)
    expect(student.panel("MAVR")).to_be_hidden()
    points = first_scene().points[:3]
    np.testing.assert_allclose(student.settle().pixels(points), stage.pixels(points), atol=0.5)
    student.button("Show").click()
    expect(student.page.get_by_label("Graph edges")).to_be_checked()


def test_a_multi_label_scene_fills_every_panel_and_offers_no_pins(visit):
    scene = apply_edit(generated_scene("blobs", 90), {"op": "multilabel", "on": True})
    stage = visit().open(scene)
    for method in scene.settings.panels:
        strengths = stage.region_colours(scene.points, method)[:, 3]
        assert strengths[scene.truth == 0].min() > strengths[scene.truth != 0].max(), method
    expect(stage.button("Suggest points")).to_be_hidden()


def test_a_multi_label_scene_offers_no_overlay_that_it_cannot_draw(stage):
    novelty = stage.page.get_by_label("Novelty")
    stage.button("Show").click()
    novelty.check()
    stage.page.keyboard.press("Escape")
    stage.button("Settings").click()
    stage.page.get_by_label("Several labels for one point").check()
    expect(stage.notice).to_contain_text("Showing the selected label")
    stage.button("Show").click()
    expect(stage.page.get_by_role("radio", name="Classes")).to_be_checked()
    expect(novelty).to_be_hidden()


def test_no_red_ring_is_not_passed_off_as_no_mistake(visit):
    stage = visit().open(replace(first_scene(), truth=np.full(300, NONE, dtype=np.int16)))
    stage.button("Show").click()
    stage.page.get_by_label("Mistakes").check()
    expect(stage.notice).to_contain_text("No mistakes can be marked")


def test_a_sweep_goes_on_from_its_place_when_a_lesson_is_redrawn(visit):
    stage = visit(reduced_motion="reduce").open(query="?lesson=constraint&step=2")
    caption, taus = stage.page.locator("figcaption"), []
    for _ in range(2):
        expect(caption).to_contain_text("band")
        before = caption.text_content()
        stage.button("Play").click()
        expect(caption).not_to_have_text(before)
        taus.append(stage.scene().settings.tau_factor)
    assert taus[1] > taus[0]

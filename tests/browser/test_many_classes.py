"""The chips and the P editor with as many classes as a scene holds."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from volumelab.dashboard.scene.gallery import blank_scene
from volumelab.dashboard.scene.model import NONE, SceneClass


def hundred():
    truth = np.arange(1500, dtype=np.int16) % 100
    noise = np.random.default_rng(0).normal(size=(1500, 2)).round(2)
    return replace(
        blank_scene(),
        points=7 * np.column_stack([truth % 13, truth // 13]) + noise,
        labels=np.where(np.arange(1500) < 98, truth, np.int16(NONE)),
        truth=truth,
        classes=tuple(SceneClass(index, f"cell type {index}", index < 98) for index in range(100)),
        P=np.eye(100),
    )


def test_a_class_is_found_by_name_and_its_row_of_p_edited(visit):
    stage = visit().open(hundred())
    for part in (stage.panel("PVM"), stage.page.get_by_test_id("chart")):
        expect(part).to_be_in_viewport(ratio=1)
    stage.page.get_by_label("Find a class").fill("TYPE 9")
    expect(stage.root.locator(".vl-chip:visible")).to_have_count(11)
    stage.page.get_by_label("Find a class").fill("87")
    stage.page.keyboard.press("Enter")
    expect(stage.button("cell type 87")).to_be_in_viewport(ratio=0.9)
    expect(stage.root.locator(".vl-cell")).to_have_count(100)
    stage.cell("cell type 87", "cell type 99").fill("-0.4")
    stage.page.keyboard.press("Enter")
    assert stage.scene().P[99, 87] == -0.4
    expect(stage.page.get_by_label("Entry to sweep", exact=True).locator("option")).to_have_count(
        100
    )

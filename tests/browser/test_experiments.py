"""The Experiments page: charts fill in, a run can be cancelled, and results can be taken away."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from volumelab.dashboard.experiments import sweep
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene


def open_experiments(stage, title):
    stage.page.get_by_text("Experiments", exact=True).click()
    stage.page.get_by_text(title, exact=True).click()
    return stage.page


def run(page, draws):
    page.get_by_label("Draws", exact=True).fill(str(draws))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Run").click()


def download(page):
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Download CSV").click()
    return pd.read_csv(arriving.value.path())


def charts(page):
    return page.locator("[class*=st-key-chart-]:not(.st-key-chart-waiting) .js-plotly-plot")


def test_figure5_plots_while_it_runs_and_keeps_its_results_when_cancelled(stage):
    page = open_experiments(stage, "Figure 5")
    run(page, 100)
    expect(charts(page)).to_have_count(6)
    expect(page.get_by_text("Running:")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped:")).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    expect(charts(page)).to_have_count(6)
    table = download(page)
    assert len(table) == 3 * 123 and set(table["draws"]) == {100} and table["finished"].max() < 1


def test_the_users_scene_gives_the_librarys_figures_and_survives_the_visit(visit):
    stage = visit().open(generated_scene("bar", 90))
    scene = stage.scene()
    page = open_experiments(stage, "Your scene")
    expect(page.get_by_text("90 points, classes")).to_be_visible()
    run(page, 2)
    expect(page.get_by_text("Finished:")).to_be_visible()
    expected = sweep(scene, factors=["labels", "l", "gamma"], draws=2).run()
    pd.testing.assert_frame_equal(download(page), expected, check_dtype=False)
    expect(charts(page)).to_have_count(3)
    plotted = charts(page).first.evaluate("chart => Array.from(chart._fullData[0].y)")
    np.testing.assert_allclose(plotted, expected["error"][:4])

    page.get_by_label("Seed", exact=True).fill("5")
    page.reload()
    expect(charts(page)).to_have_count(3)
    expect(page.get_by_text("2 draws with seed 0")).to_be_visible()
    expect(page.get_by_test_id("stCode")).to_contain_text("labels l gamma --draws 2 --seed 0")
    expect(page.get_by_text("of an earlier scene")).to_have_count(0)

    page.get_by_text("Playground", exact=True).click()
    page.wait_for_url(lambda url: "experiments" not in url and "#scene=" in url)
    np.testing.assert_array_equal(stage.scene().labels, scene.labels)
    stage.button("Reveal").click()
    open_experiments(stage.settle(), "Your scene")
    expect(page.get_by_text("of an earlier scene")).to_be_visible()


def test_a_scene_without_true_classes_says_what_to_do(visit):
    page = open_experiments(visit().open(blank_scene()), "Your scene")
    expect(page.get_by_text("Pick a data set, draw with the true class")).to_be_visible()
    expect(page.get_by_role("button", name="Run")).to_have_count(0)

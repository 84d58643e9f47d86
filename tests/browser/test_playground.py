"""Drawing, labelling and editing P in the real page, checked against the solver."""

import numpy as np
import pytest
from playwright.sync_api import expect

from volumelab.dashboard.analysis import palette
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.gallery import blank_scene, first_scene
from volumelab.dashboard.scene.model import NONE
from volumelab.solver import solve_mavr

RGB = np.array([list(bytes.fromhex(palette.colour(index)[1:])) for index in range(NONE, 5)])


def painted_classes(stage, scene, method):
    colours = stage.region_colours(scene.points, method)[:, None, :3]
    return np.linalg.norm(colours - RGB, axis=2).argmin(axis=1) + NONE


def assert_shows_the_solvers_answer(stage):
    """Compare every panel's pixels and error, and the chart's root, with a fresh solve."""
    scene = stage.scene()
    outcomes = solve(scene).outcomes
    for method, outcome in outcomes.items():
        # Smoothing blends the colours at points that touch a boundary.
        assert np.mean(painted_classes(stage, scene, method) == outcome.predicted) > 0.97
        expect(stage.panel(method)).to_contain_text(f"error {100 * outcome.error:.1f}%")
    traces = stage.traces()
    assert traces["MAVR"]["customdata"] == pytest.approx([outcomes["MAVR"].model.rho_])
    assert traces["BAVR"]["customdata"] == pytest.approx(outcomes["BAVR"].model.rho_)
    crossing = np.interp(traces["MAVR"]["x"], traces["g"]["x"], traces["g"]["y"])
    assert crossing == pytest.approx([0], abs=1e-6)
    return scene


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_the_first_screen_is_solved_and_fits_without_scrolling(stage):
    assert_shows_the_solvers_answer(stage)
    for part in (stage.panel("PVM"), stage.page.get_by_test_id("chart")):
        expect(part).to_be_in_viewport(ratio=1)


def test_draw_label_and_undo(visit):
    stage = visit().open(blank_scene())
    expect(stage.notice).to_contain_text("Draw some points")
    stage.button("Draw").click()
    stage.page.get_by_label("Record true class").check()
    for name, down in (("A", 0.3), ("B", 0.7)):
        stage.button(name).click()
        stage.drag(stage.spot(0.1, down), stage.spot(0.9, down))
    drawn = stage.scene()
    assert set(drawn.truth[drawn.points[:, 1] > 0]) == {0}
    expect(stage.notice).to_contain_text("No point has a label")

    stage.button("Label").click()
    for name, row, method in (("A", 0, "MAVR"), ("B", -1, "PVM")):
        stage.button(name).click()
        stage.click_point(drawn.points[row], method)
    assert assert_shows_the_solvers_answer(stage).labels[[0, -1]].tolist() == [0, 1]
    stage.click_point(drawn.points[-1])
    assert stage.settle().number("labelled") == 1

    for _ in range(4):
        stage.button("Undo").click()
    assert stage.settle().number("points") == np.count_nonzero(drawn.truth == 0)
    stage.page.keyboard.press("Control+Shift+Z")
    assert np.array_equal(stage.scene().points, drawn.points)


def test_dragging_a_cell_of_p_moves_the_regions_and_undoes_in_one_step(stage):
    before = painted_classes(stage, first_scene(), "MAVR")
    start = centre(stage.cell("unknown 1", "A"))
    stage.drag(start, start - [0, 60])
    scene = assert_shows_the_solvers_answer(stage)
    assert scene.P[0, 2] == scene.P[2, 0] == 0.6
    expect(stage.cell("A", "unknown 1")).to_have_value("0.6")
    expect(stage.root).to_contain_text("Eigenvalues 0.4, 1, 1.6")
    assert np.count_nonzero((painted_classes(stage, scene, "MAVR") == 2) != (before == 2)) >= 20
    stage.button("Undo").click()
    assert np.array_equal(painted_classes(stage.settle(), scene, "MAVR"), before)


def test_typed_cells_all_apply_and_a_preset_replaces_them(stage):
    for row, column, text in (("A", "B", "0.2"), ("B", "B", "2"), ("unknown 1", "A", "-0,3")):
        stage.cell(row, column).click()
        stage.page.keyboard.type(text)
    stage.button("P₅").click()
    assert stage.scene().P.tolist() == [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
    stage.button("Undo").click()
    assert stage.scene().P.tolist() == [[1, 0.2, -0.3], [0.2, 2, 0], [-0.3, 0, 1]]


def test_an_invalid_p_keeps_the_last_valid_one_and_offers_the_nearest(stage):
    stage.cell("A", "B").fill("3")
    stage.page.keyboard.press("Enter")
    expect(stage.notice).to_contain_text("not positive definite")
    expect(stage.cell("A", "B")).to_have_value("0")
    stage.button("Use the nearest valid P").click()
    assert stage.scene().P[0, 1] == pytest.approx(1.975)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("γ smoothness", "gamma"),
        ("τ norm", "tau_factor"),
        ("γ′ balance", "balance"),
        ("k neighbours", "n_neighbors"),
    ],
)
def test_a_slider_updates_while_it_is_held(stage, name, setting):
    stage.page.mouse.move(*centre(stage.page.get_by_label(name)))
    stage.page.mouse.down()
    stage.page.mouse.move(*(centre(stage.page.get_by_label(name)) - [20, 0]), steps=4)
    held = assert_shows_the_solvers_answer(stage).settings
    assert getattr(held, setting) != getattr(first_scene().settings, setting)
    stage.page.mouse.up()
    stage.button("Undo").click()
    assert stage.scene().settings == first_scene().settings


def test_the_paths_of_rho_pass_through_the_solvers_values(stage):
    model = solve(first_scene()).outcomes["MAVR"].model
    stage.button("ρ by γ").click()
    traces = stage.traces()
    assert (traces["now"]["x"], traces["now"]["customdata"]) == ([1e4], [pytest.approx(model.rho_)])
    gamma, rho = (traces["MAVR"][key][22] for key in ("x", "customdata"))
    solution = solve_mavr(model.laplacian_, model.targets_, gamma=gamma, tau=np.sqrt(3))
    assert rho == pytest.approx(solution.rho, rel=1e-6)


@pytest.mark.parametrize(
    ("tool", "count", "before"), [("Draw", "points", 300), ("Label", "labelled", 2)]
)
def test_of_fifty_fast_clicks_fifty_arrive(stage, tool, count, before):
    stage.button(tool).click()
    for place in stage.on_screen(first_scene().points[first_scene().labels == NONE][:50]):
        stage.page.mouse.click(*place)
    assert stage.settle().number(count) == before + 50


def test_erase_move_zoom_and_pan(stage):
    points = first_scene().points
    stage.button("Move").click()
    stage.drag(stage.on_screen(points[7])[0], stage.spot(0.5, 0.05))
    moved = stage.scene().points
    assert np.flatnonzero((moved != points).any(axis=1)).tolist() == [7]
    assert stage.on_screen(moved[7])[0] == pytest.approx(stage.spot(0.5, 0.05), abs=1)

    stage.button("Erase").click()
    stage.page.mouse.click(*stage.spot(0.5, 0.05))
    assert stage.settle().number("points") == 299

    fitted = stage.pixels(points[:2])
    stage.page.mouse.move(*stage.on_screen(points[0])[0])
    stage.page.mouse.wheel(0, -100)
    stage.button("Label").click()
    stage.drag(stage.spot(0.5, 0.5), np.add(stage.spot(0.5, 0.5), [30, 10]))
    zoomed = stage.settle().pixels(points[:2])
    assert zoomed[0] == pytest.approx(fitted[0] + [30, 10], abs=1)
    assert np.ptp(zoomed, axis=0) == pytest.approx(np.exp(0.2) * np.ptp(fitted, axis=0))


def test_a_tap_draws_one_point_on_a_phone(visit):
    stage = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open()
    stage.button("Draw").tap()
    stage.page.touchscreen.tap(*stage.spot(0.5, 0.2))
    assert stage.settle().number("points") == 301
    assert stage.page.get_by_test_id("stMain").evaluate("node => node.scrollWidth") <= 390


def test_the_keyboard_alone_labels_and_edits_p(stage):
    stage.plot().focus()
    for key in ("2", "ArrowRight", "ArrowDown", "Enter"):
        stage.page.keyboard.press(key)
    stage.cell("A", "B").focus()
    for _ in range(3):
        stage.page.keyboard.press("ArrowDown")
    scene = stage.scene()
    assert (np.count_nonzero(scene.labels == 1), scene.P[1, 0]) == (2, -0.15)

"""What lessons 1 to 3 say, step by step."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from volumelab.dashboard.figures.bracket import bracket_figure
from volumelab.dashboard.lessons.volumes import ellipse, labelling_volumes

from .student import step


def test_two_labels_are_enough():
    seen = step("spreading", 1)
    X, truth, labelled = seen.scene.points, seen.scene.truth, seen.scene.labelled
    assert (len(X), labelled.sum()) == (200, 2)
    nearest = KNeighborsClassifier(1).fit(X[labelled], truth[labelled])
    assert nearest.score(X, truth) < 2 / 3
    assert seen.error("LGC") == 0
    tip = (0.5, -0.25)
    assert truth[seen.row(tip)] == seen.ids["A"]
    assert 120 < seen.click(tip, "B").size("B", "LGC") < 180
    assert seen.click(tip, "B").click(tip, "B").error("LGC") == 0


def test_lgc_has_a_closed_form_and_gamma_sets_its_reach():
    seen = step("spreading", 2)
    model = seen.model("LGC")
    H = np.linalg.solve(np.eye(200) + 99 * model.laplacian_, model.targets_)
    np.testing.assert_allclose(model.response_, H, atol=1e-10)
    for column, tip in enumerate([(0.5, -0.25), (-0.5, 0.25)]):
        arrives = seen.set(gamma=1).model("LGC").response_[seen.row(tip), column]
        assert arrives < H[seen.row(tip), column] / 1000


def test_a_wide_graph_takes_short_cuts():
    seen = step("spreading", 3)
    assert seen.scene.settings.sigma == pytest.approx(6 * step("spreading", 2).scene.settings.sigma)
    assert seen.error("LGC") > 0.2
    assert seen.set(sigma=0.2).error("LGC") > 0 == seen.set(sigma=0.1).error("LGC")


def test_a_narrow_graph_falls_into_islands():
    seen = step("spreading", 4)
    assert np.mean(seen.predicted("LGC") == -1) > 1 / 3
    assert seen.set(n_neighbors=4).error("LGC") > 0 == seen.set(n_neighbors=5).error("LGC")


def test_laplace_collapses_in_many_dimensions_until_it_has_more_labels():
    seen = step("spreading", 5)
    assert seen.scene.points.shape[1] == 20 and seen.scene.labelled.sum() == 3
    assert seen.error("Laplace") > 0.5 and seen.error("Poisson") < 0.1
    assert seen.model("Laplace").response_[~seen.scene.labelled].std(axis=0).max() < 0.05
    errors = [
        [seen.edit("reveal", per_class=more, seed=seed).error("Laplace") for seed in range(5)]
        for more in (1, 12)
    ]
    assert np.median(errors[0]) > 0.15 > max(errors[1])


@pytest.mark.parametrize("w", [-0.9, -0.3, 0, 0.6, 0.9])
def test_the_quadrants_have_the_volumes_that_counting_gives(w):
    side = np.arange(0.002, 2.4, 0.004)
    x, y = np.meshgrid(side, side)
    counted = [np.sum(x**2 + y**2 - 2 * w * sign * x * y <= 1) * 0.004**2 for sign in (1, -1) * 2]
    areas = ellipse(w).areas
    np.testing.assert_allclose(areas, counted, rtol=1e-3)
    assert np.sign(areas[0] - areas[1]) == np.sign(w)


def test_close_pairs_share_a_class():
    assert step("volume", 1).predicted().tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("w", [0.6, -0.4])
def test_v_is_least_and_greatest_on_the_axes(w):
    space = ellipse(w)
    V = space.approximation
    np.testing.assert_allclose(V[[45, 135]], [1 - w, 1 + w])
    np.testing.assert_allclose([V.min(), V.max()], sorted([1 - w, 1 + w]))
    x, y = space.rim.T
    np.testing.assert_allclose(x**2 + y**2 - 2 * w * x * y, 1)


def test_v_of_a_labelling_is_the_share_that_it_cuts():
    seen = step("volume", 3)
    V, W, classes = labelling_volumes(seen.results), seen.model().affinity_, seen.predicted()
    assert V["MAVR's"] == pytest.approx(W[classes[:, None] != classes].sum() / W.sum())
    assert V["MAVR's"] < V["Nearest label"] / 10
    assert V["Shuffled"] == pytest.approx(0.5, abs=0.05)
    assert V["All one class"] == pytest.approx(0, abs=1e-12)
    wide = seen.set(sigma=0.6)
    assert labelling_volumes(wide.results)["Nearest label"] > 5 * V["Nearest label"]
    assert max(wide.size("A"), wide.size("B")) > 190


def test_p_prices_each_border():
    seen = step("volume", 4)
    cheap, dear = seen.entry("A", "B", 0.6), seen.entry("A", "B", -0.6)
    low, middle, high = (labelling_volumes(each.results) for each in (cheap, seen, dear))
    for name in "MAVR's", "Nearest label", "Shuffled":
        assert low[name] < middle[name] < high[name]
    P, W, classes = cheap.scene.P, cheap.model().affinity_, cheap.predicted()
    prices = (np.add.outer(P.diagonal(), P.diagonal()) - 2 * P)[np.ix_(classes, classes)]
    assert low["MAVR's"] == pytest.approx((prices * W).sum() / 2 / W.sum())


def test_the_root_gives_h_and_gamma_moves_the_poles():
    seen = step("constraint", 1)
    model = seen.model()
    H = np.linalg.solve(99 * model.laplacian_ - model.rho_ * np.eye(300), model.targets_)
    np.testing.assert_allclose(model.response_, H, atol=1e-7)
    assert np.linalg.norm(H) == pytest.approx(np.sqrt(3))
    poles = model.secular_.poles(3)
    np.testing.assert_allclose(poles, 99 * np.linalg.eigvalsh(model.laplacian_)[:3], atol=1e-4)
    assert poles[0] == 0 < poles[1]
    np.testing.assert_allclose(seen.set(gamma=990).model().secular_.poles(3), 10 * poles, 1e-3)


@pytest.mark.parametrize("factor", [1, 10])
def test_the_root_lies_in_its_bracket(factor):
    secular = step("constraint", 2).set(tau_factor=factor).model().secular_
    assert secular.bracket == pytest.approx((-1 / factor, 0))
    assert -1 / factor <= secular.rho < 0
    g = secular.g(np.linspace(-1 / factor, -1e-6, 200))
    assert g[0] <= 0 < g[-1] and (np.diff(g) > 0).all()


def test_the_band_is_drawn_a_tenth_as_wide_on_the_same_axis():
    seen = step("constraint", 2)
    before, after = (
        bracket_figure(each.results).figure for each in (seen, seen.set(tau_factor=10))
    )
    assert before["layout"] == after["layout"] and "type" not in before["layout"]["xaxis"]
    assert np.ptp(after["data"][0]["x"]) == pytest.approx(np.ptp(before["data"][0]["x"]) / 10)


def test_lgc_is_rho_minus_one():
    seen = step("constraint", 3)
    assert -0.2 < seen.model().rho_ < 0
    assert seen.error() < seen.error("LGC") / 2
    stretched = seen.set(gamma=-99 / seen.model().rho_)
    np.testing.assert_array_equal(stretched.predicted("LGC"), seen.predicted())
    free = seen.set(constrained=False)
    assert free.model().rho_ == -1
    np.testing.assert_array_equal(free.predicted(), free.predicted("LGC"))


def test_bavr_has_a_root_for_each_class_and_no_p():
    seen = step("constraint", 4)
    assert len(set(seen.model("BAVR").rho_.round(4))) == 3
    related = seen.entry("A", "B", 0.8)
    assert abs(related.model().rho_ - seen.model().rho_) > 0.01
    np.testing.assert_array_equal(related.model("BAVR").response_, seen.model("BAVR").response_)


def test_a_mirrored_scene_is_the_hard_case():
    seen = step("constraint", 5)
    model = seen.model("BAVR")
    assert model.rho_.tolist() == [0, 0]
    y = model.targets_[:, 0] - model.targets_[:, 1]
    assert y @ np.sqrt(model.affinity_.sum(axis=1)) == pytest.approx(0, abs=1e-12)
    assert np.linalg.norm(np.linalg.pinv(99 * model.laplacian_, 1e-10) @ np.sign(y)) < np.sqrt(2)
    for point in seen.scene.points[~seen.scene.labelled]:
        assert (seen.click(tuple(point), "A").model("BAVR").rho_ < -0.01).all()

"""What lessons 4 to 6 say, step by step."""

import numpy as np

from volumelab.dashboard.analysis.differences import title_of
from volumelab.dashboard.scene.pins import panel_keys

from .student import step

PRESETS = ("P1", "P2", "P3", "P4")


def test_only_p3_finds_the_corner():
    seen = step("unknown", 1)
    assert not seen.model().response_[:, 3].any()
    assert seen.size("D") == 0
    assert [seen.preset(name).size("D") for name in PRESETS] == [0, 0, 50, 0]


def test_p3_needs_both_neighbours():
    seen = step("unknown", 2)
    assert seen.scene.P[3].tolist() == [0, 1, 1, 3]
    keys = panel_keys(seen.scene)
    assert [title_of(seen.scene, key) for key in keys] == [f"MAVR · P{digit}" for digit in "₁₂₃₄"]
    assert [seen.size("D", key) for key in keys] == [0, 0, 50, 0] and seen.error() == 0
    ties = [seen.model(key).P[3, 1:3].min() > 0 for key in keys]
    assert ties == [False, False, True, True] and seen.model(keys[3]).P[3, 0] > 0
    assert seen.entry("C", "D", 0).size("D") < 10


def test_balance_fills_the_unknown_class():
    seen = step("unknown", 3)
    assert seen.size("C") > 50 and (seen.scene.truth[seen.predicted() == 2] == 2).mean() > 0.9
    assert seen.size("C", "BAVR") == 0 == seen.set(balance=0).size("C")
    assert seen.entry("A", "C", 0.6).size("C") > 2 * seen.entry("A", "C", -0.6).size("C")


def test_the_balance_formula_is_the_papers():
    H = step("unknown", 3).model().response_
    totals = H.sum(axis=0)
    papers = np.trace(H.T @ np.ones((300, 300)) @ H @ (np.eye(3) - 1 / 3))
    np.testing.assert_allclose(np.sum((totals - totals.mean()) ** 2), papers, rtol=1e-5)


def test_p5_finds_the_clutter():
    seen = step("unknown", 4)
    assert seen.error() > 0.1
    assert seen.preset("P5").error() == 0 < seen.preset("P5").error("LGC") == seen.error("LGC")


def test_mavr_keeps_the_smile_whole():
    seen = step("unknown", 5)
    outline = seen.scene.truth == seen.ids["A"]
    assert outline.sum() > 4 * np.sum(seen.scene.truth == seen.ids["D"])
    assert seen.error() == 0 and seen.model().rho_ > -0.2
    assert 0.17 < seen.error("LGC") < 0.25
    assert np.mean(seen.predicted("LGC")[outline] == seen.ids["D"]) > 0.3
    np.testing.assert_array_equal(seen.set(constrained=False).predicted(), seen.predicted("LGC"))


def test_no_p_suits_every_scene():
    lines, smile = step("unknown", 6), step("unknown", 5)
    assert lines.error("LGC") == 0 and lines.error() > 0.25
    assert [lines.preset(name).error() == 0 for name in PRESETS] == [False, False, True, False]
    assert max(("I", *PRESETS), key=lambda name: smile.preset(name).error()) == "P3"


def test_the_label_of_highest_degree_takes_everything():
    seen = step("failures", 1)
    model, labelled = seen.model(), seen.scene.labelled
    np.testing.assert_array_equal(seen.scene.labels[labelled], seen.scene.truth[labelled])
    assert seen.size("A") > 290
    roots = np.sqrt(model.affinity_.sum(axis=1))
    assert (roots @ model.targets_).argmax() == seen.ids["A"]
    leading = np.outer(roots, roots @ model.targets_) / (-model.rho_ * roots @ roots)
    assert np.linalg.norm(model.response_ - leading) < 0.15 * np.linalg.norm(model.response_)
    assert seen.error("LGC") < 0.05 and seen.set(gamma=1e4).size("A", "LGC") > 290


def test_balanced_labels_prevent_the_collapse():
    seen = step("failures", 2)
    assert seen.set(label_weighting="none").scene.settings == step("failures", 1).scene.settings
    models = step("failures", 1).model(), seen.model()
    plain, balanced = (np.sqrt(each.affinity_.sum(axis=1)) @ each.targets_ for each in models)
    assert np.ptp(balanced) < 0.01 * balanced.mean() and np.ptp(plain) > 0.1 * plain.mean()
    assert seen.error() < 0.05
    assert all(seen.set(gamma=1e4).error(name) < 0.1 for name in ("MAVR", "BAVR", "LGC"))


def test_seeds_break_the_tie():
    seen = step("failures", 3)
    H = seen.model().response_
    np.testing.assert_allclose(H[:, 2], H[:, 3], atol=1e-12)
    assert seen.model().tied_ == [(2, 3)] and seen.size("C") > 0 == seen.size("D")
    assert 0.22 < seen.error() < 0.28
    seeded = seen.set(seeding=True)
    assert sorted(seen.scene.truth[seeded.model().seeds_]) == [2, 3]
    assert seeded.error() < 0.02


def test_the_robust_mode_finds_the_ring():
    seen = step("failures", 4)
    assert np.mean(seen.scene.truth == seen.ids["C"]) == 0.5
    assert seen.error() > 0.1
    robust = seen.edit("mode", mode="robust")
    settings = robust.scene.settings
    assert (settings.label_weighting, settings.seeding, settings.graph) == ("balanced", True, "knn")
    assert settings.gamma > 99 and settings.balance == 0
    assert robust.error() < 0.02 and robust.error("LGC") > 0.4
    assert robust.set(share_seeds=True).error("LGC") < 0.02


def shares(seen):
    """Return, for each true group, the share of its points that has each label."""
    truth = seen.scene.truth
    return np.array([seen.predicted()[truth == group].mean(axis=0) for group in np.unique(truth)])


def test_corners_have_both_labels_one_or_neither():
    expected = [[1, 1], [1, 0], [0, 1], [0, 0]]
    np.testing.assert_allclose(shares(step("multilabel", 1)), expected, atol=0.1)


def test_a_negative_label_holds_back_only_its_own_class():
    seen = step("multilabel", 2)
    denied = seen.click((1, 1), "top")
    assert denied.scene.marks[seen.row((1, 1)), 0] == -1
    assert shares(denied)[1, 0] < 0.1
    assert np.mean(denied.predicted()[:, 1] != seen.predicted()[:, 1]) < 0.03


def test_p_lends_one_label_to_another():
    seen = step("multilabel", 3)
    assert not seen.model().response_[:, 1].any() and not seen.predicted()[:, 1].any()
    for value, pets in (-0.5, [1, 0]), (0.5, [0, 1]):
        related = seen.entry("furry", "pet", value)
        assert not any(related.predicted(name)[:, 1].any() for name in ("BAVR", "LGC", "PVM"))
        ends = shares(related)[:2]
        np.testing.assert_allclose(ends, np.transpose([[1, 0], pets]), atol=0.1)

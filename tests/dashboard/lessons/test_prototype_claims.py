"""What lesson 8 says, step by step."""

import numpy as np

from volumelab.dashboard.lessons.prototypes import landscape, margins, nystrom_errors

from .student import step


def test_thirty_prototypes_trace_the_moons():
    seen = step("prototypes", 1)
    assert (len(seen.scene.points), len(seen.model("PVM").prototypes_)) == (600, 30)
    assert seen.error("PVM") == 0
    assert seen.set(n_prototypes=6).error("PVM") > 0.1


def test_k_means_beats_random_landmarks():
    seen = step("prototypes", 2)
    errors = nystrom_errors(seen.scene.points)
    assert len(errors["random"]) == 5
    assert all(errors["k-means"][count] < error for count, error in errors["random"].items())
    few = seen.set(n_prototypes=16)
    assert few.error("PVM") < 0.05 and few.error("NYS-LGC") > 0.1


def stripes(seen):
    return seen.predicted("PVM")[[seen.row((x, 0)) for x in (-4.2, -1.5, 1.5, 4.2)]].tolist()


def test_more_bumps_rebuild_the_landscape():
    few = step("prototypes", 3)
    many = few.set(n_prototypes=20)
    assert few.error("PVM") is None
    assert landscape(few.results).bumps.shape[1] == 3
    assert landscape(many.results).error < landscape(few.results).error / 2
    assert stripes(few) != [0, 1, 0, 1] == stripes(many)


def test_the_hinge_loss_lifts_the_margins():
    seen = step("prototypes", 4)
    squared, hinge = margins(seen.results), margins(seen.set(loss="hinge").results)
    assert squared.min() < 0.8
    np.testing.assert_array_less(0.99, hinge)

"""What lesson 7 says, step by step."""

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.lessons.bounds import change_since, random_changes, simulate

from .student import step


def one_more_label(seen):
    """Return the change that a click makes, for each unlabelled point."""
    points = seen.scene.points[~seen.scene.labelled]
    clicked = (seen.click(tuple(point), "A") for point in points)
    return np.array(
        [
            change_since(solve(each.scene, ["MAVR"], seen.results.workspace), seen.scene)
            for each in clicked
        ]
    )


@pytest.mark.parametrize("number", [1, 2])
def test_every_random_change_is_under_its_bound(number):
    seen = step("bounds", number)
    changes = random_changes(seen.results)
    assert len(changes) == 16 and all(0 < moved < bound for moved, bound in changes)
    assert change_since(seen.results, seen.scene) is None


def test_without_the_constraint_h_moves_less_than_y():
    seen = step("bounds", 1)
    moved, bound = one_more_label(seen).T
    np.testing.assert_allclose(bound, 1)
    assert (moved < 0.25).all()
    columns = np.linalg.inv(np.eye(120) + 10 * seen.model().laplacian_)[~seen.scene.labelled]
    np.testing.assert_allclose(moved, np.linalg.norm(columns, axis=1))


def test_the_constraint_weakens_the_promise():
    (free, _), (moved, bound) = (one_more_label(step("bounds", number)).T for number in (1, 2))
    assert (bound > 5).all() and (3 * free < moved).all() and (moved < bound).all()


def test_smoothing_recovers_a_noisy_truth():
    seen = step("bounds", 3)
    gentle, strong = simulate(seen.results), simulate(seen.set(gamma=1000).results)
    assert gentle.of_answer[-1] < gentle.of_labels[-1] / 4
    assert strong.of_answer[0] > 10 * gentle.of_answer[0] and (strong.bound > gentle.bound).all()
    for trial in gentle, strong, simulate(seen.set(constrained=True).results):
        assert (trial.of_answer < trial.bound).all()

from itertools import permutations

import numpy as np
import pytest

from volumelab.solver.scoring import matched_error, mistakes


def test_the_error_is_the_least_over_all_namings_of_the_unknown_classes():
    random = np.random.default_rng(0)
    for _ in range(20):
        predicted, truth = random.integers(-1, 5, 60), random.integers(0, 5, 60)
        namings = (np.array([0, 1, *order, -1]) for order in permutations([2, 3, 4]))
        least = min(np.mean(naming[predicted] != truth) for naming in namings)
        assert matched_error(predicted, truth, [0, 1]) == pytest.approx(least)


def test_known_classes_are_never_renamed():
    assert matched_error([1, 0], [0, 1], [0, 1]) == 1
    assert matched_error([1, 0], [0, 1], []) == 0


def test_no_evidence_is_a_mistake_and_no_truth_is_not():
    assert mistakes([-1, 0, -1], [2, -1, -1], [0]).tolist() == [True, False, False]
    assert matched_error([-1, 0, 0], [2, -1, 0], [0]) == 0.5
    assert np.isnan(matched_error([0], [-1], [0]))


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="one length"):
        mistakes([0], [0, 1], [])
    with pytest.raises(ValueError, match="class numbers"):
        mistakes(["a"], ["a"], [])

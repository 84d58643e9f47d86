import numpy as np
import pytest

from volumelab.solver.relations import PRESETS, from_intents, nearest_valid, presets_for


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_symmetric_and_positive_definite(name):
    P = PRESETS[name]
    assert np.array_equal(P, P.T)
    assert np.linalg.eigvalsh(P)[0] > 0


def test_p5_is_the_papers_with_its_unknown_class_moved_last():
    printed = np.array([[1, 0.5, 0.5], [0.5, 1, 0], [0.5, 0, 1]])
    assert np.array_equal(PRESETS["P5"], printed[np.ix_([1, 2, 0], [1, 2, 0])])


def test_only_presets_that_fit_are_offered():
    assert list(presets_for(2)) == ["I"]
    assert list(presets_for(3)) == ["I", "P5"]
    assert list(presets_for(4)) == ["I", "P1", "P2", "P3", "P4"]


def test_a_valid_matrix_is_its_own_nearest():
    assert np.array_equal(nearest_valid(PRESETS["P4"]), PRESETS["P4"])


def test_no_valid_matrix_is_nearer():
    random = np.random.default_rng(0)
    P = random.normal(size=(4, 4))
    repaired = nearest_valid(P, floor=0.1)
    assert np.array_equal(repaired, repaired.T)
    assert np.linalg.eigvalsh(repaired)[0] == pytest.approx(0.1)
    for root in random.normal(size=(200, 4, 4)):
        rival = 0.99 * repaired + 0.01 * (root @ root.T + 0.1 * np.eye(4))
        assert np.linalg.norm(P - rival) >= np.linalg.norm(P - repaired)


def test_any_intents_keep_their_signs_and_stay_positive_definite():
    random = np.random.default_rng(0)
    for size in range(1, 25):
        signs = np.triu(random.integers(-1, 2, (size, size)), 1)
        P = from_intents(size, np.argwhere(signs < 0), np.argwhere(signs > 0))
        assert np.array_equal(np.sign(P), signs + signs.T + np.eye(size))
        assert np.linalg.eigvalsh(P)[0] > 0.4 - 1e-9


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nearest_valid([1, 2]), "square"),
        (lambda: nearest_valid([[np.nan]]), "finite"),
        (lambda: nearest_valid([[1]], floor=0), "positive"),
        (lambda: from_intents(3, [(0, 0)]), "two different classes"),
        (lambda: from_intents(3, [(0, 3)]), "two different classes"),
        (lambda: from_intents(3, [(0, 1)], [(1, 0)]), "both resemble and differ"),
        (lambda: from_intents(3, strength=1), "below 1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

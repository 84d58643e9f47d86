import numpy as np
import pytest
from scipy import stats

from volumelab.datasets import GENERATORS, generate


@pytest.mark.parametrize("name", GENERATORS)
def test_every_size_is_exact_and_has_every_class(name):
    classes = set(generate(name)[1])
    assert classes == set(range(len(classes)))
    for size in [*range(10, 40), 299, 250_000]:
        X, y = generate(name, size, seed=size)
        assert X.shape == (size, 2)
        assert np.isfinite(X).all()
        assert set(np.unique(y)) == classes


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_decides_the_draw_and_noise_only_scales_the_offsets(name):
    clean, once, twice = (generate(name, noise=noise, seed=3)[0] for noise in (0, 0.1, 0.2))
    np.testing.assert_allclose(twice - clean, 2 * (once - clean), atol=1e-12)
    assert not np.allclose(once, generate(name, noise=0.1, seed=4)[0])
    assert 0 < GENERATORS[name].noise < GENERATORS[name].max_noise


def test_3circles_follows_the_papers_formula():
    clean, y = generate("3circles", 6000, noise=0)
    assert np.bincount(y).tolist() == [1000, 2000, 3000]
    unit = clean / np.outer(y + 1, [6, 5])
    np.testing.assert_allclose(np.linalg.norm(unit, axis=1), 1)
    angles = np.arctan2(unit[:, 1], unit[:, 0])
    assert stats.kstest(angles, "uniform", (-np.pi, 2 * np.pi)).pvalue > 0.01
    offsets = (generate("3circles", 6000)[0] - clean).ravel()
    assert stats.kstest(offsets, "norm", (0, 0.5)).pvalue > 0.01


@pytest.mark.parametrize("name", ["bar", "row"])
def test_the_middle_class_is_last(name):
    X, y = generate(name)
    left, right, middle = (X[y == k, 0].mean() for k in range(3))
    assert left < middle < right


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("moon",), "moons"), (("moons", 9), "at least 10"), (("moons", 50, np.nan), "noise")],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        generate(*arguments)

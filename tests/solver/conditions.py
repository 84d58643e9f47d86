"""Ordinary conditions outside a clean drawing. The tests and the accuracy benchmark share them.

Each function takes a number of dimensions and a seed, and returns X, y and the truth. The classes
differ in two dimensions, and the rest are noise.
"""

import numpy as np
from sklearn.datasets import load_iris

from volumelab.datasets import generate


def _clouds(random, centres, sizes, dimensions):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    X = random.normal(size=(len(truth), dimensions))
    X[:, : np.shape(centres)[1]] += np.array(centres)[truth]
    return X, truth


def _padded(random, X, dimensions, noise):
    return np.c_[X, random.normal(0, noise, (len(X), max(dimensions - X.shape[1], 0)))]


def _some(random, truth, count, wrong=0.0):
    """Label ``count`` random rows and one of each class, and mistype a share of the labels."""
    y, classes = np.full(len(truth), -1), truth.max() + 1
    rows = random.choice(len(truth), count, replace=False)
    y[rows] = truth[rows]
    mistyped = rows[: round(wrong * count)]
    y[mistyped] = (y[mistyped] + random.integers(1, classes, len(mistyped))) % classes
    for missing in np.setdiff1d(truth, y):
        y[random.choice(np.flatnonzero(truth == missing))] = missing
    return y


def _each(random, truth, count, classes):
    y = np.full(len(truth), -1)
    for known in classes:
        y[random.choice(np.flatnonzero(truth == known), count, replace=False)] = known
    return y


def mistyped(dimensions, seed, n=20_000, share=0.25, wrong=0.01):
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [10]], [n // 2] * 2, dimensions)
    return X, _some(random, truth, int(share * n), wrong), truth


def often_mistyped(dimensions, seed, n=6000):
    return mistyped(dimensions, seed, n, share=0.03, wrong=0.1)


def one_wrong_in_ten(dimensions, seed):
    random = np.random.default_rng(seed)
    X, truth = generate("blobs", 900, seed=seed)
    y = _each(random, truth, 10, range(3))
    for known in range(3):
        y[random.choice(np.flatnonzero((y == known) & (truth == known)))] = (known + 1) % 3
    return _padded(random, X, dimensions, X[truth == 0, 0].std()), y, truth


def overlapping(dimensions, seed, n=100_000, share=0.1):
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [4]], [n // 2] * 2, dimensions)
    return X, _some(random, truth, int(share * n)), truth


def half_labelled(dimensions, seed, n=4000):
    return overlapping(dimensions, seed, n, share=0.5)


def fifty_to_one(dimensions, seed, n=20_000):
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [4]], [n - n // 51, n // 51], dimensions)
    return X, _some(random, truth, n // 20), truth


def replicates(dimensions, seed, copies=12):
    random = np.random.default_rng(seed)
    X, truth = load_iris(return_X_y=True)
    X = _padded(random, X[:, -dimensions:], dimensions, 0.05).repeat(copies, axis=0)
    truth = truth.repeat(copies)
    y = np.where(np.arange(len(X)) % (10 * copies) == seed * copies, truth, -1)
    return X + random.normal(0, 0.001, X.shape), y, truth


def few_replicates(dimensions, seed):
    return replicates(dimensions, seed, copies=7)


def line(dimensions, seed, n=20_000):
    random = np.random.default_rng(seed)
    along = np.sort(random.random(n))
    truth, y = (along > 0.5).astype(int), np.full(n, -1)
    y[[0, -1]] = 0, 1
    return np.outer(along, random.normal(size=dimensions)), y, truth


def one_hot(dimensions, seed, n=20_000):
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [6]], [n // 2] * 2, dimensions)
    levels = [np.eye(count)[random.integers(count, size=n)] for count in (4, 5)]
    return np.column_stack([X, *levels]), _some(random, truth, 40), truth


def whole_numbers(dimensions, seed, n=10_000):
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [6]], [n // 2] * 2, dimensions)
    X[:, 1] = np.round(3 * X[:, 1])
    return X, _some(random, truth, 10), truth


def small_group(dimensions, seed, sizes=(2500, 2500, 40)):
    """The third class has no label."""
    random = np.random.default_rng(seed)
    X, truth = _clouds(random, [[0], [6], [15]], sizes, dimensions)
    return X, _each(random, truth, 20, (0, 1)), truth


def eight_points(dimensions, seed):
    return small_group(dimensions, seed, (200, 200, 8))


def checkerboard(dimensions, seed, n=20_000):
    """Many labels, and classes that no smooth boundary parts."""
    random = np.random.default_rng(seed)
    X = random.random((n, 2))
    truth = (X * 8).astype(int).sum(axis=1) % 2
    return _padded(random, X, dimensions, 0.002), _some(random, truth, n // 10), truth


def even_classes(dimensions, seed, classes=30):
    """Each class spreads along its own few directions, so that together they fill all evenly."""
    random, truth = np.random.default_rng(seed), np.arange(100 * classes) % classes
    X = random.normal(0, 3 / dimensions**0.5, (classes, dimensions))[truth]
    X += random.normal(0, 0.6, X.shape)
    for each in range(classes):
        axes = np.linalg.qr(random.normal(size=(dimensions, min(dimensions, 8))))[0]
        X[truth == each] += random.normal(size=(100, axes.shape[1])) @ axes.T
    return X, _each(random, truth, 5, range(classes)), truth


CONDITIONS = {
    condition.__name__: condition
    for condition in (
        *(mistyped, often_mistyped, one_wrong_in_ten, overlapping, half_labelled, fifty_to_one),
        *(replicates, few_replicates, line, one_hot, whole_numbers, checkerboard),
        *(small_group, eight_points),
    )
}
#: Those that take a smaller ``n``, and are slow at their own.
SHRINKABLE = {"mistyped", "overlapping", "fifty_to_one", "one_hot", "whole_numbers", "checkerboard"}

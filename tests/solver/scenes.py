"""Small problems with unknown classes, shared by the tests of discovery."""

import numpy as np

from volumelab.datasets import generate
from volumelab.solver.scoring import matched_error


def problem(name, hidden=(), per_class=1, seed=0, size=300, noise=None):
    """Return X, y and the truth, with random labels in each class that is not hidden."""
    X, truth = generate(name, size, noise, seed)
    return X, labelled(truth, hidden, per_class, seed), truth


def labelled(truth, hidden=(), per_class=1, seed=0):
    random, y = np.random.default_rng(seed), np.full(len(truth), -1)
    for known in np.setdiff1d(truth, hidden):
        y[random.choice(np.flatnonzero(truth == known), per_class, replace=False)] = known
    return y


def blobs(centres, sizes, spread=0.5, seed=0):
    truth = np.repeat(np.arange(len(centres)), sizes)
    noise = np.random.default_rng(seed).normal(0, spread, (len(truth), len(centres[0])))
    return np.array(centres, dtype=float)[truth] + noise, truth


def error(model, y, truth):
    return matched_error(model.transduction_[y < 0], truth[y < 0], y[y >= 0])

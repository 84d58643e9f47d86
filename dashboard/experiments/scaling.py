"""The slides' case study: PVM's time against n, and its error against labels and prototypes."""

from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from ...solver.estimators.methods import make_estimator
from . import sources
from .trials import Experiment, Record, Trial, check_draws, reveal, shuffled_classes, workspace_for

SIZES = (1000, 2000, 4000, 8000, 15000, 22000, 29270)
LABELS = (1, 2, 5, 10, 20, 50, 100)
PROTOTYPES = (10, 20, 50, 100, 200, 400)
#: The values that are held while another factor varies.
_LABELS, _PROTOTYPES = 50, 200
_TIMINGS = 3
#: PVM with the L2 loss, in each mode. Neither is tuned.
_METHODS = {"PVM, as published": "published", "PVM, robust": "robust"}


def case_study(draws: int = 10, seed: int = 0, folder: Path | None = None) -> Experiment:
    """Return the experiment on the digits 3, 5, 6, 8 and 9.

    The factors are ``labels per class``, ``prototypes``, and ``n``, whose rows give
    ``seconds`` and no error: it is timed on noisy copies of the images, as many as it takes.

    Parameters
    ----------
    draws, seed : int
        Each draw has its own labels and prototypes.
    folder : Path, optional
        Holds ``mnist.npz`` or ``mnist5k.npz``, with arrays ``X`` and ``y``. Without it, the images
        are scikit-learn's 8 × 8 digits.
    """
    check_draws(draws, seed)
    data = sources.case_study_digits(folder)
    trials: list[Trial] = []
    for draw in range(draws):
        trials += [partial(_errors, data, count, seed, draw) for count in PROTOTYPES]
        if draw < _TIMINGS:
            trials += [partial(_times, data, size, seed, draw) for size in SIZES]
    return Experiment(trials, about={"draws": draws, "seed": seed})


def _errors(data: sources.Data, prototypes: int, seed: int, draw: int) -> list[Record]:
    X, truth = data
    rng, workspace = np.random.default_rng([seed, draw]), workspace_for(X)
    classes, state = shuffled_classes(truth, range(5), rng), int(rng.integers(2**31))
    settings = [("prototypes", prototypes, _LABELS)]
    if prototypes == _PROTOTYPES:
        settings += [("labels per class", count, count) for count in LABELS]
    records: list[Record] = []
    for method, mode in _METHODS.items():
        model = make_estimator("PVM", mode, n_prototypes=prototypes, random_state=state)
        for factor, value, count in settings:
            y = reveal(
                truth, np.concatenate([rows[: min(count, len(rows) - 1)] for rows in classes])
            )
            error = np.mean((model.fit(workspace, y).transduction_ != truth)[y < 0])
            records.append({"factor": factor, "value": value, "method": method, "error": error})
    return records


def _times(data: sources.Data, size: int, seed: int, draw: int) -> list[Record]:
    rng = np.random.default_rng([seed, draw])
    rows = rng.integers(len(data[1]), size=size)
    X, truth = data[0][rows], data[1][rows]
    X += rng.uniform(0, 0.1 * data[0].std(), X.shape)
    y = reveal(truth, np.arange(5 * _LABELS))
    records: list[Record] = []
    for method, mode in _METHODS.items():
        start = perf_counter()
        make_estimator("PVM", mode, n_prototypes=_PROTOTYPES).fit(workspace_for(X), y)
        measured = {"error": np.nan, "seconds": perf_counter() - start}
        records.append({"factor": "n", "value": size, "method": method, **measured})
    return records

"""The slides' tables of error and time: six methods on 14 data sets, 50 labels in each class.

For each draw of labels, a method's hyperparameters are those with the fewest mistakes in
stratified cross-validation on these labels. The unlabelled rows' classes are used only to score
the one that was chosen. A trial is one kernel width, so its matrices serve every draw.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import ParameterGrid

from ...solver import LGC, Workspace
from ...solver.core.errors import InputError
from ...solver.estimators.methods import make_estimator
from ...solver.graphs.distances import typical_distance
from . import slides, sources
from .trials import (
    Experiment,
    Record,
    Trial,
    check_draws,
    check_names,
    means,
    reveal,
    shuffled_classes,
    workspace_for,
)

LABELS_PER_CLASS = 50
#: The kernel is exp(−g‖x − z‖² / the mean squared distance), for each g here.
SHARPNESS = (1 / 64, 1 / 16, 1 / 4, 1, 4, 8, 16, 32, 64)
_FOLDS = 5

#: For each method: its estimator, the settings that change a costly stage, and the cheap ones.
_SEARCHES: dict[str, tuple[str, dict[str, list[Any]], dict[str, list[Any]]]] = {
    "LGC": ("LGC", {"graph": ["gaussian"], "balance": [0.0], "gamma": [1.0, 9.0, 99.0]}, {}),
    "Lap-RLS": ("Lap-RLS", {"graph": ["knn"], "intrinsic": [1, 100]}, {"ambient": [1e-4, 1e-2, 1]}),
    "NYS-LGC": ("NYS-LGC", {"gamma": [1.0, 9.0, 99.0]}, {}),
    "NFI": ("NFI", {}, {"C1": [1, 10, 100]}),
    "PVM(1)": ("PVM", {}, {"C1": [1, 10, 100]}),
    "PVM(2)": ("PVM", {"loss": ["hinge"]}, {"C1": [1, 10, 100]}),
}


def tables(
    draws: int = 30,
    seed: int = 0,
    folder: Path | None = None,
    sets: Sequence[str] | None = None,
    methods: Sequence[str] | None = None,
) -> Experiment:
    """Return the experiment that fills those cells of the tables that the slides fill.

    Its own columns are ``seconds``, for one fit from nothing, ``slides_error`` and
    ``slides_seconds``. The ``factor`` is ``dataset``.

    Parameters
    ----------
    draws, seed : int
    folder : Path, optional
        Holds ``NAME.npz``, with arrays ``X`` and ``y``, for any of the sets.
    sets, methods : sequence of str, optional
        By default every set that is found, and all six methods.
    """
    check_draws(draws, seed)
    found = sources.available(folder)
    sets = found if sets is None else sets
    methods = slides.METHODS if methods is None else methods
    check_names("data set", sets, found)
    check_names("method", methods, slides.METHODS)
    trials: list[Trial] = []
    for name in dict.fromkeys(sets):
        data = sources.load(name, folder)
        if np.bincount(data[1], minlength=2).min() <= LABELS_PER_CLASS:
            raise InputError(f"{name} needs 2 or more classes of over {LABELS_PER_CLASS} rows.")
        for method, reported in zip(slides.METHODS, slides.ERRORS[name], strict=True):
            if reported is not None and method in methods:
                trials += [partial(_search, name, data, method, g, draws, seed) for g in SHARPNESS]
    if not trials:
        raise InputError("The slides report none of those methods on those data sets.")
    return Experiment(trials, _choose, {"draws": draws, "seed": seed})


def _search(
    name: str, data: sources.Data, method: str, sharpness: float, draws: int, seed: int
) -> list[Record]:
    X, truth = data
    width = typical_distance(X) / np.sqrt(2 * sharpness)
    estimator, costly, cheap = _SEARCHES[method]
    common = {"n_prototypes": len(truth) // 10 if len(truth) <= 3000 else 200, "random_state": seed}
    common |= {"sigma" if method == "LGC" else "bandwidth": width}
    records: list[Record] = []
    start, workspace = perf_counter(), workspace_for(X)
    for setting in ParameterGrid(costly):
        model = make_estimator(estimator, "published", **common, **setting)
        for draw in range(draws):
            workspace.report("Drawing labels")
            y, folds = _draw(truth, np.random.default_rng([seed, draw]))
            for choice in ParameterGrid(cheap):
                model.set_params(**choice).fit(workspace, y)
                seconds = np.nan if records else perf_counter() - start
                error = np.mean((model.transduction_ != truth)[y < 0])
                mistakes, margin = _judge(_held_out(model, workspace, y, folds), y[y >= 0])
                records.append(
                    {"factor": "dataset", "value": name, "method": method, "draw": draw}
                    | {"sharpness": sharpness, "mistakes": mistakes, "margin": margin}
                    | {"error": error, "seconds": seconds}
                )
    return records


def _draw(truth: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return the labels, and the fold of each labelled row in row order."""
    classes = shuffled_classes(truth, range(truth.max() + 1), rng)
    rows = np.concatenate([members[:LABELS_PER_CLASS] for members in classes])
    return reveal(truth, rows), (np.arange(len(rows)) % _FOLDS)[rows.argsort()]


def _held_out(model: Any, workspace: Workspace, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Return each labelled row's response when its fold has no labels."""
    rows, c = np.flatnonzero(y >= 0), len(model.classes_)
    if isinstance(model, LGC):
        # One solve with a column for each fold and class reads the dense factor only once.
        at, Y = workspace.order.argsort()[rows], np.zeros((len(y), _FOLDS, c))
        Y[at, :, y[rows]] = folds[:, None] != np.arange(_FOLDS)
        graph = workspace.graph("gaussian", sigma=model.sigma)
        return graph.smooth(Y.reshape(len(y), -1), model.gamma).reshape(Y.shape)[at, folds]
    if getattr(model, "loss", None) != "hinge":
        return model.held_out(folds)
    response = np.empty((len(rows), c))
    for fold in range(_FOLDS):
        model.refit(reveal(y, rows[folds != fold]))
        response[folds == fold] = model.response_[rows[folds == fold]]
    return response


def _judge(response: np.ndarray, labels: np.ndarray) -> tuple[int, float]:
    """Return the mistakes on held-out labels, and their mean margin free of scale, for ties."""
    own = np.eye(response.shape[1], dtype=bool)[labels]
    margins = response[own] - np.where(own, -np.inf, response).max(axis=1)
    return int(np.sum(margins <= 0)), float(margins.mean() / (abs(margins).mean() or 1))


def _choose(records: pd.DataFrame) -> pd.DataFrame:
    """Keep each draw's best setting, in the cells for which every width has been tried."""
    cells = records.groupby(["value", "method"], sort=False)
    records = records.assign(seconds=cells["seconds"].transform("median"), cell=cells.ngroup())
    records = records[cells["sharpness"].transform("nunique") == len(SHARPNESS)]
    ranked = records.sort_values(["cell", "mistakes", "margin"], ascending=[True, True, False])
    table = means(ranked.drop_duplicates(["cell", "draw"]))
    at = list(zip(table["value"], map(slides.METHODS.index, table["method"]), strict=True))
    errors = np.array([slides.ERRORS[name][column] for name, column in at], dtype=float)
    seconds = [slides.SECONDS[name][column] for name, column in at]
    return table.assign(slides_error=(errors / 100).round(4), slides_seconds=seconds)

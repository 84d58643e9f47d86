"""What each constant that tunes the Robust mode is worth: the errors without it, as CSV.

    python -m tests.benchmarks.ablation FOLDER

FOLDER is as for `accuracy`. The columns are mean errors in percent, but for ``count``, which is the
share of draws whose suggested number of unknown classes is wrong. ``hurt most`` names the one case
whose error rises furthest, and ``by`` is that rise. Constants that only bound time, memory or
rounding are left out.
"""

import sys
import warnings
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from volumelab.datasets import generate
from volumelab.solver import MAVR, Workspace, suggest_unknown_count

from ..solver.conditions import CONDITIONS, SHRINKABLE, even_classes
from .accuracy import read_sets
from .accuracy_trials import draw_labels, error, hidden_count

DRAWS = 6
#: The value at which each constant does nothing.
OFF = {
    "graphs.edge_weights": {
        "_SHARPNESS": 1.0,
        "_SMOOTHING": 0,
        "_VALLEY_POWER": 0.0,
        "_DEEPEST_VALLEY": np.inf,
        "_FLAT": (1e9, 2e9),
    },
    "graphs.workspace": {"SIGNAL_AXES": 10**9},
    "graphs.denoising": {"_FLOOR": 1.0, "_GAIN": 1.0, "_CLEAR": (-2, -1), "_WEAK": 0.0},
    "graphs.bridges": {"REPEAT": 0.0, "_CRUMB": 1e-9, "_GAPS": (1e-9, 1e-9)},
    "graphs.discrete": {"_ROUNDED": 10**9},
    "robust.cells": {"_FAR_SHARE": 0.0, "_MANY": (0, 1)},
    "robust.trust": {"_OWN_VOTE": 0.0, "_QUORUM": 1, "_STEEPNESS": 1e3},
    "robust.gaussians": {"_WORTH": 1e9},
    "robust.guesses": {
        "WIRE": 1e9,
        "_ROUNDS": 0,
        "_GRAPH_POWER": 1,
        "_AGREEMENT_POWER": 0.0,
        "_LOSS": 1e-6,
    },
    "robust.potentials": {"_MERIT_POWER": 0.0},
    "robust.groups": {"_DRAWN_IN": 0.0},
    "robust.hierarchy": {"_FADING": 1.0},
    "robust.merits": {
        "_CUT_OFF": 1.0,
        "_FULL_SIZE": 1.0,
        "_UNREACHED": 1e9,
        "_APART": 1.0,
        "_LARGE": 1.0,
    },
}
CASES = {
    "shapes": {"shapes": (1, 0), "shapes, hidden": (1, 2)},
    "real": {"real": (1, 0), "real, 5 labels": (5, 0), "real, hidden": (5, 0.3)},
}


def on_sets(sets, cases):
    for name, (X, truth) in sets.items():
        workspace = Workspace(X)
        for case, (per_class, hidden) in cases.items():
            hidden, errors, counts = min(hidden_count(truth, hidden), truth.max() - 1), [], []
            for seed in range(DRAWS):
                model = MAVR(hidden).fit(
                    workspace, y := draw_labels(truth, per_class, hidden, seed)
                )
                errors.append(error(model.transduction_, truth, y))
                counts.append(suggest_unknown_count(model).count != hidden)
            yield (case, name), np.mean(errors)
            yield ("count", f"{case}, {name}"), np.mean(counts)


def on_conditions():
    for name, condition in {**CONDITIONS, "even_classes": even_classes}.items():
        for dimensions in (2, 100):
            X, y, truth = condition(dimensions, 0, **({"n": 5000} if name in SHRINKABLE else {}))
            predicted = MAVR(truth.max() - y.max()).fit(X, y).transduction_
            yield ("conditions", f"{name} in {dimensions}-D"), error(predicted, truth, y)


def measure(data):
    found = [pair for kind, cases in CASES.items() for pair in on_sets(data[kind], cases)]
    return 100 * pd.Series(dict([*found, *on_conditions()]))


def without(data, module, name, value):
    target = import_module(f"volumelab.solver.{module}")
    with patch.object(target, name, value), warnings.catch_warnings(action="ignore"):
        return measure(data).rename(f"{module}.{name}")


if __name__ == "__main__":
    data = read_sets(Path(sys.argv[1]))
    data["shapes"] |= {name: generate(name, 300) for name in ("3circles", "spirals")}
    cases = [(module, *each) for module, values in OFF.items() for each in values.items()]
    runs = Parallel(n_jobs=-1)(delayed(without)(data, *case) for case in cases)
    errors = pd.concat([measure(data).rename("nothing"), *runs], axis=1)
    rises = errors.sub(errors["nothing"], axis=0).drop(index="count", level=0).iloc[:, 1:]
    table = errors.groupby(level=0, sort=False).mean().T.rename_axis("off")
    table = table.assign(**{"hurt most": rises.idxmax().str.join(": "), "by": rises.max()})
    table.to_csv(sys.stdout, float_format="%.1f")

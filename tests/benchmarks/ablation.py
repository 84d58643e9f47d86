"""What each constant of the Robust mode is worth: the errors with it switched off, as CSV.

    python -m tests.benchmarks.ablation FOLDER

FOLDER is as for `accuracy`, whose tuned half is used. The columns are mean errors in percent, but
for ``count``, which is the share of draws whose suggested number of unknown classes is wrong.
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

from ..solver.conditions import CONDITIONS, SHRINKABLE
from .accuracy import read_sets
from .accuracy_trials import draw_labels, error, hidden_count

OFF = {
    "graphs.edge_weights": {
        "_SHARPNESS": 1.0,
        "_SMOOTHING": 0,
        "_NOISE": 0.0,
        "_VALLEY_POWER": 0.0,
        "_DEEPEST_VALLEY": np.inf,
        "_FLAT": (1e9, 2e9),
    },
    "graphs.workspace": {"SIGNAL_AXES": 10**9},
    "graphs.bridges": {"REPEAT": 0.0, "_CRUMB": 1e-9, "_GAPS": (1e-9, 1e-9)},
    "graphs.discrete": {"_ROUNDED": 10**9},
    "robust.trust": {"_VOTERS": 10**9, "_OWN_VOTE": 0.0, "_STEEPNESS": 0.0},
    "robust.gaussians": {"_ROUND": 0.0, "_WORTH": 1e9},
    "robust.guesses": {
        "_PULL": 0.0,
        "_ROUNDS": 0,
        "_GRAPH_POWER": 1.0,
        "_LEAST_POTENTIAL": 1e-12,
        "_AGREEMENT_POWER": 0.0,
        "_SHARPNESS": 1e3,
    },
    "robust.potentials": {"_MERIT_POWER": 0.0},
    "robust.merits": {
        "_CUT_OFF": (1e-5, 1e-5),
        "_SIZE_POWER": 1.0,
        "_FULL_SIZE": 1e3,
        "_UNREACHED": 1e9,
        "_APART": 1.0,
        "_LARGE": 1.0,
        "_FAR": 1e9,
    },
}


def errors(sets, cases):
    found = []
    for X, truth in sets:
        workspace, row = Workspace(X), {}
        for name, (per_class, hidden) in cases.items():
            hidden = min(hidden_count(truth, hidden), truth.max() - 1)
            draws = [draw_labels(truth, per_class, hidden, seed) for seed in range(4)]
            models = [MAVR(hidden).fit(workspace, y) for y in draws]
            pairs = zip(models, draws, strict=True)
            row[name] = np.mean([error(model.transduction_, truth, y) for model, y in pairs])
            row[f"count {name}"] = np.mean(
                [suggest_unknown_count(m).count != hidden for m in models]
            )
        found.append(row)
    return pd.DataFrame(found).mean()


def measure(data):
    shapes, real = ([sets[name] for name in sorted(sets)[::2]] for sets in data.values())
    shapes += [generate("3circles", 300, seed=seed) for seed in range(3)]
    means = pd.concat(
        [
            errors(shapes, {"shapes": (1, 0), "shapes, hidden": (1, 2)}),
            errors(real, {"real": (1, 0), "real, 5 labels": (5, 0), "real, hidden": (5, 0.3)}),
        ]
    )
    counts, conditions = means.index.str.startswith("count"), []
    for name, condition in CONDITIONS.items():
        for dimensions in (2, 100):
            X, y, truth = condition(dimensions, 0, **({"n": 4000} if name in SHRINKABLE else {}))
            conditions.append(error(MAVR(truth.max() - y.max()).fit(X, y).transduction_, truth, y))
    return {**means[~counts], "conditions": np.mean(conditions), "count": means[counts].mean()}


def without(data, module, name, value):
    target = import_module(f"volumelab.solver.{module}")
    with patch.object(target, name, value), warnings.catch_warnings(action="ignore"):
        return {"off": f"{module}.{name}", **measure(data)}


if __name__ == "__main__":
    data = read_sets(Path(sys.argv[1]))
    cases = [(module, *each) for module, values in OFF.items() for each in values.items()]
    rows = Parallel(n_jobs=-1)(delayed(without)(data, *case) for case in cases)
    table = pd.DataFrame([{"off": "nothing", **measure(data)}, *rows]).set_index("off")
    (100 * table).to_csv(sys.stdout, float_format="%.1f")

"""MAVR's error at its default settings, against its peers on the same label draws.

    python -m tests.benchmarks.accuracy [FOLDER] [--draws 10] [--rows real ...] [--csv FOLDER]

FOLDER holds ``shapes/*.csv``, with the columns x, y and class, and ``real/*.npz``, with the arrays
X and y. Without it, only generated data is used. The peers need the ``peers`` extra.

An error is the share of unlabelled points that are wrong, averaged over draws and then over sets.
No evidence is an error, and unknown classes are matched to the truth by assignment. The best peer
is the one with the lowest such mean in that row; clustering peers are told how many classes there
are. In the order of their names, every second set is also reported apart, as the second half.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from volumelab.solver import MAVR

from ..solver.conditions import CONDITIONS
from . import accuracy_trials as trials
from .accuracy_peers import SIMPLE, Peers
from .random_shapes import random_shapes

REAL_CASES = {
    "1 label a class": (1, 0),
    "5 labels a class": (5, 0),
    "30% hidden, 1 label": (1, 0.3),
    "30% hidden, 5 labels": (5, 0.3),
}
HALVES = "first half", "second half"
SHAPE_CASES = {"1 label a class": (1, 0), "1 hidden": (1, 1), "2 hidden": (1, 2)}


def by_set(trial, sets, **options):
    """Return each set's means over its draws, and whether it is in the second half."""

    def run(place, name):
        table = pd.DataFrame(trial(*sets[name], **options)).assign(set=name)
        table = table.groupby([key for key in ("case", "set") if key in table], sort=False).mean()
        return table.assign(second_half=place % 2 == 1).reset_index()

    return pd.concat(Parallel(n_jobs=-1)(delayed(run)(*each) for each in enumerate(sorted(sets))))


def halves(table):
    """Yield the means over all sets, and over each half."""
    for name, part in (
        ("all", table),
        *zip(HALVES, (part for _, part in table.groupby("second_half")), strict=False),
    ):
        yield f"{part['set'].nunique()} sets, {name}", part.select_dtypes(float).mean()


def show(work, ours, peer="", theirs=None):
    other = "" if theirs is None else f"{peer} {theirs:.1%}"
    ratio = f"{ours / theirs:.2f}×" if theirs and theirs > 0.01 else ""
    print(f"| {work} | {ours:.1%} | {other} | {ratio} |", flush=True)


def compare(kind, sets, draws, cases):
    table = by_set(trials.against_peers, sets, draws=draws, cases=cases)
    for case in cases:
        part = table[table["case"] == case].set_index("set", drop=False)
        for half, means in halves(part):
            peers = means.drop("MAVR")
            show(f"{kind}, {case}, {half}", means["MAVR"], peers.idxmin(), peers.min())
        peers = part.select_dtypes(float).drop(columns="MAVR")
        worst = (part["MAVR"] - peers.min(axis=1)).idxmax()
        show(
            f"the worst set, {worst}",
            part["MAVR"][worst],
            peers.loc[worst].idxmin(),
            peers.loc[worst].min(),
        )
    return table


def condition(name, dimensions, draws):
    rows = []
    for seed in range(draws):
        X, y, truth = CONDITIONS[name](dimensions, seed)
        # Spreading compares every pair of rows in many dimensions, which takes too long here.
        peers, names = Peers(X), SIMPLE if len(X) <= 20_000 else SIMPLE[:2]
        found = {peer: peers.predict(peer, y, 0) for peer in names}
        found["MAVR"] = MAVR(truth.max() - y.max()).fit(X, y).transduction_
        rows.append({peer: trials.error(each, truth, y) for peer, each in found.items()})
    return {"condition": name, "dimensions": dimensions, **pd.DataFrame(rows).mean()}


def conditions(_, draws):
    cases = [(name, dimensions) for name in CONDITIONS for dimensions in (2, 10, 100)]
    rows = Parallel(n_jobs=-1)(delayed(condition)(*case, max(1, draws // 5)) for case in cases)
    for row in rows:
        peer = min((name for name in SIMPLE if name in row), key=row.get)
        show(f"{row['condition']}, {row['dimensions']}-D", row["MAVR"], peer, row[peer])
    return pd.DataFrame(rows)


def real(data, draws):
    return compare("real", data["real"], draws, REAL_CASES)


def shapes(data, draws):
    return compare("shapes", data["shapes"], draws, SHAPE_CASES)


def round_clusters(_, draws):
    sets = {f"{place:02}": each for place, each in enumerate(random_shapes(1000))}
    return compare("round clusters", sets, draws, SHAPE_CASES)


def estimates(data, draws):
    table = by_set(trials.estimates, data["real"], draws=draws)
    for half, means in halves(table):
        show(f"accuracy_ off by, 10 labels a class, {half}", means["estimate"])
        show("the mean best probability off by", means["probability"])
    return table


def counts(data, draws):
    table = by_set(trials.counts, data["real"], draws=2 * draws)
    for half, means in halves(table):
        show(f"count above 0 with none hidden, 5 labels a class, {half}", means["none"])
        show(f"with 30% hidden (off by {means['off']:.1f})", means["some"])
    return table


def answers(data, draws):
    table = by_set(trials.answers, data["real"], draws=draws)
    for half, means in halves(table):
        show(f"error after the answers, {half}", means["MAVR"], "Leiden", means["Leiden"])
        show("hidden classes met", means["MAVR met"], "Leiden", means["Leiden met"])
    return table


GENERATED = conditions, round_clusters
ROWS = {row.__name__: row for row in (*GENERATED, shapes, real, estimates, counts, answers)}


def read_sets(folder):
    def numbered(X, y):
        return np.asarray(X, dtype=float), np.unique(y, return_inverse=True)[1]

    tables = {path.stem: pd.read_csv(path) for path in folder.glob("shapes/*.csv")}
    arrays = {path.stem: np.load(path) for path in folder.glob("real/*.npz")}
    return {
        "shapes": {
            name: numbered(each[["x", "y"]], each["class"]) for name, each in tables.items()
        },
        "real": {name: numbered(each["X"], each["y"]) for name, each in arrays.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--csv", type=Path, help="a folder for each row's errors, set by set")
    arguments = parser.parse_args()
    data = arguments.folder and read_sets(arguments.folder)
    if data and not all(data.values()):
        parser.error(f"{arguments.folder} needs shapes/*.csv and real/*.npz")
    print("| Work | MAVR | Best peer | Ratio |\n|---|--:|---|--:|")
    for name in (name for name in arguments.rows if data or ROWS[name] in GENERATED):
        table = ROWS[name](data, arguments.draws)
        if arguments.csv:
            table.to_csv(arguments.csv / f"accuracy-{name}.csv", index=False, float_format="%.4f")


if __name__ == "__main__":
    main()

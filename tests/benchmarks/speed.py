"""The solver's speed and memory beside its peers': ``python -m tests.benchmarks.speed``.

Needs the ``peers`` extra, and Linux or macOS. We run at our defaults. The peer is the faster of
GraphLearning's random walk, with its approximate neighbours, and scikit-learn's ``LabelSpreading``
(kNN, α = 0.99); both take 10 neighbours, and ``LabelSpreading`` is stopped once it is the slower.
Every fit includes building the graph. Errors are on the unlabelled rows, and a blank counts as one.

The data are described in `speed_cases.Data`, and have five labels a class. A new label is the
median of three, made with ``refit``. Each case runs in a new process, whose peak memory includes
Python, its libraries and the data.
"""

import argparse
import csv
import multiprocessing
import os
import resource
import sys
from functools import cache
from pathlib import Path

from . import speed_cases as cases
from .speed_cases import Data

EMBEDDINGS = Data(100_000, 50), Data(50_000, 384), Data(200_000, 15)
PLANES = Data(100_000, 2, 3), Data(1_000_000, 2, 3)
COLUMNS = "work", "data", "seconds", "MB", "error", "against", "its seconds", "its error", "ratio"
#: The seconds that a new process is allowed for starting, and for making its data.
START_UP = 5


def _with_peak(case, data, options):
    figures = case(data, **options)
    who = resource.RUSAGE_CHILDREN if case is cases.command else resource.RUSAGE_SELF
    unit = 1 if sys.platform == "darwin" else 1024
    return {**figures, "MB": resource.getrusage(who).ru_maxrss * unit / 1e6}


@cache
def measure(case, data, limit=None, **options):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(_with_peak, (case, data, options)).get(limit)


@cache
def peer(data):
    walk = measure(cases.random_walk, data)
    try:
        spreading = measure(cases.label_spreading, data, walk["fit"] + START_UP)
    except multiprocessing.TimeoutError:
        return walk
    return min(walk, spreading, key=lambda figures: figures["fit"])


def row(work, data, run, other=None, key="fit"):
    cells = [work, str(data), f"{run[key]:.3g}", "", ""]
    if key == "fit":
        cells[3:] = f"{run['MB']:.0f}", f"{run['error']:.1%}" if "error" in run else ""
    if other is None:
        return [*cells, "", "", "", ""]
    error = f"{other['error']:.1%}" if "error" in other and key == "fit" else ""
    return [*cells, other["name"], f"{other['fit']:.3g}", error, f"{other['fit'] / run[key]:.2f}"]


def fits(*sets):
    for data in sets:
        run = measure(cases.ours, data, edits=data.rows < 1_000_000)
        yield row("First fit", data, run, peer(data))
        for key, work in [("label", "One more label"), ("first P", "New P"), ("next P", "Next P")]:
            if key in run:
                yield row(work, data, run, peer(data), key)


def exact():
    for data in EMBEDDINGS:
        other = measure(cases.over_draws, data, exact_neighbors=True)
        run = measure(cases.over_draws, data)
        yield row("First fit, ten draws", data, run, {**other, "name": "exact neighbours"})


def scaling():
    for large in (PLANES[1], EMBEDDINGS[2], Data(200_000, 384)):
        small = large._replace(rows=large.rows // 10)
        few, many = (measure(cases.best_of_three, data) for data in (small, large))
        other = {**many, "name": f"ten times the rows, in {many['MB']:.0f} MB"}
        yield row("First fit, best of three", small, few, other)


def classes():
    for data in [Data(100_000, d, c) for d in (2, 50) for c in (20, 100)]:
        yield row("First fit", data, measure(cases.ours, data, edits=False))


def command():
    for data in (Data(700_000, 15, 2, commonest=50), Data(20_000, 50, 1000)):
        yield row("volumelab fit", data, measure(cases.command, data))


def others():
    for method, data in [("LGC", PLANES[0]), ("PVM", PLANES[0]), ("PVM", PLANES[1])]:
        yield row(f"First fit, {method}", data, measure(cases.ours, data, method=method))
    run = measure(cases.against_the_paper, data := Data(2000, 2, 3))
    name = f"the paper's Algorithm 1, whose H differs by {run['difference']:.0e}"
    yield row("First fit, γ = 99, P ≠ I", data, run, {"name": name, "fit": run["paper"]})


PARTS = {
    "embeddings": lambda: fits(*EMBEDDINGS),
    "5-D": lambda: fits(Data(20_000, 5, 3)),
    "plane": lambda: fits(PLANES[0]),
    "million": lambda: fits(PLANES[1]),
    "exact": exact,
    "scaling": scaling,
    "classes": classes,
    "command": command,
    "others": others,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--csv", type=Path, default=Path(os.devnull), help="also write the table")
    arguments = parser.parse_args()
    print("|", " | ".join(COLUMNS), "|\n|---|---|--:|--:|--:|---|--:|--:|--:|")
    with arguments.csv.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        for part in arguments.only:
            for cells in PARTS[part]():
                print("|", " | ".join(cells), "|", flush=True)
                writer.writerow(cells)


if __name__ == "__main__":
    main()

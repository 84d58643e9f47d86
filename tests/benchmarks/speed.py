"""The solver's speed and memory against its peers: ``python -m tests.benchmarks.speed``.

Needs the ``peers`` extra, and Linux or macOS. The peers are scikit-learn's ``LabelSpreading`` (kNN,
α = 0.99, run to its own tolerance) and GraphLearning's random walk, both with 10 neighbours; each
ratio is against the faster. First fits include building the graph, and a peer's refit does not.
We run at the peers' settings (γ = 99, 10 neighbours), and again at our defaults.

The data are a generated 2-D set (``--data``) and three Gaussians in 5 and 50 dimensions, shuffled,
with three labels a class. A first fit is the best of two; an edit is the median of three different
ones, made with ``refit``. γ and τ are raised by 3, 10 and 10, and lowered by 2, 3 and 10. Each case
runs in a new process, whose peak memory includes Python and its libraries.
"""

import argparse
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from . import speed_cases as cases

PARTS = ("20000", "100000", "paper", "5-D", "50-D", "PVM")
EDITS = {
    "P": "New P",
    "P after a label": "First new P after a label",
    "up": "γ or τ raised",
    "down": "γ or τ lowered",
}


def _with_peak(case, *arguments):
    figures = case(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {**figures, "MB": peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)}


def measure(case, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, case, *arguments).result()


def row(work, seconds, reference, target, note="", also=True):
    ratio = reference / seconds
    verdict = "met" if ratio >= target and also else "missed"
    cells = work, f"{seconds:.3f} s", f"{reference:.3f} s", f"{ratio:.1f}×", f"{target}×", note
    print("|", " | ".join([*cells, verdict]), "|", flush=True)


def edit_row(work, times, reference, target):
    row(work, median(times), reference, target, f"slowest {max(times):.3f} s" * (len(times) > 1))


def plane(name, n):
    peer, large = measure(cases.peers, name, n), n >= 100_000
    for settings in cases.SETTINGS:
        where = f"n = {n:,}, {settings}"
        lgc, mavr = (
            measure(cases.ours, each, name, n, settings, large) for each in ("LGC", "MAVR")
        )
        row(f"First LGC fit, {where}", lgc["first"], peer["first"], 2, f"{lgc['MB']:.0f} MB")
        note = f"{mavr['MB']:.0f} MB (≤ 1,500); residual {mavr['residual']:.0e} ‖Y‖ (≤ 1e-06)"
        within = mavr["MB"] < 1500 and mavr["residual"] <= 1e-6
        row(f"First MAVR fit, {where}", mavr["first"], peer["first"], 1, note, within)
        if large:
            edit_row(f"One more label, LGC, {where}", lgc["label"], peer["refit"], 20)
            edit_row(f"One more label, MAVR, {where}", mavr["label"], peer["refit"], 4)
            for edit, title in EDITS.items():
                edit_row(f"{title}, {where}", mavr[edit], peer["refit"], 30)


def paper(name):
    run = measure(cases.against_the_paper, name, 2000)
    note, same = f"H differs by {run['difference']:.0e} (≤ 1e-08)", run["difference"] <= 1e-8
    row(
        "First MAVR fit, n = 2,000, against Algorithm 1", run["first"], run["paper"], 20, note, same
    )


def cloud(name):
    peer = measure(cases.peers, name, 20_000)
    for method in ("LGC", "MAVR"):
        run = measure(cases.ours, method, name, 20_000, "γ = 99")
        work = f"First {method} fit, n = 20,000, {name}"
        row(work, run["first"], peer["first"], 1, f"{run['MB']:.0f} MB")


def prototypes(name):
    small, large = (measure(cases.prototypes, name, n) for n in (100_000, 1_000_000))
    work = "PVM, n = 1,000,000, against 12 times its time at 100,000"
    row(
        work,
        large["first"],
        12 * small["first"],
        1,
        f"{large['MB']:.0f} MB (≤ 600)",
        large["MB"] < 600,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", default="touching", help="the 2-D generator")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    name = arguments.data
    print("| Work | Ours | Reference | Speed | Target | Note | |")
    print("|---|--:|--:|--:|--:|---|---|")
    parts = {
        "20000": lambda: plane(name, 20_000),
        "100000": lambda: plane(name, 100_000),
        "paper": lambda: paper(name),
        "5-D": lambda: cloud("5-D"),
        "50-D": lambda: cloud("50-D"),
        "PVM": lambda: prototypes(name),
    }
    for part in arguments.only:
        parts[part]()


if __name__ == "__main__":
    main()

"""Each estimator's first fit, and the commands: ``python -m tests.benchmarks.commands``.

The data are those of `tour.py`, with two labelled classes. Each time is one run on the wall
clock; a command's includes starting Python. A blank is a size that the estimator refuses.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from volumelab.solver import METHODS, make_estimator

from .tour import SIZES, blobs, wall


def command(*arguments):
    volumelab = [sys.executable, "-m", "volumelab.dashboard.cli", *arguments]
    return wall(partial(subprocess.run, volumelab, check=True, capture_output=True))


def fit(name, table):
    y = np.r_[0, 1, np.full(len(table) - 2, -1)]
    try:
        return f"{wall(partial(make_estimator(name).fit, table[['x', 'y']], y)):,.0f}"
    except ValueError:
        return ""


def fit_command(table):
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder) / "table.csv", index=False)
        return f"{command('fit', path, '--label', 'label', '--unknown', '1'):,.0f}"


if __name__ == "__main__":
    tables = [blobs(size, 3) for size in SIZES]
    print("| ms, by points |", " | ".join(f"{size:,}" for size in SIZES), "|")
    print("|---" + "|--:" * len(SIZES) + "|")
    for name in METHODS:
        print(f"| {name} |", " | ".join(fit(name, table) for table in tables), "|")
    print("| `volumelab fit --unknown 1` |", " | ".join(map(fit_command, tables)), "|")
    print(f"\n`volumelab --help` takes {command('--help'):.0f} ms.")

"""Reading a CSV file, against ``pandas.read_csv``: ``python -m tests.benchmarks.reading``.

The files have an id, 50 normal features and a label column with 30 labels. Our time runs from the
path to the array of features and the labels: reading, decoding, finding the dialect and header,
guessing the columns, and checking every cell. pandas' is ``read_csv(path)`` alone. Both use one
thread and a warm file cache; runs alternate, and the best of three counts.
"""

import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from volumelab.dashboard.scene.importing import table_scene
from volumelab.datasets.columns import guess_columns
from volumelab.datasets.reading import read_table

FEATURES = 50


def write(path, rows, decimals=None):
    values = np.random.default_rng(0).normal(size=(FEATURES, rows))
    values = values if decimals is None else values.round(decimals)
    labels = ["cat", "dog", "bird"] * 10 + [None] * (rows - 30)
    features = {f"f{index}": column for index, column in enumerate(values)}
    table = pa.table({"id": np.arange(rows), **features, "label": labels})
    pa.csv.write_csv(table, path, pa.csv.WriteOptions(quoting_style="none"))
    return path


def ours(path):
    table = read_table(path.read_bytes(), path.name)
    return table_scene(table, guess_columns(table))[0].points


def best_times(*jobs):
    times = np.empty((3, len(jobs)))
    for run, index in np.ndindex(times.shape):
        read, path = jobs[index]
        start = time.perf_counter()
        read(path)
        times[run, index] = time.perf_counter() - start
    return times.min(axis=0)


def report(work, seconds, reference, limit):
    ratio = seconds / reference
    verdict = "met" if ratio <= limit else "missed"
    print(
        f"| {work} | {seconds:.2f} s | {reference:.2f} s | {ratio:.2f}× | ≤ {limit}× | {verdict} |"
    )


def main():
    warnings.simplefilter("ignore", pd.errors.DtypeWarning)
    print("| Work | Time | Reference | Ratio | Target | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for digits, decimals in [("full precision", None), ("4 decimals", 4)]:
            path = write(folder / "100k.csv", 100_000, decimals)
            np.testing.assert_allclose(ours(path), pd.read_csv(path).iloc[:, 1:-1], atol=1e-12)
            times = best_times((ours, path), (pd.read_csv, path))
            report(f"100,000 × 50, {digits}, against pandas", *times, 2)
        small, large = write(folder / "10k.csv", 10_000, 4), write(folder / "1m.csv", 10**6, 4)
        times = best_times((ours, small), (ours, path), (ours, large))
        report("100,000 rows against 10,000", times[1], times[0], 12)
        report("1,000,000 rows against 100,000", times[2], times[1], 12)


if __name__ == "__main__":
    main()

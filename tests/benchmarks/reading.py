"""Reading each format, against its usual reader: ``python -m tests.benchmarks.reading [ROWS]``.

The tables have an id, 50 normal features and a label column with 30 labels. Our time runs from the
path to the scene: decoding, finding the dialect and header, guessing the columns, checking every
cell and choosing the scaling. The peer only loads the file. Times are processor seconds on a warm
file cache; runs alternate, and the best of three counts. The result is CSV.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from scipy.io import arff
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from volumelab.dashboard.scene.loading import load_scene
from volumelab.datasets.table import Limits

FEATURES = 50


def table(rows, decimals=4):
    values = np.random.default_rng(0).normal(size=(rows, FEATURES))
    frame = pd.DataFrame(values if decimals is None else values.round(decimals)).add_prefix("f")
    frame.insert(0, "id", np.arange(rows))
    return frame.assign(label=["cat", "dog", "bird"] * 10 + [None] * (rows - 30))


def matrix(frame):
    return frame.iloc[:, 1:-1].to_numpy().copy()


def text(frame, path, separator=","):
    options = pa.csv.WriteOptions(quoting_style="none", delimiter=separator)
    with pa.output_stream(path) as file:
        pa.csv.write_csv(pa.table(frame), file, options)


def with_gaps(frame, path):
    gaps = np.random.default_rng(0).random((len(frame), FEATURES)) < 0.001
    text(frame.mask(np.pad(gaps, [(0, 0), (1, 1)])), path)


def with_commas(frame, path):
    text(frame, path, ";")
    path.write_bytes(path.read_bytes().replace(b".", b","))


def as_arff(frame, path):
    attributes = [f"@attribute {name} real" for name in frame.columns[:-1]]
    head = ["@relation r", *attributes, "@attribute label {cat,dog,bird}", "@data"]
    path.write_text("\n".join([*head, frame.to_csv(index=False, header=False, na_rep="?")]))


def as_libsvm(frame, path):
    dump_svmlight_file(matrix(frame), frame["label"].factorize()[0], str(path))


def as_h5ad(frame, path):
    with pd.option_context("future.infer_string", False):
        obs = pd.DataFrame({"label": frame["label"].tolist()})
        anndata.AnnData(obs=obs, obsm={"X_pca": matrix(frame)}).write_h5ad(path)


#: The work, its file, its share of the rows, and how it is written and loaded.
CASES = [
    ("CSV, 4 decimals", "a.csv", 1, text, pd.read_csv),
    ("CSV, full precision", "b.csv", 1, lambda f, p: text(table(len(f), None), p), pd.read_csv),
    ("CSV, 0.1% missing", "c.csv", 1, with_gaps, pd.read_csv),
    ("CSV, decimal commas", "d.csv", 1, with_commas, partial(pd.read_csv, sep=";", decimal=",")),
    ("CSV, gzip", "a.csv.gz", 1, text, pd.read_csv),
    ("Parquet", "a.parquet", 1, pd.DataFrame.to_parquet, pd.read_parquet),
    ("NPZ", "a.npz", 1, lambda f, p: np.savez(p, X=matrix(f)), lambda p: dict(np.load(p))),
    ("AnnData", "a.h5ad", 1, as_h5ad, anndata.read_h5ad),
    ("xlsx", "a.xlsx", 0.03, partial(pd.DataFrame.to_excel, index=False), pd.read_excel),
    ("ARFF", "a.arff", 0.1, as_arff, arff.loadarff),
    ("LIBSVM", "a.libsvm", 0.1, as_libsvm, load_svmlight_file),
]


def best_times(*jobs, clock=time.process_time):
    times = np.empty((3, len(jobs)))
    for run, index in np.ndindex(times.shape):
        start = clock()
        jobs[index]()
        times[run, index] = clock() - start
    return times.min(axis=0)


def report(work, rows, seconds, reference):
    print(f'"{work}",{rows},{seconds:.3f},{reference:.3f},{seconds / reference:.2f}', flush=True)


def main(rows=100_000):
    warnings.simplefilter("ignore")
    print("work,rows,seconds,peer_seconds,ratio")
    with tempfile.TemporaryDirectory() as folder:
        for work, name, share, write, peer in CASES:
            path, count = Path(folder, name), int(rows * share)
            write(table(count), path)
            ours = partial(load_scene, path, limits=Limits())
            assert ours()[0].points.shape[1] == FEATURES
            report(work, count, *best_times(ours, partial(peer, path)))
        text(table(300), path := Path(folder, "small.csv"))
        fit = ["-m", "volumelab.dashboard.cli", "fit", path]
        imports = ["-c", "import pandas, sklearn.semi_supervised"]
        run = partial(subprocess.run, check=True, capture_output=True)
        jobs = (partial(run, [sys.executable, *words]) for words in (fit, imports))
        work = "volumelab fit, wall clock, against importing pandas and scikit-learn"
        report(work, 300, *best_times(*jobs, clock=time.perf_counter))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

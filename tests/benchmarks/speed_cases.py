"""The work that `tests.benchmarks.speed` times. Each case returns its figures by name."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, optimize
from sklearn.semi_supervised import LabelSpreading

from volumelab.solver import MAVR, Workspace, make_estimator

NEIGHBORS, ALPHA, LABELS_PER_CLASS = 10, 0.99, 5


class Data(NamedTuple):
    """Each class is a Gaussian of up to 8 dimensions, turned at random, plus noise in all of them.

    The centres are random, or in the plane on a grid, and the classes overlap a little. The first
    class is ``commonest`` times as likely as each other.
    """

    rows: int
    dimensions: int
    classes: int = 10
    commonest: int = 1

    def __str__(self):
        return f"{self.rows:,} × {self.dimensions}, {self.classes:,} classes"

    def make(self):
        """Return X, y and the truth."""
        (n, d, c, commonest), rng = self, np.random.default_rng(0)
        odds, own = np.r_[commonest, np.ones(c - 1)], min(d, 8)
        truth, y = rng.choice(c, n, p=odds / odds.sum()), np.full(n, -1)
        X, side = rng.normal(0, 0.6, (n, d)), np.ceil(np.sqrt(c))
        for label in range(c):
            shape, at = np.random.default_rng([1, label]), np.flatnonzero(truth == label)
            axes = np.linalg.qr(shape.normal(size=(d, own)))[0]
            centre = 5 * np.array(divmod(label, side)) if d == 2 else shape.normal(0, 3 / d**0.5, d)
            X[at] += rng.normal(size=(len(at), own)) @ axes.T + centre
            y[at[:LABELS_PER_CLASS]] = label
        return X, y, truth


def timed(work, *arguments, **options):
    start = perf_counter()
    work(*arguments, **options)
    return perf_counter() - start


def best_time(work):
    """Time one run, or the best of three if they are brief."""
    first = timed(work)
    return first if first > 1.5 else min(first, timed(work), timed(work))


def error(predicted, y, truth):
    return np.mean((predicted != truth)[y < 0])


def ours(data, method="MAVR", edits=False, **settings):
    """Time a first fit, and then edits, each of them to a state not seen before."""
    X, y, truth = data.make()
    model = make_estimator(method, **settings)
    figures = {"fit": best_time(lambda: model.fit(X, y))}
    figures["error"] = error(model.transduction_, y, truth)
    if edits:
        more = [np.where(np.arange(len(y)) >= len(y) - count, truth, y) for count in (1, 2, 3)]
        figures["label"] = median(timed(model.refit, labels) for labels in more)
        drag = [timed(model.refit, P=relations(data.classes, each)) for each in (0.2, 0.3, 0.4)]
        figures["first P"], figures["next P"] = drag[0], median(drag[1:])
    return figures


def best_of_three(data):
    """Time first fits in the same way at any size, which `best_time` does not."""
    X, y, truth = data.make()
    wrong = error(MAVR().fit(X, y).transduction_, y, truth)
    return {"fit": min(timed(MAVR().fit, X, y) for _ in range(3)), "error": wrong}


def over_draws(data, **settings):
    """Time a first fit, and average the error over ten draws of the labels."""
    (X, y, truth), rng, errors = data.make(), np.random.default_rng(0), []
    model = MAVR(**settings)
    seconds = best_time(lambda: model.fit(X, y))
    for _ in range(10):
        errors.append(error(model.refit(y).transduction_, y, truth))
        y = np.full(len(y), -1)
        for label in range(data.classes):
            y[rng.choice(np.flatnonzero(truth == label), LABELS_PER_CLASS, replace=False)] = label
    return {"fit": seconds, "error": np.mean(errors)}


def relations(c, strength):
    P = np.eye(c)
    P[0, 1] = P[1, 0] = strength
    return P


def random_walk(data):
    import graphlearning

    (X, y, truth), found = data.make(), []

    def fit():
        W = graphlearning.weightmatrix.knn(X, NEIGHBORS)
        walk = graphlearning.ssl.randomwalk(W, alpha=ALPHA)
        found.append(walk.fit_predict(np.flatnonzero(y >= 0), y[y >= 0]))

    return {"fit": best_time(fit), "error": error(found[0], y, truth), "name": "GraphLearning"}


def label_spreading(data):
    X, y, truth = data.make()
    model = LabelSpreading("knn", n_neighbors=NEIGHBORS, alpha=ALPHA, max_iter=100_000)
    seconds = best_time(lambda: model.fit(X, y))
    return {"fit": seconds, "error": error(model.transduction_, y, truth), "name": "LabelSpreading"}


def command(data):
    """Time ``volumelab fit`` from a Parquet file to a CSV file."""
    X, y, truth = data.make()
    table = pd.DataFrame(X).add_prefix("x").assign(label=[f"c{k}" if k >= 0 else "" for k in y])
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.parquet"), Path(folder, "out.csv")
        table.to_parquet(source)
        words = ["-m", "volumelab.dashboard.cli", "fit", source, "--label", "label", "-o", target]
        seconds = timed(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
        predicted = pd.read_csv(target, usecols=["predicted"], na_filter=False)[
            "predicted"
        ].to_numpy()
    return {"fit": seconds, "error": error(predicted, y, np.char.add("c", truth.astype(str)))}


def against_the_paper(data):
    """Time MAVR and the paper's Algorithm 1 on one graph, and compare their H."""
    (X, y, _), P = data.make(), relations(data.classes, 0.5)
    model = MAVR(P=P, gamma=99, label_weighting="none")
    fit = best_time(lambda: model.fit(X, y))
    building = timed(lambda: Workspace(X).graph())
    Q, Y = model.laplacian_.toarray(), model.targets_
    start = perf_counter()
    (q, V), (p, U) = linalg.eigh(Q, driver="evd"), linalg.eigh(P)
    Z, poles, tau = V.T @ Y @ U, model.gamma * np.outer(q, p), np.linalg.norm(Y)
    bracket = poles.min() - 1, poles.min() - 1e-12
    rho = optimize.brentq(lambda rho: np.linalg.norm(Z / (poles - rho)) - tau, *bracket, xtol=1e-16)
    H = V @ (Z / (poles - rho)) @ U.T
    paper = building + perf_counter() - start
    return {"fit": fit, "paper": paper, "difference": abs(H - model.response_).max()}

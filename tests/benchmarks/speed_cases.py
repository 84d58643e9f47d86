"""The work that `tests.benchmarks.speed` times. Each function returns seconds by name."""

from time import perf_counter

import numpy as np
from scipy import linalg, optimize
from sklearn.datasets import make_blobs
from sklearn.neighbors import NearestNeighbors
from sklearn.semi_supervised import LabelSpreading

from volumelab.datasets import generate
from volumelab.solver import LGC, MAVR, PVM, Workspace

NEIGHBORS, GAMMA, LABELS_PER_CLASS, REPEATS = 10, 99.0, 3, 2
SETTINGS = {"γ = 99": {"gamma": GAMMA, "n_neighbors": NEIGHBORS}, "defaults": {}}
#: The dimensions and spread of three Gaussians that overlap.
CLOUDS = {"5-D": (5, 2), "50-D": (50, 12)}


def problem(name, n):
    """Return X and four label vectors, each with one more label than the last."""
    if name in CLOUDS:
        dimensions, spread = CLOUDS[name]
        X, truth = make_blobs(n, dimensions, centers=3, cluster_std=spread, random_state=0)
    else:
        X, truth = generate(name, n)
    rng, y = np.random.default_rng(0), np.full(n, -1)
    order = rng.permutation(n)
    X, truth = X[order], truth[order]
    for label in np.unique(truth):
        y[np.flatnonzero(truth == label)[:LABELS_PER_CLASS]] = label
    return X, [np.where(np.arange(n) >= n - more, truth, y) for more in range(4)]


def timed(work, *arguments, **options):
    start = perf_counter()
    work(*arguments, **options)
    return perf_counter() - start


def peers(name, n):
    """Time both peers, and return the faster one's first fit and refit."""
    import graphlearning

    X, (y, *_) = problem(name, n)
    rows, alpha, runs = np.flatnonzero(y >= 0), GAMMA / (1 + GAMMA), []
    for _ in range(REPEATS):
        start = perf_counter()
        found = None
        if (
            X.shape[1] > 5
        ):  # GraphLearning would search approximately; give it the fastest exact way.
            found = NearestNeighbors(n_neighbors=NEIGHBORS + 1).fit(X).kneighbors(X)[::-1]
        W = graphlearning.weightmatrix.knn(X, NEIGHBORS, knn_data=found)
        building = perf_counter() - start
        solving = timed(graphlearning.ssl.randomwalk(W, alpha=alpha).fit_predict, rows, y[rows])
        runs.append((building + solving, solving))
    spreading = LabelSpreading("knn", n_neighbors=NEIGHBORS, alpha=alpha, max_iter=100_000)
    runs.append((timed(spreading.fit, X, y),) * 2)
    return dict(zip(("first", "refit"), np.min(runs, axis=0), strict=True))


def ours(method, name, n, settings, edits=False):
    """Time a first fit, and then edits, each of them to a state not seen before."""
    X, (y, *more) = problem(name, n)
    first = []
    for _ in range(REPEATS):
        model = {"LGC": LGC, "MAVR": MAVR}[method](**SETTINGS[settings])
        first.append(timed(model.fit, X, y))
    seconds = {
        "first": min(first),
        "residual": model.solution_.residual / np.linalg.norm(model.targets_),
    }
    if edits and method == "MAVR":
        seconds |= _edit_parameters(model)
    if edits:
        seconds["label"] = [timed(model.refit, labels) for labels in more]
    if edits and method == "MAVR":
        seconds["P after a label"] = [timed(model.refit, P=_relations(len(model.classes_), 0.5))]
    return seconds


def _relations(c, strength):
    P = np.eye(c)
    P[-1, :-1] = P[:-1, -1] = strength * np.sqrt(2 / max(c - 1, 2))
    return P


def _edit_parameters(model):
    start, tau = {"P": None, "gamma": model.gamma, "tau": None}, np.linalg.norm(model.response_)
    edits = {
        "P": [{"P": _relations(len(model.classes_), value)} for value in (0.5, -0.3, 0.2)],
        "up": [{"gamma": 3 * model.gamma}, {"tau": 10 * tau}, {"gamma": 10 * model.gamma}],
        "down": [{"gamma": model.gamma / 2}, {"tau": tau / 3}, {"gamma": model.gamma / 10}],
    }
    seconds = {
        kind: [timed(model.refit, **start | change) for change in changes]
        for kind, changes in edits.items()
    }
    model.refit(**start)
    return seconds


def against_the_paper(name, n):
    """Time MAVR and the paper's Algorithm 1 on one graph, and compare their H."""
    X, (y, *_) = problem(name, n)
    P = _relations(y.max() + 1, 0.5)
    model = MAVR(P=P, label_weighting="none", **SETTINGS["γ = 99"])
    first = min(timed(model.fit, X, y) for _ in range(5))
    start = perf_counter()
    Workspace(X).graph(n_neighbors=NEIGHBORS)
    building = perf_counter() - start
    Q, Y = model.laplacian_.toarray(), model.targets_
    start = perf_counter()
    (q, V), (p, U) = linalg.eigh(Q, driver="evd"), linalg.eigh(P)
    Z, poles, tau = V.T @ Y @ U, GAMMA * np.outer(q, p), np.linalg.norm(Y)
    bracket = poles.min() - 1, poles.min() - 1e-12
    rho = optimize.brentq(lambda rho: np.linalg.norm(Z / (poles - rho)) - tau, *bracket, xtol=1e-16)
    H = V @ (Z / (poles - rho)) @ U.T
    paper = building + perf_counter() - start
    return {"first": first, "paper": paper, "difference": abs(H - model.response_).max()}


def prototypes(name, n):
    X, (y, *_) = problem(name, n)
    return {"first": min(timed(PVM().fit, X, y) for _ in range(REPEATS))}

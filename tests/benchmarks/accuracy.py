"""MAVR's error at its default settings, against its peers on the same label draws.

    python -m tests.benchmarks.accuracy [FOLDER] [--draws 50] [--rows shapes digits ...]

FOLDER holds 2-D sets as CSV files with the columns x, y and class. Without it, the shapes are 35
random sets, drawn from ``--seed``. The peers need the ``peers`` extra.

An error is the share of unlabelled points that are wrong, averaged over draws and then over sets.
No evidence is an error, and unknown classes are matched to the truth by assignment. The best peer
is the one with the lowest such mean in that row. Spectral clustering is given the true number of
classes, and is scored twice: with the labels naming the known classes' clusters, as any method
must, and with the truth naming every cluster. Each draw of 3circles has new points. Suggested
labels are added one at a time, with a refit after each, to one random label a class.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.datasets import load_digits
from sklearn.metrics import roc_auc_score

from volumelab.datasets import generate
from volumelab.solver import MAVR, Workspace, make_estimator
from volumelab.solver.scoring import matched_error
from volumelab.solver.suggestions import suggest_labels

from .accuracy_peers import named_by_labels, peers_for, spectral_clusters
from .random_shapes import random_shapes

ADDED = 10
BY_LABELS, BY_TRUTH = "spectral, named by labels", "spectral, named by truth"
NOT_PEERS = ["MAVR", "AUC", BY_LABELS, BY_TRUTH]


def draw_labels(truth, per_class, hidden, seed):
    random = np.random.default_rng(seed)
    y = np.full(len(truth), -1)
    for known in np.sort(random.permutation(truth.max() + 1)[hidden:]):
        y[random.choice(np.flatnonzero(truth == known), per_class, replace=False)] = known
    return y


def error(predicted, truth, y):
    return matched_error(predicted[y < 0], truth[y < 0], y[y >= 0])


def against_peers(X, truth, draws, per_class, hidden):
    workspace, peers = Workspace(X), peers_for(X)
    clusters = spectral_clusters(X, truth.max() + 1) if hidden else None
    for seed in range(draws):
        y = draw_labels(truth, per_class, hidden, seed)
        model = MAVR(n_unknown=hidden).fit(workspace, y)
        row = {name: error(predict(y), truth, y) for name, predict in peers.items()}
        row["MAVR"] = error(model.transduction_, truth, y)
        if hidden:
            row[BY_LABELS] = error(named_by_labels(clusters, y), truth, y)
            row[BY_TRUTH] = matched_error(clusters[y < 0], truth[y < 0], [])
            row["AUC"] = roc_auc_score(~np.isin(truth, y)[y < 0], model.novelty_[y < 0])
        yield row


def against_random(X, truth, draws):
    workspace = Workspace(X)
    for seed in range(draws):
        y = draw_labels(truth, 1, 0, seed)
        model, chosen = MAVR().fit(workspace, y), y.copy()
        for _ in range(ADDED):
            rows = suggest_labels(model)
            chosen[rows] = truth[rows]
            model.refit(chosen)
        rows = np.random.default_rng([seed, 1]).choice(np.flatnonzero(y < 0), ADDED, replace=False)
        y[rows] = truth[rows]
        suggested = error(model.transduction_, truth, chosen)
        yield {"MAVR": suggested, "random": error(model.refit(y).transduction_, truth, y)}


def means(trials, sets, **options):
    def mean(X, truth):
        return pd.DataFrame(trials(X, truth, **options)).mean()

    return pd.DataFrame(Parallel(n_jobs=-1)(delayed(mean)(*each) for each in sets)).mean()


def show(work, ours, other, target, met):
    print(f"| {work} | {ours} | {other} | {target} | {'met' if met else 'missed'} |", flush=True)


def show_ratio(work, errors, most, other=None):
    other = other or errors.drop(NOT_PEERS, errors="ignore").idxmin()
    ours, theirs = errors["MAVR"], errors[other]
    ratio = f"{ours / theirs:.2f}×" if theirs else "no ratio"
    show(work, f"{ours:.1%}", f"{other} {theirs:.1%}", f"{ratio}; ≤ {most}×", ours <= most * theirs)


def shapes(sets, draws):
    errors = means(against_peers, sets, draws=draws, per_class=1, hidden=0)
    show_ratio(f"{len(sets)} shapes, 1 label a class", errors, 0.75)
    show_ratio("the same, the further goal", errors, 0.5)


def circles(_, draws):
    errors = []
    for seed in range(2 * draws):
        X, truth = generate("3circles", 300, seed=seed)
        y = draw_labels(truth, 1, 0, seed)
        models = MAVR(), make_estimator("MAVR", "published", graph="gaussian", sigma=0.5, balance=0)
        errors.append([error(model.fit(X, y).transduction_, truth, y) for model in models])
    ours, published = np.mean(errors, axis=0)
    work = f"3circles, n = 300, l = 3, {2 * draws} draws"
    show(work, f"{ours:.1%}", f"as published {published:.1%}", "≤ 7%", ours <= 0.07)


def digits(_, draws):
    compare = partial(means, against_peers, [load_digits(return_X_y=True)], draws=draws)
    show_ratio("digits, 1 label a class", compare(per_class=1, hidden=0), 1)
    errors = compare(per_class=3, hidden=2)
    show_ratio("digits, 2 hidden, 3 labels in each other", errors, 0.5)
    show("the same, novelty AUC", f"{errors['AUC']:.3f}", "", "≥ 0.95", errors["AUC"] >= 0.95)


def hidden(sets, draws):
    sets = [(X, truth) for X, truth in sets if truth.max() >= 2]
    for count in (1, 2):
        errors = means(against_peers, sets, draws=draws, per_class=1, hidden=count)
        show_ratio(f"{len(sets)} shapes with 3+ classes, {count} hidden", errors, 0.33)
        for spectral in (BY_LABELS, BY_TRUTH):
            show_ratio("the same", errors, 0.75, spectral)


def suggested(sets, draws):
    errors = means(against_random, sets, draws=draws)
    show_ratio(f"{len(sets)} shapes, {ADDED} suggested labels added", errors, 0.5, "random")


ROWS = {row.__name__: row for row in (shapes, circles, digits, hidden, suggested)}


def read_sets(folder):
    return [
        (table[["x", "y"]].to_numpy(float), np.unique(table["class"], return_inverse=True)[1])
        for table in map(pd.read_csv, sorted(folder.rglob("*.csv")))
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--draws", type=int, default=50)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    arguments = parser.parse_args()
    sets = read_sets(arguments.folder) if arguments.folder else random_shapes(arguments.seed)
    if not sets:
        parser.error(f"there is no CSV file in {arguments.folder}")
    print("| Work | MAVR | Compared with | Ratio; target | |\n|---|---|---|---|---|")
    for name in arguments.rows:
        ROWS[name](sets, arguments.draws)


if __name__ == "__main__":
    main()

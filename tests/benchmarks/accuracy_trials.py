"""The accuracy benchmark's trials. Each takes one set, and yields a row of errors for each draw."""

import numpy as np

from volumelab.solver import MAVR, Workspace
from volumelab.solver.scoring import matched_error
from volumelab.solver.suggestions import suggest_labels, suggest_unknown_count

from .accuracy_peers import Peers, voted


def draw_labels(truth, per_class, hidden, seed):
    random = np.random.default_rng(seed)
    y = np.full(len(truth), -1)
    for known in np.sort(random.permutation(truth.max() + 1)[hidden:]):
        y[random.choice(np.flatnonzero(truth == known), per_class, replace=False)] = known
    return y


def error(predicted, truth, y):
    return matched_error(predicted[y < 0], truth[y < 0], y[y >= 0])


def hidden_count(truth, hidden):
    """Take a fraction as a share of the classes, and an integer as it is."""
    return hidden if isinstance(hidden, int) else max(1, round(hidden * (truth.max() + 1)))


def against_peers(X, truth, draws, cases):
    """For each case of labels a class and classes hidden, MAVR's error and every peer's."""
    workspace, peers = Workspace(X), Peers(X)
    for case, (per_class, hidden) in cases.items():
        hidden = hidden_count(truth, hidden)
        for seed in range(draws if not hidden or truth.max() >= 2 else 0):
            y = draw_labels(truth, per_class, hidden, seed)
            found = {name: peers.predict(name, y, hidden) for name in peers.methods}
            found["MAVR"] = MAVR(hidden).fit(workspace, y).transduction_
            yield {"case": case, **{name: error(each, truth, y) for name, each in found.items()}}


def estimates(X, truth, draws):
    workspace = Workspace(X)
    for seed in range(draws):
        y = draw_labels(truth, 10, 0, seed)
        model = MAVR().fit(workspace, y)
        accuracy = 1 - error(model.transduction_, truth, y)
        best = model.label_distributions_[y < 0].max(axis=1).mean()
        yield {"estimate": abs(model.accuracy_ - accuracy), "probability": abs(best - accuracy)}


def counts(X, truth, draws):
    workspace, hidden = Workspace(X), hidden_count(truth, 0.3)
    for seed in range(draws):
        none, some = (
            suggest_unknown_count(MAVR().fit(workspace, draw_labels(truth, 5, count, seed))).count
            for count in (0, hidden)
        )
        yield {"none": none > 0, "some": some > 0, "off": abs(some - hidden)}


def answers(X, truth, draws):
    """Answer five more questions than there are hidden classes, or one a Leiden community."""
    workspace, hidden, communities = (
        Workspace(X),
        hidden_count(truth, 0.3),
        Peers(X).communities(1.0),
    )
    for seed in range(draws):
        given = draw_labels(truth, 3, hidden, seed)
        ours, theirs, missing = given.copy(), given.copy(), np.setdiff1d(truth, given)
        model = MAVR().fit(workspace, ours)
        for _ in range(hidden + 5):
            rows = suggest_labels(model)
            ours[rows] = truth[rows]
            model.refit(ours)
        for community in np.setdiff1d(communities, communities[given >= 0]):
            rows = np.flatnonzero(communities == community)
            middle = rows[np.linalg.norm(X[rows] - X[rows].mean(axis=0), axis=1).argmin()]
            theirs[middle] = truth[middle]
        yield {
            "MAVR": np.mean((model.transduction_ != truth)[ours < 0]),
            "Leiden": np.mean((voted(communities, theirs) != truth)[theirs < 0]),
            "MAVR met": np.isin(missing, ours).mean(),
            "Leiden met": np.isin(missing, theirs).mean(),
        }

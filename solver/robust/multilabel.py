"""Several labels for one point: weights for Y, and thresholds for H. Both rules are ours."""

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from ..core.errors import InputError
from ..graphs.graph import Graph

#: The γ at which labels are weighed. It is fixed, so that Y does not change with the model's.
_GAMMA = 1e4
#: Steps of a random walk that carry a labelled point's value off its own label's peak.
_STEPS = 3


def weigh_signs(graph: Graph, signs: np.ndarray) -> np.ndarray:
    """Return Y, weighted so that spreading it brings each labelled entry near its own sign.

    Unweighted, the commoner sign of a label floods the graph, and a crowd of labels outweighs a
    lone one. A rough solve is enough for weights.
    """
    rows, columns = np.nonzero(signs)

    def scatter(weights: np.ndarray) -> np.ndarray:
        Y = np.zeros(signs.shape, order="F")
        Y[rows, columns] = weights
        return Y

    def spread(weights: np.ndarray) -> np.ndarray:
        graph.report("Weighing the labels")
        return _GAMMA * graph.smooth(scatter(weights), _GAMMA)[rows, columns] + weights

    operator = LinearOperator((len(rows), len(rows)), spread, dtype=float)
    weights = cg(operator, signs[rows, columns] * graph.root_degrees[rows], rtol=1e-6, maxiter=60)[
        0
    ]
    return scatter(weights * np.sqrt(len(np.unique(rows))) / np.linalg.norm(weights))


def learn_thresholds(graph: Graph, H: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Return a threshold for each entry of H.

    For each label and each component, it is the level of D^-½H that best parts the points marked
    1 from those marked −1. It is zero where zero does as well, or only one sign is present.
    """
    values = H / graph.root_degrees[:, None]
    for _ in range(_STEPS):
        values = (graph.W @ values + 0.1 * graph.degrees[:, None] * values) / (
            1.1 * graph.degrees[:, None]
        )
    levels = np.zeros((graph.components.max() + 1, H.shape[1]))
    for column, marks in enumerate(signs.T):
        rows = np.flatnonzero(marks)
        components = graph.components[rows]
        for component in np.intersect1d(components[marks[rows] > 0], components[marks[rows] < 0]):
            members = rows[components == component]
            levels[component, column] = _best_cut(values[members, column], marks[members])
    return levels[graph.components] * graph.root_degrees[:, None]


def check_threshold(threshold: Any, n_labels: int) -> np.ndarray:
    """Return a preset threshold as one number for each label."""
    try:
        thresholds = np.broadcast_to(np.asarray(threshold, dtype=float), n_labels)
        if np.isfinite(thresholds).all():
            return thresholds
    except (TypeError, ValueError):
        pass
    raise InputError(f"threshold must be None, a number or {n_labels} numbers; got {threshold!r}.")


def threshold_scores(graph: Graph, H: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """Return scores that are positive where H ≥ its threshold, and zero where H has no evidence."""
    scores = (H - thresholds) / graph.root_degrees[:, None]
    scores[scores == 0] = np.finfo(float).tiny
    return scores * (H != 0)


def _best_cut(values: np.ndarray, marks: np.ndarray) -> float:
    order = np.argsort(values, kind="stable")
    mistakes = np.cumsum(marks[order])[:-1]
    best = np.flatnonzero(mistakes == mistakes.min())
    low, high = values[order[best[0]]], values[order[best[-1] + 1]]
    return 0.0 if low < 0 < high else float(low + high) / 2

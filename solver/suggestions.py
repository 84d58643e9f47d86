"""What to label next, and how many classes may still be unknown. Both rules are ours."""

from dataclasses import dataclass

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .cells import Cells, coarse_cells, label_counts, representatives
from .checks import check_count
from .modes import least_class_size, slow_modes
from .transductive import GraphClassifier

#: The doubt that remains where the labels agree with the prediction, as a class may be unseen.
_LEAST_DOUBT = 0.05
#: A label is worth more by these powers of its own cell's doubt and mean degree. The first seeks
#: the borders; the second avoids their thin middle, where a point's class is close to chance.
_DOUBT_POWER, _DEGREE_POWER = 0.5, 0.3
#: A random walk over the cells gives up after about one over this many steps.
_PATIENCE = 1e-7
#: The largest number of unknown classes that is considered.
_MOST_UNKNOWN = 10
#: A mode this much slower than the fastest one considered is as good as a separate component.
_SEPARATE = 3e-3
#: A smaller jump between eigenvalues is weak evidence.
_CLEAR_JUMP = 4.0


@dataclass(frozen=True, eq=False)
class CountSuggestion:
    """A suggested number of unknown classes.

    Attributes
    ----------
    count : int
    evidence : ndarray
        For 0, 1, 2, … unknown classes, the ratio of the graph's next eigenvalue to the last one
        that so many classes use. A large ratio says that one more cut would be much harder.
    reason : str
        The same in one sentence.
    """

    count: int
    evidence: np.ndarray
    reason: str


def suggest_labels(model: GraphClassifier, count: int = 1) -> np.ndarray:
    """Choose unlabelled rows whose labels would help most.

    The seeds of unknown classes come first. After them comes the point whose label would most
    reduce the variance of a Gaussian field on the graph, counted mainly where the model is in
    doubt. Each choice counts as labelled for the next.

    Parameters
    ----------
    model : fitted MAVR, BAVR or LGC
    count : int

    Returns
    -------
    ndarray of row indices
        Best first. There is at most one in each of about a hundred regions of the graph.
    """
    _check_model(model)
    check_count("count", count)
    graph, codes, groups = model._graph, model._labels.codes, model._workspace.groups
    seeds = np.argsort(model._order)[model.seeds_[model.seeds_ >= 0]]
    codes = codes.copy()
    codes[seeds] = model._labels.n_known + np.flatnonzero(model.seeds_ >= 0)
    cells, _ = coarse_cells(graph)
    points = representatives(graph, ~np.isin(groups, groups[codes >= 0]))
    chosen = seeds.tolist()[:count]
    if (points < 0).all():
        return model._order[np.array(chosen, dtype=int)]
    counts = label_counts(cells, codes, len(model.classes_))
    predicted = label_counts(cells, model._decision.choose(), len(model.classes_))
    covariance, shares = _random_walk(cells, counts)
    # The points on which a walk to the nearest label disagrees with the model are in doubt.
    doubts = (1 + _LEAST_DOUBT) * cells.sizes - np.vecdot(predicted, shares)
    worth = (doubts / cells.sizes) ** _DOUBT_POWER * (cells.volumes / cells.sizes) ** _DEGREE_POWER
    while len(chosen) < count and (points >= 0).any():
        # A label takes away the square of its cell's column from the variances.
        columns = covariance / np.sqrt(covariance.diagonal() + 1 / cells.volumes)
        gains = np.where(points >= 0, worth * (doubts @ columns**2), -1)
        # The first among near equals, so that rounding does not choose.
        best = np.argmax(gains >= (1 - 1e-6) * gains.max())
        chosen.append(points[best])
        points[best] = -1
        covariance -= np.outer(columns[:, best], columns[:, best])
    return model._order[np.array(chosen, dtype=int)]


def suggest_unknown_count(model: GraphClassifier) -> CountSuggestion:
    """Suggest ``n_unknown`` from the largest jump in the graph's lowest eigenvalues.

    It depends on the graph and the labels, not on the model's own ``n_unknown``. Classes that
    overlap leave no jump, so treat it as a place to start.

    Parameters
    ----------
    model : fitted MAVR, BAVR or LGC
    """
    _check_model(model)
    labels, (cells, _) = model._labels, coarse_cells(model._graph)
    counts = label_counts(cells, labels.codes, labels.n_known)
    known = max(1, int(counts.any(axis=0).sum()))
    values = np.zeros(0)
    if len(cells.sizes):
        least_size = least_class_size(len(labels.codes), known + 1)
        values = slow_modes(cells, counts, least_size).values[known - 1 :][: _MOST_UNKNOWN + 2]
    if len(values) < 2:
        return CountSuggestion(0, np.ones(1), "There are too few points to look for more classes.")
    if not values.any():
        reason = f"The graph has more than {_MOST_UNKNOWN} separate parts without a label."
        return CountSuggestion(len(values) - 1, np.ones(len(values)), reason)
    values = values + _SEPARATE * values[-1]
    evidence = values[1:] / values[:-1]
    count = int(evidence.argmax())
    groups = {0: "No group seems", 1: "One group seems"}.get(count, f"{count} groups seem")
    strength = "" if evidence[count] >= _CLEAR_JUMP else ", which is weak evidence"
    reason = (
        f"{groups} to lack a label: one more cut through the graph would be "
        f"{evidence[count]:.1f} times as hard as the last{strength}."
    )
    return CountSuggestion(count, evidence, reason)


def _check_model(model: GraphClassifier) -> None:
    if not isinstance(model, GraphClassifier):
        raise ValueError(f"Suggestions need a MAVR, BAVR or LGC model, not {type(model).__name__}.")
    check_is_fitted(model)
    if model._labels.multi_label:
        raise ValueError("Suggestions need one label a row; this model is multi-label.")


def _random_walk(cells: Cells, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the Green's function of a walk that stops at labels, and its odds of each class."""
    stops = cells.volumes[:, None] * counts
    diagonal = cells.W.sum(axis=1) + stops.sum(axis=1) + _PATIENCE * cells.volumes
    scale = np.outer(diagonal**-0.5, diagonal**-0.5)
    covariance = np.linalg.inv(np.eye(len(scale)) - cells.W * scale) * scale
    return covariance, covariance @ stops

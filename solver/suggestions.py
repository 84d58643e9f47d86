"""Which groups of rows may be classes that nobody labelled, how many, and what to label next.

All three come from one ranking, which also gives MAVR its seeds. The rule is ours.
"""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .core.checks import check_count
from .core.errors import InputError
from .description import describe
from .estimators.graph_base import GraphClassifier
from .robust.groups import Candidate

__all__ = [
    "CountSuggestion",
    "Group",
    "describe",
    "suggest_groups",
    "suggest_labels",
    "suggest_unknown_count",
]

#: The groups that are listed beyond the likely ones, and the typical rows listed for each.
_FURTHER_GROUPS, _TYPICAL_ROWS = 10, 12
#: The shares of a group's ties that leave it, under which it is called apart, and well apart.
_APART, _WELL_APART = 0.1, 0.01


@dataclass(frozen=True, eq=False)
class Group:
    """Rows that hold no label, and may be a class.

    Attributes
    ----------
    rows : ndarray of row indices
        Ascending.
    typical : ndarray of row indices
        A few of them, the most typical first. That one is the group's seed, and the row to label.
    reason : str
        The evidence, in plain words.
    likely : bool
        Whether `suggest_unknown_count` counts it.
    """

    rows: np.ndarray
    typical: np.ndarray
    reason: str
    likely: bool


@dataclass(frozen=True, eq=False)
class CountSuggestion:
    """A suggested number of unknown classes.

    Attributes
    ----------
    count : int
    evidence : ndarray
        A score for 0, 1, 2, … unknown classes, which is highest at ``count``.
    reason : str
        The same in one sentence.
    """

    count: int
    evidence: np.ndarray
    reason: str


def suggest_groups(model: GraphClassifier) -> list[Group]:
    """Return groups of rows that may be a class nobody labelled, best first. They share no row.

    Parameters
    ----------
    model : fitted MAVR, BAVR or LGC

    Examples
    --------
    >>> from volumelab.datasets import generate
    >>> from volumelab.solver import MAVR
    >>> X, truth = generate("blobs", 300)
    >>> y = np.where(np.isin(np.arange(300), [0, 100]), truth, -1)
    >>> best = suggest_groups(MAVR().fit(X, y))[0]
    >>> best.likely, set(truth[best.rows].tolist())
    (True, {2})
    """
    _check_model(model)
    ranking = model.ranking_
    return [
        Group(
            np.sort(model.row_order_[found.rows]),
            model.row_order_[found.rows[:_TYPICAL_ROWS]],
            _reason(found, ranking.n_labels, len(model.row_order_)),
            bool(found.strength > 0),
        )
        for found in ranking.candidates(len(model.seeds_), _FURTHER_GROUPS)
    ]


def suggest_labels(model: GraphClassifier, count: int = 1) -> np.ndarray:
    """Return up to ``count`` unlabelled rows whose labels would help most, best first.

    They are the most typical rows of `suggest_groups`, and then of ever smaller groups.

    Parameters
    ----------
    model : fitted MAVR, BAVR or LGC
    count : int
    """
    check_count("count", count)
    rows = [group.typical[0] for group in suggest_groups(model)]
    if len(rows) < count:
        more = model.row_order_[list(islice(model.ranking_.typical_rows(), count))]
        rows += [row for row in more if row not in rows]
    return np.array(rows[:count], dtype=int)


def suggest_unknown_count(model: GraphClassifier) -> CountSuggestion:
    """Suggest ``n_unknown``: the number of likely groups in `suggest_groups`.

    It depends on the graph and the labels, not on the model's own ``n_unknown``. With one label a
    class, only groups that lie clearly apart are counted.

    Parameters
    ----------
    model : fitted MAVR, BAVR or LGC
    """
    _check_model(model)
    strengths = [found.strength for found in model.ranking_.candidates(0, _FURTHER_GROUPS)]
    count = int(np.count_nonzero(np.array(strengths) > 0))
    groups = {0: "No group seems", 1: "One group seems"}.get(count, f"{count} groups seem")
    reason = f"{groups} to be a class without a label."
    if not count and strengths:
        reason += " The best candidates could be parts of the known classes."
    return CountSuggestion(count, np.cumsum([0.0, *strengths]), reason)


def _reason(group: Candidate, n_labels: int, n_rows: int) -> str:
    place = "well apart from" if group.leak < _WELL_APART else "apart from"
    place = place if group.leak < _APART else "close to"
    labels = "without the label" if n_labels == 1 else f"with none of the {n_labels:,} labels"
    escape = (1 - len(group.rows) / n_rows) ** n_labels
    odds = "; random labels would rarely miss so many" if escape < 0.05 else ""
    rows = "1 row" if len(group.rows) == 1 else f"{len(group.rows):,} rows"
    return f"{rows}, {place} the rest, {labels}{odds}."


def _check_model(model: GraphClassifier) -> None:
    if not isinstance(model, GraphClassifier):
        raise InputError(f"Suggestions need a MAVR, BAVR or LGC model, not {type(model).__name__}.")
    check_is_fitted(model)
    if model.transduction_.ndim > 1:
        raise InputError("Suggestions need one label a row; this model is multi-label.")

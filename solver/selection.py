"""Choose hyperparameters from the labelled rows alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid

from .core.errors import InputError
from .core.labels import Labels
from .cross_validation import fits, prepare
from .estimators.base import SemiSupervisedClassifier
from .graphs.workspace import Workspace


@dataclass(frozen=True)
class Selection:
    """The outcome of `select_parameters`.

    Attributes
    ----------
    best_estimator : estimator
        Fitted on all the labels.
    best_params : dict
    candidates : list of dict
    accuracy : ndarray of shape (len(candidates),)
        On the hidden labels. No evidence counts as an error.
    """

    best_estimator: Any
    best_params: dict[str, Any]
    candidates: list[dict[str, Any]]
    accuracy: np.ndarray


def select_parameters(
    estimator: SemiSupervisedClassifier,
    X: Any,
    y: Any,
    grid: Mapping[str, Sequence[Any]] | Sequence[Mapping[str, Sequence[Any]]],
    n_folds: int = 5,
) -> Selection:
    """Cross-validate on the labelled rows, hiding their labels but keeping them in the graph.

    ``GridSearchCV`` would drop the test rows from the graph, and build it again for every fit.
    Here the folds share one graph. They are stratified, and a class's only label is never hidden.
    Equal accuracies go to the higher mean probability of the hidden labels.

    Parameters
    ----------
    estimator : any estimator of this package
        It is cloned, not changed.
    X, y
        As for ``fit``.
    grid : dict of lists, or a list of them
        As for scikit-learn's ``ParameterGrid``.
    n_folds : int

    Examples
    --------
    >>> from volumelab.datasets import generate
    >>> from volumelab.solver import LGC
    >>> X, truth = generate("moons", 200)
    >>> y = np.where(np.arange(200) % 20 == 0, truth, -1)
    >>> select_parameters(LGC(graph="gaussian"), X, y, {"sigma": [0.1, 100]}).best_params
    {'sigma': 0.1}
    """
    workspace, labels, folds = prepare(estimator, X, y, n_folds)
    candidates = list(ParameterGrid(grid))
    if not candidates:
        raise InputError("grid holds no candidates.")
    merits = []
    for number, params in enumerate(candidates, 1):
        workspace.report(f"Trying setting {number} of {len(candidates)}")
        merits.append(_validate(clone(estimator).set_params(**params), workspace, labels, folds))
    best = candidates[merits.index(max(merits))]
    fitted = clone(estimator).set_params(**best).fit(workspace, y)
    return Selection(fitted, best, candidates, np.array([accuracy for accuracy, _ in merits]))


def _validate(
    model: Any, workspace: Workspace, labels: Labels, folds: list[np.ndarray]
) -> tuple[float, float]:
    """Return the share of hidden labels that are recovered, and their mean probability."""
    right, probability = [], []
    for rows, fitted in fits(model, workspace, labels, folds):
        predicted, probabilities = fitted.transduction_[rows], fitted.raw_proba()[rows]
        if labels.multi_label:
            signs = labels.signs()[rows]
            at = np.nonzero(signs)
            right.append((predicted[at] > 0) == (signs[at] > 0))
            probability.append(0.5 + signs[at] * (probabilities[at] - 0.5))
        else:
            right.append(predicted == labels.codes[rows])
            probability.append(probabilities[np.arange(len(rows)), labels.codes[rows]])
    return float(np.concatenate(right).mean()), float(np.concatenate(probability).mean())

"""Several labels a row, for a method that takes only one."""

from typing import Any

import numpy as np
from sklearn.base import clone

from ..core.errors import InputError
from ..core.labels import Labels
from ..core.row_order import to_caller_order
from ..graphs.workspace import Workspace
from .base import SemiSupervisedClassifier


class EachLabel(SemiSupervisedClassifier):
    """Fit an estimator once for each label, on the two classes "has it" and "has it not".

    The response is the first one's probability less the second's. Unlike in `MAVR`, no label learns
    from another.

    Examples
    --------
    >>> from volumelab.solver import LGC
    >>> Y = [[1, 1], [0, 0], [0, 0], [-1, 1]]
    >>> EachLabel(LGC()).fit([[0.0], [0.1], [5.0], [5.1]], Y).transduction_.tolist()
    [[1, 1], [1, 1], [0, 1], [0, 1]]
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _solve(self, workspace: Workspace, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        if not labels.multi_label:
            raise InputError("EachLabel takes y with a column for each label.")
        # NaN marks the unlabelled rows: -1 beside nothing but 1 would be warned of as a class.
        self.estimators_ = [
            clone(self.estimator).fit(workspace, np.array([np.nan, 1, 0])[signs])
            if signs.any()
            else None
            for signs in to_caller_order(labels.signs(), self._order).T
        ]
        scores = np.zeros(labels.codes.shape)
        for column, model in enumerate(self.estimators_):
            if model is not None:
                leads = model._decision.fitted_beliefs @ (2 * model.classes_ - 1)
                scores[:, column] = model._restore(leads)[self._order]
        return scores, scores

    def _score_rows(self, query: Workspace) -> np.ndarray:
        scores = np.zeros((len(query), len(self.estimators_)))
        for column, model in enumerate(self.estimators_):
            if model is not None:
                scores[:, column] = model._beliefs(query) @ (2 * model.classes_ - 1)
        return scores[query.order]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

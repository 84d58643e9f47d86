"""What every estimator shares: scikit-learn's contract, labels, row order and confidence."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from .copies import Copies
from .decision import MultiLabelDecision, SingleLabelDecision
from .labels import Labels, encode_labels, label_array, warn_if_signs
from .ordering import to_caller_order
from .workspace import Workspace


class SemiSupervisedClassifier(ClassifierMixin, BaseEstimator):
    """Base of the estimators. A subclass gives `_solve` and `_score_rows`, in canonical order.

    Attributes
    ----------
    classes_ : ndarray of shape (c,)
        The known classes, sorted, then the unknown ones.
    transduction_ : ndarray of shape (n,)
        Each row's class; -1 (None among names) where there is no evidence. Multi-label: 0 or 1,
        of shape (n, c).
    response_ : ndarray of shape (n, c)
    label_distributions_ : ndarray of shape (n, c)
        `predict_proba` of the fitted rows. Not calibrated.
    confidence_ : ndarray of shape (n,)
        The lead of the most probable class over the next, from 0 to 1. Not calibrated.
    conflicts_ : ndarray of row indices
        The labelled rows whose point also has a different label.
    """

    def _solve(self, workspace: Workspace, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        """Return the responses and the scores that decide the class, both of shape (n, c).

        They may be the same array. A row of zero scores means no evidence.
        """
        raise NotImplementedError

    def _score_rows(self, query: Workspace) -> np.ndarray:
        """Return the scores of ``query.X``, on the scale of those from `_solve`."""
        raise NotImplementedError

    def _beliefs(self, query: Workspace) -> np.ndarray:
        """Return the beliefs of ``query``, in the caller's order."""
        return to_caller_order(self._decision.beliefs(self._score_rows(query)), query.order)

    def _encode(self, y: Any) -> Labels:
        return encode_labels(y)

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from labelled and unlabelled rows.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n, d), or Workspace
        y : array-like of shape (n,) or (n, c)
            Integers, with -1 where unlabelled; or names, with None, NaN or "". For multi-label
            data, entries of 1 (has the label), -1 (has not) and 0 (not known).
        """
        if isinstance(X, Workspace):
            self.n_features_in_ = X.X.shape[1]
            self.__dict__.pop("feature_names_in_", None)
            if X.feature_names is not None:
                self.feature_names_in_ = X.feature_names
            return self._fit(X, y)
        return self._fit(Workspace(validate_data(self, X, accept_sparse="csr")), y)

    def refit(self, y: Any = None, **params: Any) -> Self:
        """Fit the same rows with other labels or parameters, redoing only what they change.

        If that fails, the estimator stays as it was.
        """
        check_is_fitted(self)
        trial = self._successor().set_params(**params)
        self.__dict__.update(vars(trial._fit(self._workspace, self._y if y is None else y)))
        return self

    def _fit(self, workspace: Workspace, y: Any) -> Self:
        y = label_array(y).copy()
        labels = self._encode(y)
        labels.check_length(len(workspace))
        tags = self.__sklearn_tags__()
        if labels.multi_label and not tags.classifier_tags.multi_label:
            raise ValueError(f"{type(self).__name__} takes one label a row; MAVR takes several.")
        warn_if_signs(labels)
        # Equal rows of an affinity matrix are still different points.
        groups = np.arange(len(workspace)) if tags.input_tags.pairwise else workspace.groups
        self._copies = workspace.stage(("copies", tags.input_tags.pairwise), lambda: Copies(groups))
        self._order = self._copies.sort_by_label(workspace.order, labels)
        labels = labels.take(self._order)
        self._response, scores = self._solve(workspace, labels)
        decide = MultiLabelDecision if labels.multi_label else SingleLabelDecision
        self._decision = decide(self._copies.average(scores))
        self._workspace, self._y, self._labels = workspace, y, labels
        self.classes_ = labels.classes
        self.transduction_ = labels.decode(self._restore(self._decision.choose()))
        return self

    def _restore(self, values: np.ndarray) -> np.ndarray:
        """Put values of the fitted rows in the caller's order."""
        return to_caller_order(values, self._order)

    @property
    def response_(self) -> np.ndarray:
        return self._restore(self._response)

    @property
    def label_distributions_(self) -> np.ndarray:
        return self._restore(self._decision.probabilities(self._decision.fitted_beliefs))

    @property
    def confidence_(self) -> np.ndarray:
        return self._restore(self._decision.confidence(self._decision.fitted_beliefs))

    @property
    def conflicts_(self) -> np.ndarray:
        return np.sort(self._order[self._copies.conflicts(self._labels)])

    def predict(self, X: Any) -> np.ndarray:
        """Return the class of each row of ``X`` (or a Workspace), coded as in ``transduction_``."""
        beliefs = self._beliefs(self._query(X))
        return self._labels.decode(self._decision.choose(beliefs))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return uncalibrated probabilities, of shape (m, c); uniform with no evidence."""
        beliefs = self._beliefs(self._query(X))
        return self._decision.probabilities(beliefs)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy on the labelled rows of ``y``. No evidence counts as an error."""
        return encode_labels(y).accuracy(self.predict(X), sample_weight)

    def _query(self, X: Any) -> Workspace:
        check_is_fitted(self)
        if not isinstance(X, Workspace):
            return Workspace(validate_data(self, X, accept_sparse="csr", reset=False))
        if X.X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.X.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        fitted_names = getattr(self, "feature_names_in_", None)
        named = fitted_names is not None and X.feature_names is not None
        if named and np.any(X.feature_names != fitted_names):
            raise ValueError("The feature names should match those that were passed during fit.")
        return X

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "transduction_")

    def _successor(self) -> Self:
        """Return a shallow copy, for `refit` to work on."""
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self))
        return twin

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

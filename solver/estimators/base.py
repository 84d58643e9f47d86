"""What every estimator shares: scikit-learn's contract, labels, row order and confidence."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from ..core.callers import check_not_renumbered
from ..core.copies import Copies
from ..core.decision import MultiLabelDecision, SingleLabelDecision
from ..core.errors import InputError, validating
from ..core.labels import Labels, encode_labels, label_array, warn_if_signs
from ..core.memo import Memo
from ..core.row_order import to_caller_order
from ..graphs.workspace import Workspace
from ..robust.accuracy import held_out_accuracy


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
        `predict_proba` of the fitted rows.
    confidence_ : ndarray of shape (n,)
        The lead of the most probable class over the next, from 0 to 1.
    accuracy_ : float or None
        The share of rows expected to be right, from five fits that each hide a fifth of the
        labels; computed when first read. None without ten labels in classes that have three.
    suspect_labels_ : ndarray of row indices
        The labelled rows that the other labels contradict, and all that get another class.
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

    def _doubted(self) -> np.ndarray:
        """Return the labelled rows, in canonical order, that were given less weight."""
        return np.empty(0, dtype=int)

    def _expected_accuracy(self) -> float | None:
        """Return what the best class's probability should average, or None to leave it."""
        return None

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
        check_not_renumbered(getattr(self, "n_unknown", 0))
        with validating():
            X = validate_data(self, X, accept_sparse="csr")
        return self._fit(Workspace(X), y)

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
            raise InputError(f"{type(self).__name__} takes one label a row; MAVR takes several.")
        warn_if_signs(y, labels)
        # Equal rows of an affinity matrix are still different points.
        groups = np.arange(len(workspace)) if tags.input_tags.pairwise else workspace.groups
        self._copies = workspace.stage(("copies", tags.input_tags.pairwise), lambda: Copies(groups))
        self._order = self._copies.sort_by_label(workspace.order, labels)
        labels = labels.take(self._order)
        self._response, scores = self._solve(workspace, labels)
        decide = MultiLabelDecision if labels.multi_label else SingleLabelDecision
        self._decision = decide(self._copies.average(scores))
        self._workspace, self._y, self._labels = workspace, y, labels
        self.classes_, self._params, self._later = labels.classes, self.get_params(False), Memo()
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
        return self._restore(self._decision.probabilities(self._calibrated))

    @property
    def confidence_(self) -> np.ndarray:
        return self._restore(self._decision.confidence(self._calibrated))

    @property
    def _calibrated(self) -> np.ndarray:
        beliefs, accuracy = self._decision.fitted_beliefs, self._expected_accuracy()
        return self._later.stage("calibrated", lambda: self._decision.calibrate(beliefs, accuracy))

    @property
    def accuracy_(self) -> float | None:
        def refit(codes: np.ndarray) -> np.ndarray:
            model = type(self)(**self._params)._fit(self._workspace, self._restore(codes))
            return model.transduction_[self._order]

        if self._labels.multi_label:
            return None
        codes, choose = self._labels.codes, self._decision.choose
        return self._later.stage("accuracy", lambda: held_out_accuracy(codes, choose(), refit))

    @property
    def suspect_labels_(self) -> np.ndarray:
        rows, codes = self._labels.labelled, self._labels.codes
        chosen = self._decision.choose()[rows]
        if self._labels.multi_label:
            overruled = (np.where(chosen, codes[rows], -codes[rows].astype(int)) < 0).any(axis=1)
        else:
            overruled = chosen != codes[rows]
        return np.sort(self._order[np.union1d(rows[overruled], self._doubted())])

    @property
    def row_order_(self) -> np.ndarray:
        """The caller's row at each place in the solver's own order."""
        return self._order

    @property
    def conflicts_(self) -> np.ndarray:
        return np.sort(self._order[self._copies.conflicts(self._labels)])

    def predict(self, X: Any) -> np.ndarray:
        """Return the class of each row of ``X`` (or a Workspace), coded as in ``transduction_``."""
        beliefs = self._beliefs(self._query(X))
        return self._labels.decode(self._decision.choose(beliefs))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return probabilities, of shape (m, c); uniform with no evidence.

        In the Robust mode, the best class's probability averages ``accuracy_`` where there is one.
        """
        beliefs = self._beliefs(self._query(X))
        return self._decision.probabilities(
            self._decision.calibrate(beliefs, self._expected_accuracy())
        )

    def raw_proba(self, X: Any = None) -> np.ndarray:
        """As `predict_proba`, but never scaled to ``accuracy_``, which takes further fits.

        Without ``X``, it is for the fitted rows.
        """
        if X is None:
            return self._restore(self._decision.probabilities(self._decision.fitted_beliefs))
        beliefs = self._beliefs(self._query(X))
        return self._decision.probabilities(beliefs)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy on the labelled rows of ``y``. No evidence counts as an error."""
        return encode_labels(y).accuracy(self.predict(X), sample_weight)

    def _query(self, X: Any) -> Workspace:
        check_is_fitted(self)
        if not isinstance(X, Workspace):
            with validating():
                return Workspace(validate_data(self, X, accept_sparse="csr", reset=False))
        if X.X.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {X.X.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        fitted_names = getattr(self, "feature_names_in_", None)
        named = fitted_names is not None and X.feature_names is not None
        if named and np.any(X.feature_names != fitted_names):
            raise InputError("The feature names should match those that were passed during fit.")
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

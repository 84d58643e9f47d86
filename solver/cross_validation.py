"""Cross-validation for partly labelled data: folds hide labels, and every row stays in the graph.

scikit-learn's functions of these names cannot sort None among names, and for probabilities they
turn -1 into a class.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import clone

from .core.checks import check_choice, check_count
from .core.copies import Copies
from .core.errors import InputError
from .core.labels import Labels, encode_labels
from .estimators.base import SemiSupervisedClassifier
from .graphs.workspace import Workspace


def cross_val_score(estimator: Any, X: Any, y: Any, cv: int = 5) -> np.ndarray:
    """Return the accuracy on each fold's hidden labels. No evidence counts as an error.

    The ``cv`` folds are stratified, and a class's only label is never hidden.
    """
    workspace, labels, folds = prepare(estimator, X, y, cv)
    numbered = encode_labels(labels.codes)
    return np.array(
        [
            numbered.take(rows).accuracy(model.transduction_[rows])
            for rows, model in fits(clone(estimator), workspace, labels, folds)
        ]
    )


def cross_val_predict(
    estimator: Any, X: Any, y: Any, cv: int = 5, method: str = "predict"
) -> np.ndarray:
    """Return each row's class, or with "predict_proba" its probabilities, with its label hidden.

    Unlabelled rows, and a class's only label, get the result of a fit on all the labels. Columns
    are in the order of that fit's ``classes_``; unknown classes may swap between folds.
    """
    check_choice("method", method, ("predict", "predict_proba"))
    workspace, labels, folds = prepare(estimator, X, y, cv)
    attribute = "transduction_" if method == "predict" else "label_distributions_"
    whole = clone(estimator).fit(workspace, labels.codes)
    results = getattr(whole, attribute).copy()
    for rows, model in fits(clone(estimator), workspace, labels, folds):
        results[rows] = getattr(model, attribute)[rows]
    named = encode_labels(y, len(whole.classes_) - labels.n_known)
    return named.decode(results) if method == "predict" else results


def prepare(
    estimator: Any, X: Any, y: Any, n_folds: int
) -> tuple[Workspace, Labels, list[np.ndarray]]:
    """Check the arguments, and return the shared workspace, the labels and each fold's rows."""
    if not isinstance(estimator, SemiSupervisedClassifier):
        raise InputError("estimator must be one of this package's. Transform X beforehand.")
    check_count("The number of folds", n_folds)
    if n_folds < 2:
        raise InputError("The number of folds must be at least 2.")
    workspace, labels = X if isinstance(X, Workspace) else Workspace(X), encode_labels(y)
    labels.check_length(len(workspace))
    return workspace, labels, _folds(workspace, labels, n_folds)


def fits(
    model: Any, workspace: Workspace, labels: Labels, folds: list[np.ndarray]
) -> Iterator[tuple[np.ndarray, Any]]:
    """Yield each fold's rows, and ``model`` fitted on column numbers with those rows' hidden."""
    for rows in folds:
        codes = labels.codes.copy()
        codes[rows] = 0 if labels.multi_label else -1
        yield rows, model.fit(workspace, codes)


def _folds(workspace: Workspace, labels: Labels, n_folds: int) -> list[np.ndarray]:
    """Deal each class's labelled rows to the folds in turn, whatever the order of the rows."""
    order = Copies(workspace.groups).sort_by_label(workspace.order, labels)
    rows = np.random.default_rng(0).permutation(order[labels.take(order).labelled])
    _, kinds, counts = np.unique(
        labels.codes[rows], axis=0, return_inverse=True, return_counts=True
    )
    spare = np.full(len(rows), len(rows) > 1) if labels.multi_label else counts[kinds] > 1
    rows = rows[spare][np.argsort(kinds[spare], kind="stable")]
    if not rows.size:
        raise InputError("Cross-validation needs at least two labels in some class.")
    return [rows[start::n_folds] for start in range(min(n_folds, len(rows)))]

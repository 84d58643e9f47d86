"""Refusing the one use of an estimator that scikit-learn would get wrong in silence."""

import sys

import numpy as np

from .errors import InputError
from .labels import is_unlabelled


def check_not_renumbered(n_unknown: int) -> None:
    """Raise an `InputError` if scikit-learn's ``cross_val_predict`` asks for what it cannot hold.

    For probabilities it numbers every value of y from 0, so that "unlabelled" arrives as a class,
    and it has no column for an unknown class. Neither shows in y, only in who is calling.
    """
    frame, fault = sys._getframe().f_back, False
    while frame is not None and not fault:
        if frame.f_globals.get("__name__") == "sklearn.model_selection._validation":
            values = np.asarray(getattr(frame.f_locals.get("le"), "classes_", [])).tolist()
            asked = frame.f_locals.get("method") == "predict_proba"
            fault = asked and (bool(n_unknown) or any(map(is_unlabelled, values)))
        frame = frame.f_back
    if fault:
        raise InputError(
            "scikit-learn's cross_val_predict takes unlabelled rows for a class, and has no column "
            "for unknown classes. Use volumelab.solver.cross_val_predict."
        )

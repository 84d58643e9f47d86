"""The error of a prediction in which some classes were discovered, and so have no agreed name."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment

from .core.errors import InputError


def mistakes(predicted: ArrayLike, truth: ArrayLike, fixed_classes: ArrayLike) -> NDArray[np.bool_]:
    """Mark the points that are predicted wrongly.

    Parameters
    ----------
    predicted : array-like of int, of shape (n,)
        −1, no evidence, is a mistake.
    truth : array-like of int, of shape (n,)
        −1, not known, is never a mistake.
    fixed_classes : array-like of int
        The classes that had labels, which stand for themselves. The other predicted classes are
        paired one to one with the other true classes, in the way that makes the fewest mistakes.

    Returns
    -------
    ndarray of bool, of shape (n,)
    """
    guess, actual, fixed = np.asarray(predicted), np.asarray(truth), np.asarray(fixed_classes)
    if guess.ndim != 1 or guess.shape != actual.shape:
        raise InputError(
            "predicted and truth must be vectors of one length; "
            f"their shapes are {guess.shape} and {actual.shape}."
        )
    if guess.size and not (guess.dtype.kind in "iuf" and actual.dtype.kind in "iuf"):
        raise InputError("predicted and truth must hold class numbers, with -1 for no class.")
    named = np.isin(guess, fixed)
    right = named & (guess == actual)
    free = ~named & ~np.isin(actual, fixed) & (guess != -1) & (actual != -1)
    if free.any():
        rows = np.unique(guess[free], return_inverse=True)[1]
        columns = np.unique(actual[free], return_inverse=True)[1]
        overlap = np.zeros((rows.max() + 1, columns.max() + 1))
        np.add.at(overlap, (rows, columns), 1)
        paired = np.zeros(overlap.shape, dtype=bool)
        paired[linear_sum_assignment(overlap, maximize=True)] = True
        right[free] = paired[rows, columns]
    return np.asarray(~right & (actual != -1))


def matched_error(predicted: ArrayLike, truth: ArrayLike, fixed_classes: ArrayLike) -> float:
    """Return the share of :func:`mistakes` among the points whose truth is known (NaN if none)."""
    wrong = mistakes(predicted, truth, fixed_classes)
    scored = np.count_nonzero(np.asarray(truth) != -1)
    return float(np.count_nonzero(wrong) / scored) if scored else float("nan")

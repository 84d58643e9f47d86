"""An estimate of accuracy, from labels that are hidden while their rows stay in the graph."""

from collections.abc import Callable

import numpy as np

_FOLDS = 5
#: A class with fewer labels would lose too much with one of them.
_LEAST_EACH = 3
#: An estimate needs the first of these many labels, and stops at the fold that passes the second.
_FEWEST, _ENOUGH = 10, 200


def held_out_accuracy(
    codes: np.ndarray, predicted: np.ndarray, refit: Callable[[np.ndarray], np.ndarray]
) -> float | None:
    """Return the share of rows that are expected to be right, or None with too few labels.

    Each class's share of recovered labels counts by the class's predicted size, so it does not
    matter how many labels each one was given.

    Parameters
    ----------
    codes, predicted : ndarray of shape (n,)
        Each row's label, and its class as fitted; −1 for none.
    refit : callable
        Takes codes with fewer labels to the classes predicted from them.
    """
    rows = np.random.default_rng(0).permutation(np.flatnonzero(codes >= 0))
    counts = np.bincount(codes[rows])
    rows = rows[counts[codes[rows]] >= _LEAST_EACH]
    rows = rows[np.argsort(codes[rows], kind="stable")]
    if len(rows) < _FEWEST or len(counts) < 2:
        return None
    tested, right = np.zeros((2, len(counts)))
    for fold in (rows[start::_FOLDS] for start in range(_FOLDS)):
        fewer = codes.copy()
        fewer[fold] = -1
        tested += np.bincount(codes[fold], minlength=len(counts))
        right += np.bincount(codes[fold], refit(fewer)[fold] == codes[fold], len(counts))
        if tested.sum() >= _ENOUGH:
            break
    sizes = np.bincount(predicted[predicted >= 0], minlength=len(counts))[: len(counts)] + 1
    return float(np.average(right / tested.clip(min=1), weights=sizes * (tested > 0)))

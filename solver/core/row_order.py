"""A canonical order of rows, so that no result depends on how the caller sorted them."""

from typing import Any

import numpy as np
from scipy import sparse


def canonical_order(X: Any) -> tuple[np.ndarray, np.ndarray]:
    """Sort the rows of a dense or CSR matrix by their values.

    Returns
    -------
    order : ndarray of shape (n,)
        ``X[order]`` is the same for every permutation of the rows of ``X``.
    groups : ndarray of shape (n,)
        For each row of ``X[order]``, the number of its distinct value: 0, 0, 1, 2, 2, ...
    """
    keys = _fingerprints(X) if sparse.issparse(X) else X
    order = np.argsort(keys[:, 0])
    first = keys[order, 0]
    starts = np.r_[True, first[1:] != first[:-1]]
    # Later columns matter only to the rows that are still tied, and those are usually few.
    for column in range(1, keys.shape[1]):
        tied = np.flatnonzero(~(starts & np.r_[starts[1:], True]))
        if not tied.size:
            break
        values = keys[order[tied], column]
        if not ((values[1:] != values[:-1]) & ~starts[tied[1:]]).any():
            continue
        within = np.lexsort((values, np.cumsum(starts[tied])))
        order[tied], values = order[tied[within]], values[within]
        starts[tied[1:]] |= values[1:] != values[:-1]
    return order, np.cumsum(starts) - 1


def first_of_each(groups: np.ndarray) -> np.ndarray:
    """Return the position at which each run of equal values starts."""
    return np.flatnonzero(np.r_[True, groups[1:] != groups[:-1]])


def to_caller_order(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Undo ``values = original[order]``."""
    positions = np.empty_like(order)
    positions[order] = np.arange(len(order))
    if values.flags.f_contiguous:
        return values.T.take(positions, axis=-1).T
    return values.take(positions, axis=0)


def _fingerprints(X: Any) -> np.ndarray:
    """Project sparse rows on a few fixed directions, which tell distinct rows apart."""
    return X @ np.random.default_rng(0).standard_normal((X.shape[1], 3))

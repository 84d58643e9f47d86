"""What sets some rows apart from the rest, column by column."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from .core.checks import check_count
from .core.errors import InputError, validating

#: A column's name, the rows at which it has a value, and those values. Any other row holds 0.
_Column = tuple[Hashable, np.ndarray | slice, np.ndarray]


@dataclass(frozen=True)
class Feature:
    """How one column differs between the chosen rows and the rest.

    Attributes
    ----------
    name : hashable
        A DataFrame's column name, or else the column's index. For a column of categories it is
        ``"column = category"``, which counts as 1 in that category's rows and 0 elsewhere.
    separation : float
        From 1, if every chosen row is higher than every other, to −1, if every one is lower.
    inside, outside : float
        The means of the chosen rows and of the rest.
    """

    name: Hashable
    separation: float
    inside: float
    outside: float

    def __str__(self) -> str:
        direction = "high" if self.separation > 0 else "low"
        return f"{direction} {self.name} ({self.inside:.4g} against {self.outside:.4g})"


def describe(X: Any, rows: Any, count: int | None = 5) -> list[Feature]:
    """Return the features that set these rows apart from the rest, most telling first.

    Features are ranked by the size of Cliff's δ = P(chosen > other) − P(chosen < other), taken
    over all pairs of a chosen row and another. It is 2 × AUC − 1, so neither units nor outliers
    affect it. A missing value ties with everything, and features with δ = 0 are left out.

    Parameters
    ----------
    X : array-like, sparse matrix or DataFrame of shape (n, d)
        Any columns of the rows, not only those that a model was fitted on. Columns of lists or
        arrays are passed over.
    rows : array-like of row positions, or a mask of shape (n,)
    count : int or None
        The most features to return.

    Examples
    --------
    >>> X = [[5, 0], [4, 1], [5, 8], [4, 9]]
    >>> print(*describe(X, [2, 3]))
    high 1 (8.5 against 0.5)
    """
    check_count("count", count, optional=True)
    X = X.to_frame() if hasattr(X, "iloc") and X.ndim == 1 else X
    if not hasattr(X, "iloc"):
        with validating():
            X = check_array(X, accept_sparse="csc", ensure_all_finite=False, input_name="X")
    chosen = _mask(rows, X.shape[0])
    sizes = int(chosen.sum()), int((~chosen).sum())
    features = [
        _compare(name, values[chosen[stored]], values[~chosen[stored]], *sizes)
        for name, stored, values in _columns(X, chosen)
    ]
    telling = (feature for feature in features if feature.separation)
    return sorted(telling, key=lambda feature: -abs(feature.separation))[:count]


def _mask(rows: Any, n: int) -> np.ndarray:
    rows, chosen = np.asarray(rows), np.zeros(n, dtype=bool)
    try:
        chosen[rows if rows.size else []] = True
    except IndexError as error:
        raise InputError(f"rows must be positions among X's {n:,} rows, or a mask.") from error
    if rows.ndim == 1 and rows.dtype != bool and len(rows) == n > 2 >= chosen.sum():
        raise InputError("rows looks like a mask of 0 and 1. Give a mask as booleans.")
    if rows.ndim > 1 or chosen.all() or not chosen.any():
        raise InputError("rows must list some of X's rows and leave others to compare them with.")
    return chosen


def _columns(X: Any, chosen: np.ndarray) -> Iterator[_Column]:
    if sparse.issparse(X):
        X = sparse.csc_array(X, dtype=float, copy=True)
        X.sum_duplicates()
        for index, (start, end) in enumerate(pairwise(X.indptr)):
            yield index, X.indices[start:end], X.data[start:end]
    elif isinstance(X, np.ndarray):
        for index, values in enumerate(X.T):
            yield index, slice(None), values.astype(float)
    else:
        for name, column in X.items():
            if column.dtype.kind in "biuf":
                yield name, slice(None), column.to_numpy(float, na_value=np.nan)
            elif column.notna().any() and isinstance(column.dropna().iloc[0], Hashable):
                codes, categories = column.factorize()
                excess = np.where(chosen, 1 / chosen.sum(), -1 / (~chosen).sum())
                best = np.bincount(codes + 1, excess)[1:].argmax()
                yield f"{name} = {categories[best]}", slice(None), (codes == best).astype(float)


def _compare(name: Hashable, ours: np.ndarray, theirs: np.ndarray, m: int, n: int) -> Feature:
    """Compare ``m`` values with ``n`` others. Those that are not listed are zeros."""
    our_zeros, their_zeros = m - len(ours), n - len(theirs)
    ours, theirs = np.sort(ours[~np.isnan(ours)]), np.sort(theirs[~np.isnan(theirs)])
    lead = (theirs.searchsorted(ours) + theirs.searchsorted(ours, "right") - len(theirs)).sum()
    lead += their_zeros * np.sign(ours).sum() - our_zeros * np.sign(theirs).sum()
    with np.errstate(all="ignore"):
        means = ours.sum() / (len(ours) + our_zeros), theirs.sum() / (len(theirs) + their_zeros)
    return Feature(name, float(lead / (m * n)), *map(float, means))

"""The caller's labels as column numbers, and back."""

import warnings
from dataclasses import dataclass, replace
from itertools import count, islice
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import column_or_1d

from .errors import InputError


@dataclass(frozen=True)
class Labels:
    """What is known about each row.

    Attributes
    ----------
    classes : ndarray of shape (c,)
        The known classes, sorted, then the unknown ones.
    codes : ndarray of shape (n,) or (n, c)
        Each row's column, or -1 where it is unlabelled. With several labels a row: 1 where the
        row has the label, -1 where it has not, and 0 where that is not known.
    n_known : int
    """

    classes: np.ndarray
    codes: np.ndarray
    n_known: int

    @property
    def n_unknown(self) -> int:
        return len(self.classes) - self.n_known

    @property
    def multi_label(self) -> bool:
        return self.codes.ndim == 2

    @property
    def labelled(self) -> np.ndarray:
        """The indices of the rows that have a label."""
        return np.flatnonzero(self.codes.any(axis=1) if self.multi_label else self.codes >= 0)

    def indicator(self) -> np.ndarray:
        """Return the paper's Y, of shape (n, c)."""
        if self.multi_label:
            return self.codes.astype(float)
        rows = self.labelled
        Y = np.zeros((len(self.codes), len(self.classes)), order="F")
        Y[rows, self.codes[rows]] = 1.0
        return Y

    def signs(self) -> np.ndarray:
        """Return multi-label codes with the implied negatives.

        If no entry is −1, each labelled row is taken to list all of its labels.
        """
        signs = self.codes.astype(int)
        if signs.min() >= 0:
            signs[self.labelled, : self.n_known] = 2 * signs[self.labelled, : self.n_known] - 1
        return signs

    def check_length(self, n_rows: int) -> None:
        if len(self.codes) != n_rows:
            raise InputError(
                f"X and y have inconsistent numbers of samples: {n_rows} and {len(self.codes)}."
            )

    def take(self, rows: np.ndarray) -> "Labels":
        """Return the labels of ``rows``, in that order."""
        return replace(self, codes=self.codes[rows])

    def decode(self, codes: np.ndarray) -> np.ndarray:
        """Return the class of each column number; -1 gives -1 among numbers, None among names."""
        if self.multi_label:
            return codes.astype(self.codes.dtype)
        if codes.min() >= 0:
            return self.classes[codes]
        nothing = -1 if self.classes.dtype.kind in "if" else None
        return np.append(self.classes, np.array([nothing]))[codes]

    def accuracy(self, predicted: np.ndarray, weights: Any = None) -> float:
        """Return the share of labelled rows where ``predicted`` agrees with all that is known."""
        self.check_length(len(predicted))
        rows = self.labelled
        codes, predicted = self.codes[rows], predicted[rows]
        if self.multi_label:
            signs = self.signs()[rows]
            right = (np.where(predicted[:, : self.n_known] > 0, signs, -signs) >= 0).all(axis=1)
        else:
            right = self.classes[codes].astype(object) == predicted
        return float(
            np.average(right, weights=None if weights is None else np.array(weights)[rows])
        )


def encode_labels(y: Any, n_unknown: int = 0) -> Labels:
    """Encode ``y``, in which -1, None, NaN and "" mark unlabelled rows."""
    y = label_array(y)
    if y.ndim == 2:
        return _encode_multi_label(y, n_unknown)
    known, codes = _encode_numbers(y) if y.dtype.kind in "iuf" else _encode_names(y)
    if not len(known):
        raise InputError("y has no labels: every row is marked unlabelled. Label at least one.")
    if known.dtype.kind in "if":
        unknown = known[-1].clip(min=-1) + np.arange(1, n_unknown + 1)
    else:
        names = (name for k in count(1) if (name := f"unknown {k}") not in known.tolist())
        unknown = np.array(list(islice(names, n_unknown)), dtype=object)
    return Labels(np.append(known, unknown) if n_unknown else known, codes, len(known))


def label_array(y: Any) -> np.ndarray:
    """Return ``y`` as an array of shape (n,) or (n, c), without turning numbers into text."""
    if y is None:
        raise InputError("This estimator requires y to be passed, but the target y is None.")
    array = y.toarray() if sparse.issparse(y) else np.asarray(y)
    if array.dtype.kind in "US" and not isinstance(y, np.ndarray):
        cells = [None if cell is np.ma.masked else cell for cell in y] if array.ndim == 1 else y
        array = np.asarray(cells, dtype=object)
    if np.ma.is_masked(y):
        array = _unmasked(array, np.ma.getmaskarray(y))
    if array.dtype.kind == "u" and array.size and array.max() == np.iinfo(array.dtype).max:
        raise InputError(
            f"y is unsigned and holds {array.max()}, which is what -1 becomes in {array.dtype}. "
            "Give y as signed integers, with -1 where unlabelled."
        )
    if array.dtype.kind == "c":
        raise InputError("Complex data not supported as labels.")
    if array.ndim == 1 or (array.ndim == 2 and array.shape[1] > 1):
        return array
    return column_or_1d(array, warn=True)


def warn_if_signs(y: np.ndarray, labels: Labels) -> None:
    """Warn when y holds only 1 and -1, which were probably meant as two classes."""
    if labels.classes.tolist() == [1] and any(isinstance(cell, Real) and cell == -1 for cell in y):
        warnings.warn(
            "y has one class only, because -1 means unlabelled. If 1 and -1 are two classes, "
            "give them other values, such as 1 and 0.",
            stacklevel=4,
        )


def _unmasked(values: np.ndarray, mask: np.ndarray) -> np.ndarray:
    if values.ndim == 2 and values.shape[1] > 1:
        return np.where(mask, 0, values)
    if values.dtype.kind in "iuf":
        return np.where(mask, np.int64(-1), values)
    return np.where(mask, np.array(None), values.astype(object))


def _encode_numbers(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = np.flatnonzero((y != -1) & (y == y))
    known, columns = np.unique(y[rows], return_inverse=True)
    if not (np.isfinite(known) & (known == np.round(known))).all():
        raise InputError("Unknown label type: continuous. Labels must be integers or names.")
    codes = np.full(len(y), -1)
    codes[rows] = columns
    return known.astype(np.int64) if known.dtype.kind == "u" else known, codes


def _encode_names(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    values = y.tolist()
    names = sorted((name for name in set(values) if not is_unlabelled(name)), key=_sort_key)
    column = {name: j for j, name in enumerate(names)}
    codes = np.array([column.get(value, -1) for value in values], dtype=int)
    if all(isinstance(name, Real) for name in names):
        known = np.array(names)
        return (known if known.dtype == bool else _encode_numbers(known)[0]), codes
    return np.fromiter(names, dtype=object), codes


def _sort_key(name: Any) -> tuple[bool, Any]:
    return (False, name) if isinstance(name, Real) else (True, str(name))


def is_unlabelled(value: Any) -> bool:
    """Return whether a label is -1, None, NaN or "", or what an array of text makes of those."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return value in ("", "-1", "-1.0", "nan", "None", "<NA>")
    # NaN is unequal to itself, and pandas' NA compares as neither true nor false.
    same = value == value
    return not (same is True or same is np.True_) or value in (None, -1)


def _encode_multi_label(y: np.ndarray, n_unknown: int) -> Labels:
    if y.dtype.kind not in "biuf" or not np.isin(y, (-1, 0, 1)).all():
        raise InputError(
            "A 2-D y is multi-label, and its entries must be 1 (has the label), "
            "-1 (has not) or 0 (not known)."
        )
    if not y.any():
        raise InputError("y has no labels: every entry is 0. Label at least one row.")
    return Labels(
        np.arange(y.shape[1] + n_unknown), np.pad(y, ((0, 0), (0, n_unknown))), y.shape[1]
    )

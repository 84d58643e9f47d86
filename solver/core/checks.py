"""Checks of parameters and matrices, with messages that name the fault."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from .errors import InputError, validating


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Raise `InputError` unless ``value`` is one of ``choices``."""
    if value not in list(choices):
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_number(name: str, value: Any, *, zero: bool = False, optional: bool = False) -> None:
    """Raise `InputError` unless ``value`` is positive (or zero, or None, if allowed)."""
    if value is None and optional:
        return
    if not (isinstance(value, Real) and np.isfinite(float(value)) and _large_enough(value, zero)):
        kind = "zero or a positive number" if zero else "a positive number"
        raise InputError(f"{name} must be {kind}; got {value!r}.")


def check_count(name: str, value: Any, *, zero: bool = False, optional: bool = False) -> None:
    """Raise `InputError` unless ``value`` is 1, 2, ... (or zero, or None, if allowed)."""
    if value is None and optional:
        return
    if not (isinstance(value, Integral) and _large_enough(value, zero)):
        raise InputError(f"{name} must be an integer of at least {int(not zero)}; got {value!r}.")


def check_columns(name: str, matrix: Any) -> np.ndarray:
    """Return a finite dense matrix of shape (n, c); a vector is one column."""
    with validating():
        matrix = check_array(
            matrix, accept_sparse="csr", dtype=np.float64, ensure_2d=False, input_name=name
        )
    return matrix.toarray() if sparse.issparse(matrix) else matrix.reshape(len(matrix), -1)


def check_symmetric(name: str, matrix: Any) -> Any:
    """Return a dense or sparse square matrix without its rounding asymmetry, or name the entry."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"{name} must be a square matrix; got shape {matrix.shape}.")
    difference = abs(matrix - matrix.T)
    largest = difference.max()
    if largest > 1e-7 * abs(matrix).max():
        i, j = sorted(np.unravel_index(difference.argmax(), matrix.shape))
        raise InputError(
            f"{name} is not symmetric: {name}[{i}, {j}] = {matrix[i, j]:.9g}, "
            f"but {name}[{j}, {i}] = {matrix[j, i]:.9g}."
        )
    return (matrix + matrix.T) / 2 if largest else matrix


def check_affinity(W: Any) -> Any:
    """Return a valid affinity matrix with its diagonal set to zero, or name the faulty entry."""
    if W.shape[0] != W.shape[1]:
        raise InputError(f'With graph="precomputed", X must be a square matrix; got {W.shape}.')
    if W.min() < 0:
        i, j = np.unravel_index(W.argmin(), W.shape)
        raise InputError(f"Negative values in data passed as W: W[{i}, {j}] = {W[i, j]:.9g}.")
    W = check_symmetric("W", W)
    diagonal = W.diagonal()
    return W - (sparse.diags_array(diagonal) if sparse.issparse(W) else np.diag(diagonal))


def check_relations(P: Any, n_classes: int) -> np.ndarray:
    """Return P as a symmetric positive definite array, the identity for None, or name the fault."""
    if P is None:
        return np.eye(n_classes)
    try:
        P = np.array(P, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("P must be a square matrix of numbers.") from error
    if P.shape != (n_classes, n_classes):
        raise InputError(
            f"P has the wrong size: its shape must be {(n_classes, n_classes)}, with a row and a "
            f"column for each class, unknown ones included; got {P.shape}."
        )
    if not np.isfinite(P).all():
        raise InputError("P must be finite; it contains NaN or infinity.")
    P = check_symmetric("P", P)
    eigenvalues = np.linalg.eigvalsh(P)
    if eigenvalues[0] <= 1e-14 * eigenvalues[-1]:
        raise InputError(
            f"P is not positive definite: its smallest eigenvalue is {eigenvalues[0]:.3g}."
        )
    return P


def _large_enough(value: Any, zero: bool) -> bool:
    return bool(value > 0 or (zero and value == 0))

"""Matrices P of relations between classes: the paper's, repaired ones, and ones built from intent.

A negative entry says that two classes resemble each other, and a positive one that they differ.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .core.errors import InputError


def _frozen(rows: list[list[float]]) -> NDArray[np.float64]:
    matrix = np.array(rows, dtype=np.float64)
    matrix.flags.writeable = False
    return matrix


#: The paper's matrices, with unknown classes last. The paper lists P₅'s unknown class first.
PRESETS: Mapping[str, NDArray[np.float64]] = MappingProxyType(
    {
        "P1": _frozen([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 3, 1], [0, 0, 1, 1]]),
        "P2": _frozen([[1, 0, 0, 0], [0, 3, 0, 1], [0, 0, 1, 0], [0, 1, 0, 1]]),
        "P3": _frozen([[1, 0, 0, 0], [0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 3]]),
        "P4": _frozen([[1, 0.5, 0.5, 0.5], [0.5, 2, 0, 0.5], [0.5, 0, 2, 0.5], [0.5, 0.5, 0.5, 3]]),
        "P5": _frozen([[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]),
    }
)


def presets_for(size: int) -> dict[str, NDArray[np.float64]]:
    """Return the identity ``"I"`` and those of the paper's matrices that have this size."""
    fitting = {name: P.copy() for name, P in PRESETS.items() if len(P) == size}
    return {"I": np.eye(size), **fitting}


def nearest_valid(P: ArrayLike, floor: float = 0.05) -> NDArray[np.float64]:
    """Return the symmetric matrix nearest to P that has no eigenvalue below ``floor``.

    Parameters
    ----------
    P : array-like of shape (c, c)
    floor : float, default=0.05
        Positive, so that the result is positive definite.

    Returns
    -------
    ndarray of shape (c, c)
        Nearest in the Frobenius norm.
    """
    matrix = np.asarray(P, dtype=np.float64)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"P must be a square matrix; its shape is {matrix.shape}.")
    if not np.isfinite(matrix).all():
        raise InputError("P must hold finite numbers only.")
    if not floor > 0:
        raise InputError(f"floor must be positive; got {floor}.")
    matrix = (matrix + matrix.T) / 2
    values, vectors = np.linalg.eigh(matrix)
    if (values >= floor).all():
        return matrix
    repaired = (vectors * np.maximum(values, floor)) @ vectors.T
    return (repaired + repaired.T) / 2


def from_intents(
    size: int,
    resembles: Iterable[tuple[int, int]] = (),
    differs: Iterable[tuple[int, int]] = (),
    strength: float = 0.6,
) -> NDArray[np.float64]:
    """Build a positive definite P from statements about pairs of classes.

    Parameters
    ----------
    size : int
        The number of classes, c.
    resembles, differs : iterable of (int, int)
        Pairs of positions in ``classes_``, which get a negative and a positive entry.
    strength : float in [0, 1), default=0.6
        The size of a lone statement's entry. Statements that share classes are weakened together,
        so that no eigenvalue falls below ``1 - strength``.

    Returns
    -------
    ndarray of shape (c, c)
        With a unit diagonal.

    Examples
    --------
    >>> from_intents(3, resembles=[(2, 0)])[2].tolist()
    [-0.6, 0.0, 1.0]
    """
    if not 0 <= strength < 1:
        raise InputError(f"strength must be at least 0 and below 1; got {strength}.")
    signs = np.zeros((size, size))
    for sign, pairs in ((-1.0, resembles), (1.0, differs)):
        for first, second in pairs:
            if first == second or not (0 <= first < size and 0 <= second < size):
                raise InputError(
                    f"({first}, {second}) must name two different classes from 0 to {size - 1}."
                )
            if signs[first, second] == -sign:
                raise InputError(
                    f"Classes {first} and {second} cannot both resemble and differ from each other."
                )
            signs[first, second] = signs[second, first] = sign
    deepest = -np.linalg.eigvalsh(signs).min(initial=-1.0)
    return np.eye(size) + signs * (strength / round(float(deepest), 12))

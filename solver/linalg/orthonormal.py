"""Adding rows to an orthonormal basis, without losing digits to those that nearly lie in it."""

import numpy as np
from scipy import linalg

from .floor import Floor
from .products import products


def orthonormalise(
    rows: np.ndarray, basis: np.ndarray, floor: Floor, size: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return new orthonormal rows V, and B with ``rows`` = B V, apart from ``basis`` and the floor.

    ``rows`` have been orthogonalised once already. What is left of them under a rounding share of
    ``size``, their size before that, is dropped.
    """
    squares, left = np.linalg.eigh(products(rows, rows))
    if squares[0] > 1e-10 * squares[-1] + (1e-13 * size) ** 2:
        first = left * np.sqrt(squares)
        vectors = (left / np.sqrt(squares)).T @ rows
    else:  # The products of nearly dependent rows have lost the digits that tell them apart.
        vectors, triangle = linalg.qr(rows.T, mode="economic", check_finite=False)
        left, values, right = np.linalg.svd(triangle, full_matrices=False)
        kept = values > 1e-14 * size
        first, vectors = right[kept].T * values[kept], left[:, kept].T @ vectors.T
    # Normalising magnifies what rounding left along the basis, so remove that afterwards.
    vectors = floor.remove(vectors)
    vectors -= products(vectors, basis) @ basis
    squares, rotation = np.linalg.eigh(products(vectors, vectors))
    lengths, rotation = np.sqrt(squares[squares > 1e-2]), rotation[:, squares > 1e-2]
    return (rotation / lengths).T @ vectors, first @ (rotation * lengths)


def extend(rows: np.ndarray, basis: np.ndarray, floor: Floor) -> tuple[np.ndarray, np.ndarray]:
    """As `orthonormalise`, for rows of any sizes that have not been orthogonalised."""
    sizes = abs(rows).max(axis=1, keepdims=True).clip(1e-300)
    rows = rows / sizes
    size = float(np.sqrt(np.vecdot(rows, rows).max()))
    rows = floor.remove(rows)
    vectors, factors = orthonormalise(rows - products(rows, basis) @ basis, basis, floor, size)
    return vectors, factors * sizes

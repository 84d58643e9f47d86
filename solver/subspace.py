"""A subspace in which Q is diagonal, and the way between it and the points."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from .linear import products
from .regulariser import NULL, Floor, Regulariser
from .secular import Modes


@dataclass(frozen=True)
class Subspace:
    """Q's floor, followed by orthonormal eigenvectors or Ritz vectors.

    Attributes
    ----------
    eigenvalues : ndarray of shape (m,)
        Ascending, without the floor's.
    basis : ndarray of shape (m + r, n)
    rotation : ndarray of shape (m, m + r), or None
        The vectors are ``rotation @ basis``, which is never formed. The last r columns add a small
        correction from beyond the subspace.
    sources : ndarray of shape (c + 1, m)
        The columns of Y, then the vector 1, along the vectors.
    floor_sources : ndarray of shape (c + 2, k)
        The same along the floor, followed by the floor's free vector.
    """

    floor: Floor
    eigenvalues: np.ndarray
    basis: np.ndarray
    rotation: np.ndarray | None
    sources: np.ndarray
    floor_sources: np.ndarray

    def modes(self, mixes: np.ndarray, norm: float) -> Modes:
        """Return the problems whose label columns are ``mixes``, (batch, columns, c), of Y's."""
        eigenvalues = np.concatenate([self.floor.eigenvalues, self.eigenvalues])
        # Ritz values can fall below the floor by rounding alone.
        eigenvalues = np.maximum.accumulate(eigenvalues)
        lowest = 0.0 if abs(eigenvalues[0]) < NULL * norm else eigenvalues[0]
        eigenvalues[eigenvalues < lowest + NULL * norm] = lowest
        sources = np.concatenate([self.floor_sources[:-1], self.sources], axis=1)
        k = len(self.floor.eigenvalues)
        free = np.concatenate([self.floor_sources[-1], np.zeros(len(self.eigenvalues))])
        free = (free if k else sources[-1]) * (eigenvalues == 0)
        if np.linalg.norm(free) < 1e-8 * np.linalg.norm(
            self.floor_sources[-1] if k else sources[-1]
        ):
            free = np.zeros_like(free)
        if not free.any():
            free[0] = 1
        return Modes(eigenvalues, mixes @ sources[:-1], sources[-1], free / np.linalg.norm(free))

    def correction(self, coefficients: np.ndarray) -> np.ndarray:
        """Return the coefficients, beyond the subspace, of the correction to these."""
        m = len(self.eigenvalues)
        beyond = np.empty((m, 0)) if self.rotation is None else self.rotation[:, m:]
        return coefficients[:, len(self.floor.eigenvalues) :] @ beyond

    def expand(self, coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the floor's part and the other part of rows of coefficients, at the points."""
        k = len(self.floor.eigenvalues)
        rest = coefficients[:, k:]
        rest = rest if self.rotation is None else rest @ self.rotation
        return self.floor.expand(coefficients[:, :k]), rest @ self.basis


def with_ones(Y: np.ndarray) -> np.ndarray:
    """Return the columns of Y as rows, and then the vector 1."""
    return np.concatenate([Y.T, np.ones((1, len(Y)))])


def floor_sources(floor: Floor, sources: np.ndarray) -> np.ndarray:
    return np.concatenate([floor.coordinates(sources), floor.coordinates(floor.free[None])])


def whole_space(regulariser: Regulariser, Y: np.ndarray) -> Subspace:
    """Return the subspace of all Q's eigenvectors."""
    values, vectors = regulariser.eigenbasis()
    sources, floor = with_ones(Y), regulariser.floor
    return Subspace(
        floor, values, vectors, None, sources @ vectors.T, floor_sources(floor, sources)
    )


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

"""A subspace in which Q is diagonal, and the way between it and the points."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.linalg import block_diag

from ..linalg.floor import Floor
from ..linalg.orthonormal import extend
from ..linalg.products import multiply, products
from ..linalg.regulariser import NULL, Regulariser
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


def empty_subspace(floor: Floor, Y: np.ndarray) -> Subspace:
    """Return the subspace of the floor alone."""
    basis, sources = np.empty((0, len(Y))), np.empty((Y.shape[1] + 1, 0))
    along_floor = floor_sources(floor, with_ones(Y))
    return Subspace(floor, np.empty(0), basis, np.empty((0, 0)), sources, along_floor)


def enlarge(subspace: Subspace, Q: Any, rows: np.ndarray, Y: np.ndarray) -> Subspace:
    """Return the subspace with ``rows`` added. It is empty, or was returned by this function."""
    assert subspace.rotation is not None
    new, m = extend(rows, subspace.basis, subspace.floor)[0], len(subspace.eigenvalues)
    basis = np.concatenate([subspace.basis, new])
    rotation = block_diag(subspace.rotation, np.eye(len(new)))
    projected = np.diag(np.r_[subspace.eigenvalues, np.zeros(len(new))])
    projected[m:] = products(multiply(Q, new), basis) @ rotation.T
    values, vectors = np.linalg.eigh(projected, UPLO="L")
    sources = np.c_[subspace.sources, np.r_[Y.T @ new.T, new.sum(axis=1)[None]]] @ vectors
    return replace(
        subspace, eigenvalues=values, basis=basis, rotation=vectors.T @ rotation, sources=sources
    )

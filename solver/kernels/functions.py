"""Kernels, and the rule that sets their width."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import brentq

from ..graphs.coordinates import Space
from ..graphs.distances import chunks, squared_distances
from ..graphs.edge_weights import NEIGHBORS, REPEAT
from ..graphs.workspace import Workspace

KERNELS = ("gaussian", "linear", "polynomial")
#: Gaussian values under e⁻⁶⁰ are zero. Their products would be subnormal numbers, which are slow,
#: and exact zeros keep a cluster that no label reaches free of evidence.
_CUTOFF = -60.0


@dataclass(frozen=True, eq=False)
class GaussianKernel:
    """exp(−‖x − z‖² / 2h²), where h is ``width``."""

    width: float

    def __call__(self, X: Any, Z: Any, normalised: bool = False) -> np.ndarray:
        """Return the values, of shape (len(X), len(Z)); if ``normalised``, rows sum to 1."""
        values = self.of_squares(squared_distances(X, Z), relative=normalised)
        if normalised:
            values *= 1 / values.sum(axis=1, keepdims=True)
        return values

    def of_squares(self, squares: np.ndarray, relative: bool) -> np.ndarray:
        """Overwrite squared distances with values; if ``relative``, over each row's largest."""
        if relative:
            squares -= squares.min(axis=1, keepdims=True)
        squares *= -0.5 / self.width**2
        np.maximum(squares, _CUTOFF, out=squares)
        np.exp(squares, out=squares)
        squares -= np.exp(_CUTOFF)
        return squares


@dataclass(frozen=True, eq=False)
class PolynomialKernel:
    """(1 + ⟨x − c, z − c⟩ / h²)ᵖ, where c is ``centre``, h is ``width`` and p is ``degree``.

    With every row within h of c, no value is negative, as the weights of a graph must not be.
    """

    width: float
    degree: int
    centre: Any

    def __call__(self, X: Any, Z: Any, normalised: bool = False) -> np.ndarray:
        products = (
            squared_distances(X, self.centre)
            + squared_distances(self.centre, Z)
            - squared_distances(X, Z)
        )
        return (1 + products / (2 * self.width**2)) ** self.degree


Kernel = GaussianKernel | PolynomialKernel


def overlap_width(points: Any, overlap: float) -> float:
    """Return the Gaussian width at which a median point's values on the rest sum to ``overlap``.

    At 0.2, that is about half the spacing of the points in a drawing. It is less in many
    dimensions, where each point has many others at nearly the same distance.
    """
    squares = squared_distances(points, points)
    # Repeats of a point say nothing about the spacing, whether they are exact or merely close.
    last = min(NEIGHBORS, len(squares) // 2)
    far = np.partition(squares, last, axis=1)[:, last]
    squares[squares <= np.maximum(REPEAT**2 * np.minimum.outer(far, far), 1e-28)] = np.inf
    middle = len(squares) // 2
    spacing = np.partition(squares.min(axis=1), middle)[middle]
    if not np.isfinite(spacing):
        return 1.0
    squares /= spacing

    def excess(rate: float) -> float:
        sums = np.exp(np.maximum(-rate * squares, _CUTOFF)).sum(axis=1)
        return float(np.log(np.partition(sums, -1 - middle)[-1 - middle] / overlap))

    rate = brentq(excess, -0.99 * np.log(overlap), np.log(len(squares) / overlap), rtol=1e-9)
    return float(np.sqrt(spacing / (2 * rate)))


def polynomial_kernel(
    workspace: Workspace, space: Space, degree: int, width: float | None
) -> PolynomialKernel:
    """Centre the kernel on the mean row; by default, its width reaches the farthest row."""
    X, runs = workspace.X, list(chunks(len(workspace), 16))
    centre: Any = sum(space.embed(X[at]).sum(axis=0) for at in runs) / len(workspace)
    centre = np.reshape(centre, (1, -1))
    centre = sparse.csr_array(centre) if space.sparse else centre
    if width is None:
        width = np.sqrt(max(squared_distances(space.embed(X[at]), centre).max() for at in runs))
    return PolynomialKernel(width or 1.0, degree, centre)

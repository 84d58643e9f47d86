"""The matrix Q, with its lowest eigenvectors and its factorisations."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components

from .iterative import Preconditioner, conjugate_gradients, graded_solve, unconditioned
from .linear import Factor, survey
from .memo import Memo, Progress

#: An eigenvalue under this share of ‖Q‖ cannot be told from zero.
NULL = 5e-15
#: Up to these sizes, a full eigendecomposition is the quickest way to a run of solves.
_EIGENBASIS_ROWS = {"sparse": 400, "dense": 1000}
#: Above this size, each solve is costly enough to plan for.
_LARGE_ROWS = 10_000
#: Above this size, a factorisation or a few solves take long enough to notice in a drag.
HUGE_ROWS = 50_000


@dataclass(frozen=True)
class Floor:
    """Known lowest eigenvectors of Q, which are kept out of every other basis.

    Attributes
    ----------
    eigenvalues : ndarray of shape (k,)
    vectors : ndarray or sparse array of shape (k, n)
    free : ndarray of shape (n,)
        The hard case's free part goes along this vector's projection on the null space.
    """

    eigenvalues: np.ndarray
    vectors: Any
    free: np.ndarray

    def coordinates(self, rows: np.ndarray) -> np.ndarray:
        return (self.vectors @ rows.T).T

    def expand(self, coordinates: np.ndarray) -> np.ndarray:
        if sparse.issparse(self.vectors):
            return np.ascontiguousarray((self.vectors.T @ coordinates.T).T)
        return coordinates * self.vectors if len(self.vectors) == 1 else coordinates @ self.vectors

    def remove(self, rows: np.ndarray) -> np.ndarray:
        return rows - self.expand(self.coordinates(rows))


class Regulariser(Memo):
    """A symmetric positive semi-definite Q. A subclass gives ``Q``, ``norm`` and ``floor``."""

    Q: Any
    #: An upper bound on Q's eigenvalues.
    norm: float
    floor: Floor
    #: Whether no entry off Q's diagonal is positive, so that solves are accurate entry by entry.
    is_laplacian = False

    def __init__(self, progress: Progress | None = None, planar: bool = False) -> None:
        super().__init__(progress)
        self._planar = planar

    @cached_property
    def components(self) -> np.ndarray:
        """The number of each point's connected component, of shape (n,)."""
        if not sparse.issparse(self.Q) and _is_connected(self.Q != 0):
            return np.zeros(len(self.Q), dtype=np.int32)
        return connected_components(sparse.csr_array(self.Q), connection="strong")[1]

    @cached_property
    def factorable(self) -> bool:
        """Whether to solve by factorising Q, and not by iteration."""
        if self._planar or not sparse.issparse(self.Q) or self.is_small:
            return True
        return self._survey[1]

    @property
    def invertible(self) -> bool:
        """Whether solves with Q + sI are quick enough to build on."""
        return self.factorable

    @cached_property
    def _survey(self) -> tuple[int, bool]:
        return survey(self.Q, self.components)

    @property
    def is_small(self) -> bool:
        return self.Q.shape[0] <= _EIGENBASIS_ROWS["sparse" if sparse.issparse(self.Q) else "dense"]

    @property
    def is_large(self) -> bool:
        return self.Q.shape[0] > _LARGE_ROWS

    @property
    def krylov_shift(self) -> float:
        """The least shift worth making: under the second eigenvalue of a surface of this size."""
        return 0.1 * self.norm / self.Q.shape[0]

    def factor(self, shift: float, kind: str | None = "factor") -> Factor:
        """Return a factorisation of Q + shift·I, remembered as a stage of ``kind`` unless None."""

        def build() -> Factor:
            self.report("Factorising the graph")
            return Factor(self.Q, shift)

        if shift == self.krylov_shift:
            return self.stage("least factor", build)
        return self.stage((kind, shift), build, keep=3 if self.is_large else 4) if kind else build()

    def solve_shifted(self, shift: float, rows: np.ndarray, remember: bool = True) -> np.ndarray:
        """Return (Q + shift·I)⁻¹b for each row b ≥ 0 of ``rows``, accurate entry by entry."""
        if self.factorable:
            return self.factor(shift, "factor" if remember else None)(rows)
        return graded_solve(self.Q, shift, rows, self.report, self.preconditioner())

    def invert(self, shift: float, rows: np.ndarray, kind: str = "factor") -> np.ndarray:
        """Return (Q + shift·I)⁻¹b for each row b. ``kind`` is as in `factor`."""
        if self.factorable:
            return self.factor(shift, kind)(rows)
        return self.iterate(shift, rows, 1e-10 if self.is_large else 1e-12)

    def iterate(self, shifts: np.ndarray | float, rows: np.ndarray, tolerance: float) -> np.ndarray:
        """Return (Q + sI)⁻¹b for each row b and its shift s, by conjugate gradients."""
        precondition = self.preconditioner()
        return conjugate_gradients(self.Q, shifts, rows, tolerance, self.report, precondition)

    def preconditioner(self) -> Preconditioner:
        return unconditioned

    def eigenbasis(self) -> tuple[np.ndarray, np.ndarray]:
        """Return all the eigenvalues that are not the floor's, and their vectors as rows."""
        return self.stage("eigenbasis", self._decompose)

    def _decompose(self) -> tuple[np.ndarray, np.ndarray]:
        self.report("Decomposing the graph")
        Q, known = (M.toarray() if sparse.issparse(M) else M for M in (self.Q, self.floor.vectors))
        # Raised above the spectrum, the floor cannot mix with eigenvalues that are nearly as low.
        raised = Q + (1.5 * self.norm * known.T) @ known
        values, vectors = linalg.eigh(raised.T, driver="evd", overwrite_a=True, check_finite=False)
        count = len(values) - len(known)
        return values[:count], vectors.T[:count]


def _is_connected(joined: np.ndarray) -> bool:
    """Search a dense pattern, which is much quicker than making it sparse."""
    seen = np.zeros(len(joined), dtype=bool)
    frontier = joined[0]
    while frontier.any():
        seen |= frontier
        frontier = joined[frontier].any(axis=0) & ~seen
    return bool(seen.all())

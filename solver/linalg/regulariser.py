"""The matrix Q, with its lowest eigenvectors, and the solves with it on its route."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components

from ..core.memo import Memo, Progress, Report
from ..core.threads import in_parallel
from .conjugate_gradients import Iteration, conjugate_gradients
from .factorisation import Factor
from .floor import Floor
from .products import column_runs
from .route import Route, choose_route

#: An eigenvalue under this share of ‖Q‖ cannot be told from zero.
NULL = 5e-15


class Regulariser(Memo):
    """A symmetric positive semi-definite Q. A subclass gives ``norm`` and ``floor``."""

    #: An upper bound on Q's eigenvalues.
    norm: float
    floor: Floor
    #: Whether no entry off Q's diagonal is positive, so that solves are accurate entry by entry.
    is_laplacian = False

    def __init__(self, Q: Any, progress: Progress | None = None, planar: bool = False) -> None:
        super().__init__(progress)
        self.Q, self._planar = Q, planar

    @cached_property
    def route(self) -> Route:
        return choose_route(self.Q, lambda: self.components, self._planar)

    @cached_property
    def components(self) -> np.ndarray:
        """The number of each point's connected component, of shape (n,)."""
        if not sparse.issparse(self.Q) and _is_connected(self.Q != 0):
            return np.zeros(len(self.Q), dtype=np.int32)
        return connected_components(sparse.csr_array(self.Q), connection="strong")[1]

    def reached_from(self, sources: Any) -> np.ndarray:
        """Mark the points in the same component as one that is marked in ``sources``."""
        return (np.bincount(self.components, sources) > 0)[self.components]

    def part(self, Q: Any) -> "Regulariser":
        """Return what solves with ``Q``, which is this matrix at some of its points."""
        return Regulariser(Q, self.progress, self._planar)

    def factor(self, shift: Any, kind: str | None = "factor") -> Factor:
        """Return a factorisation of Q + diag(shift), remembered as a stage of ``kind`` if any."""

        def build() -> Factor:
            self.report("Factorising the graph")
            return Factor(self.Q, shift)

        return self.stage((kind, shift), build, keep=3) if kind else build()

    def solve(
        self,
        diagonal: float | np.ndarray,
        B: np.ndarray,
        tolerance: float = 1e-4,
        start: np.ndarray | None = None,
    ) -> np.ndarray:
        """Return X with (Q + diag(diagonal))X = B, to a residual of ``tolerance``·‖B‖ or less.

        Parameters
        ----------
        diagonal : float or ndarray of shape (n,)
            Not negative, and positive somewhere in each component. The factorisation for a single
            number is remembered.
        B : ndarray of shape (n, m)
        start : ndarray of shape (n, m), optional
            A guess at X. Its own residual is cut by ``tolerance`` too, because in a smooth error a
            small residual proves little.
        """
        if not np.ndim(diagonal) and self.route.factorises:
            return self.factor(diagonal)(B.T).T
        if self.route.factorises_once(B.shape[1], tolerance):
            self.report("Factorising the graph")
            return self._changing_factor().solve_at(diagonal, B.T).T
        diagonal, X = np.reshape(diagonal, (-1, 1)), np.zeros(B.shape)
        iterate = self._iteration(diagonal, tolerance)

        def work(at: slice, report: Report) -> None:
            rest = B[:, at]
            if start is not None:
                X[:, at] = guess = np.ascontiguousarray(start[:, at])
                image = self.Q @ guess
                image += diagonal * guess
                rest = np.subtract(rest, image, out=image)
            if size := np.linalg.norm(rest):
                share = tolerance * min(1.0, float(np.linalg.norm(B[:, at]) / size))
                X[:, at] += iterate(rest, max(share, np.finfo(float).eps), report)

        in_parallel(work, column_runs(*B.T.shape), self.report)
        return X

    def invert(
        self, shifts: float | np.ndarray, rows: np.ndarray, tolerance: float, remember: bool = True
    ) -> np.ndarray:
        """Return (Q + sI)⁻¹b for each row b and its shift s, as accurately as `solve` does."""
        shifts, kind = np.broadcast_to(shifts, len(rows)), "factor" if remember else None
        # Equal shifts share a factorisation, and those within a factor of 4 a preconditioner.
        groups = shifts if self.route.factorises else np.round(np.log2(abs(shifts) + 1e-300) / 2)
        solutions = np.empty(rows.shape)
        for group in np.unique(groups):
            chosen = np.flatnonzero(groups == group)
            if self.route.factorises:
                solutions[chosen] = self.factor(float(group), kind)(rows[chosen])
            else:
                solutions[chosen] = self._invert(shifts[chosen], rows[chosen], tolerance)
        return solutions

    def _invert(self, shifts: np.ndarray, rows: np.ndarray, tolerance: float) -> np.ndarray:
        runs = column_runs(*rows.shape)
        jobs = [(self._iteration(shifts[None, at], tolerance), rows[at].T) for at in runs]
        solved = in_parallel(lambda job, tell: job[0](job[1], tolerance, tell), jobs, self.report)
        return np.concatenate(solved, axis=1).T

    def _changing_factor(self) -> Factor:
        """Return the factorisation that serves each diagonal in turn."""
        return Factor(self.Q)

    def _iteration(self, diagonal: np.ndarray, tolerance: float) -> Iteration:
        """Return what solves with Q + ``diagonal`` to about ``tolerance``, from any thread."""
        return partial(conjugate_gradients, self.Q, diagonal)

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

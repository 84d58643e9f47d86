"""Functions of the form f(x) = Σⱼ fⱼ k(x, vⱼ), evaluated without holding every kernel value."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from ..core.memo import Report
from ..core.threads import even_runs, in_parallel
from ..graphs.coordinates import Space
from ..graphs.distances import chunks, is_low_dimensional, squared_distances
from ..graphs.workspace import Workspace
from .functions import GaussianKernel, Kernel

#: The most kernel values that a workspace stores for one expansion: 160 MB.
_STORED_VALUES = 20_000_000


@dataclass(frozen=True, eq=False)
class Expansion:
    """The kernel against fixed centres: the matrices E and H of the slides, a row for each point.

    Attributes
    ----------
    name : str
        Tells the methods' stages apart, so that they do not push each other out of a workspace.
    centres : ndarray or CSR array of shape (m, d)
        In the coordinates of ``space``.
    normalised : bool
        Whether each row is scaled to sum to 1.
    nearest : int, optional
        Normalised rows keep this many values only, and the matrix is sparse.
    """

    name: str
    space: Space
    centres: Any
    kernel: Kernel
    normalised: bool = False
    nearest: int | None = None

    def __len__(self) -> int:
        return int(self.centres.shape[0])

    @property
    def is_sparse(self) -> bool:
        return self.nearest is not None and self.nearest < len(self)

    def rows(self, X: Any) -> np.ndarray:
        """Return every kernel value of the rows ``X``, of shape (len(X), m)."""
        return self.kernel(self.space.embed(X), self.centres, self.normalised)

    def among_centres(self) -> np.ndarray:
        """Return the slides' W, of shape (m, m)."""
        return self.kernel(self.centres, self.centres)

    def stored(self, workspace: Workspace) -> Any:
        """Return the matrix for all of a workspace's rows, or None if it is too large to keep."""
        if not self.is_sparse and len(workspace) * len(self) > _STORED_VALUES:
            return None
        return workspace.stage((f"{self.name} rows", self), lambda: self._whole(workspace), keep=1)

    def blocks(self, workspace: Workspace) -> Iterator[tuple[slice, Any]]:
        """Yield runs of a workspace's rows, each with its part of the matrix."""
        n = len(workspace)
        for at in chunks(n, len(self)):
            workspace.report(f"Computing the kernel: {at.start / n:.0%}")
            yield at, self.rows(workspace.X[at])

    def summed(self, workspace: Workspace, term: Callable[[slice, Any], np.ndarray]) -> Any:
        """Return the sum of ``term`` over runs of rows, each with its part of the matrix."""
        runs, done = list(chunks(len(workspace), len(self))), count()

        def work(piece: slice, report: Report) -> Any:
            total: Any = 0
            for at in runs[piece]:
                report(f"Computing the kernel: {next(done) / len(runs):.0%}")
                total += term(at, self.rows(workspace.X[at]))
            return total

        # Each piece keeps a sum of its own, of a few times m² values.
        most = int(np.clip(_STORED_VALUES // (4 * len(self) ** 2), 1, 8))
        pieces = even_runs(len(runs), max(-(-len(runs) // most), 2))
        return sum(in_parallel(work, pieces, workspace.report))

    def dense_rows(self, workspace: Workspace, rows: np.ndarray) -> np.ndarray:
        """Return the matrix for some of a workspace's rows, as a dense array."""
        matrix = self.stored(workspace)
        if matrix is None:
            return self.rows(workspace.X[rows])
        return matrix[rows].toarray() if self.is_sparse else matrix[rows]

    def evaluate(self, workspace: Workspace, coefficients: np.ndarray) -> np.ndarray:
        """Return the functions with ``coefficients``, of shape (m, c), at a workspace's rows."""
        matrix = self.stored(workspace)
        if matrix is not None:
            return np.asfortranarray(matrix @ coefficients)
        values = np.empty((len(workspace), coefficients.shape[1]), order="F")
        for at, block in self.blocks(workspace):
            values[at] = block @ coefficients
        return values

    def _whole(self, workspace: Workspace) -> Any:
        if self.is_sparse:
            return self._sparse_rows(workspace.X, workspace.report)
        matrix = np.empty((len(workspace), len(self)))
        for at, block in self.blocks(workspace):
            matrix[at] = block
        return matrix

    def _sparse_rows(self, X: Any, report: Report) -> sparse.csr_array:
        assert self.nearest is not None
        n, k = X.shape[0], self.nearest
        values, columns = np.empty((n, k)), np.empty((n, k), dtype=np.int32)
        runs = even_runs(n, 2**13 if is_low_dimensional(self.centres) else 2**20 // len(self))

        def work(at: slice, report: Report) -> None:
            report(f"Computing the kernel: {at.start / n:.0%}")
            values[at], columns[at] = self._largest(self.space.embed(X[at]), k)

        in_parallel(work, runs, report)
        starts = np.arange(0, n * k + 1, k, dtype=np.int32)
        return sparse.csr_array((values.ravel(), columns.ravel(), starts), (n, len(self)))

    def _largest(self, X: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the ``k`` largest values of each row, scaled to sum to 1, and their columns."""
        assert isinstance(self.kernel, GaussianKernel)
        if is_low_dimensional(X):
            distances, columns = KDTree(self.centres).query(X, k + 1)
            squares = distances**2
        else:
            squares = squared_distances(X, self.centres)
            columns = squares.argpartition(k, axis=1)[:, : k + 1]
            squares = np.take_along_axis(squares, columns, axis=1)
        values = self.kernel.of_squares(np.asfortranarray(squares), relative=True)
        # Less the first value left out, so that no tie for the last place can change the row.
        values = values[:, :k] - values[:, k:]
        sums = values.sum(axis=1, keepdims=True)
        # A point equally far from all of them has no evidence.
        values /= np.where(sums > 1e-7, sums, np.inf)
        return values, columns[:, :k]

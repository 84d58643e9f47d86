"""Nonparametric function induction, of Delalleau, Bengio and Le Roux (AISTATS 2005)."""

from typing import Any

import numpy as np

from ..core.checks import check_number
from ..core.errors import InputError
from ..core.labels import Labels
from ..graphs.coordinates import space_of
from ..graphs.distances import chunks
from ..graphs.workspace import Workspace
from ..kernels.expansion import Expansion
from ..kernels.prototypes import MAX_CENTRES, choose_prototypes
from ..linalg.safe_cholesky import Definite
from .kernel_base import ExpansionClassifier
from .nystrom import RANDOM_OVERLAP

#: A pull towards zero, as PVM's C₂, without which a cluster with no label has no solution.
_DECAY = 1e-7


class NFI(ExpansionClassifier):
    """Label propagation on a subset: the labelled rows, and some others at random.

    Every response is the kernel-weighted mean of the subset's values. Those values minimise the
    squared error on the labels, plus the squared differences along the edges within the subset
    and from it to the other rows. Edges among the other rows are left out.

    Parameters
    ----------
    n_prototypes : int, optional
        The number of random rows. By default a third of the rows, from 50 to 200.
    C1 : float
        The weight of the labels, against the subset's mean degree.
    bandwidth, class_mass, metric, random_state
        As for `PVM`.

    Attributes
    ----------
    prototypes_ : ndarray of shape (m, d)
        The subset, of at most 10,000 rows.
    bandwidth_ : float
    """

    def __init__(
        self,
        n_prototypes: int | None = None,
        *,
        C1: float = 100.0,
        bandwidth: float | None = None,
        class_mass: bool = True,
        metric: str = "euclidean",
        random_state: Any = 0,
    ) -> None:
        self.n_prototypes = n_prototypes
        self.C1 = C1
        self.bandwidth = bandwidth
        self.class_mass = class_mass
        self.metric = metric
        self.random_state = random_state

    def _expand(self, workspace: Workspace, labels: Labels) -> Expansion:
        check_number("C1", self.C1)
        chosen = choose_prototypes(workspace, self.n_prototypes, "random", self.metric, self._seed)
        subset = self._subset = np.union1d(chosen.rows, labels.labelled)
        if len(subset) > MAX_CENTRES:
            raise InputError(
                f"NFI joins every pair of labelled and sampled rows, so it takes at most "
                f"{MAX_CENTRES:,} of them, not {len(subset):,}. Use PVM, which has no such limit."
            )
        self.prototypes_ = workspace.X[subset]

        def build() -> tuple[Expansion, np.ndarray]:
            space = space_of(workspace, self.metric)
            kernel = self._gaussian(workspace, chosen, RANDOM_OVERLAP)
            means = Expansion("NFI", space, space.embed(self.prototypes_), kernel, normalised=True)
            return means, _penalty(workspace, means, subset)

        key = ("NFI", chosen, subset.tobytes(), self.bandwidth)
        means, self._penalty = workspace.stage(key, build)
        return means

    def _regress(self, workspace: Workspace, rows: np.ndarray, Y: np.ndarray) -> np.ndarray:
        at = self._subset.searchsorted(rows)
        system, pull = self._penalty.copy(), np.zeros((len(self._subset), Y.shape[1]))
        system[at, at] += self.C1
        pull[at] = self.C1 * Y
        return Definite(system).solve(pull)

    def _influence(self, smoother: np.ndarray) -> np.ndarray:
        rows = self._labels.labelled
        values = self._regress(self._workspace, rows, np.eye(len(rows)))
        return values[self._subset.searchsorted(rows)]


def _penalty(workspace: Workspace, means: Expansion, subset: np.ndarray) -> np.ndarray:
    """Return the Laplacian of the subset, whose points are also joined through the other rows."""
    W = means.among_centres()
    others = np.delete(np.arange(len(workspace)), subset)
    for at in chunks(len(others), len(subset)):
        workspace.report(f"Computing the kernel: {at.start / len(others):.0%}")
        edges = means.kernel(means.space.embed(workspace.X[others[at]]), means.centres)
        edges /= np.sqrt(np.maximum(edges.sum(axis=1, keepdims=True), 1e-300))
        W += edges.T @ edges
    np.fill_diagonal(W, 0)
    degrees = W.sum(axis=1)
    unit = degrees.mean() or 1.0
    return (np.diag(degrees + _DECAY * unit) - W) / unit

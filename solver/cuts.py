"""How cleanly a grouping of cells cuts the graph. The rule is ours.

Eigenvalues rank a large even cluster's halves as slower than a small cluster beside it. The weight
that a border actually cuts tells them apart.
"""

from dataclasses import dataclass

import numpy as np

from .cells import Cells

#: The cost of an unknown group of strays: more than any cut's.
_STRAYS = 1e6


@dataclass(frozen=True)
class NormalisedCut:
    """The sum, over groups of cells, of the weight that leaves a group divided by its mass.

    Attributes
    ----------
    masses : ndarray of shape (m,)
    n_known : int
        The first groups are the known classes.
    small : float
        A group of fewer points costs more, in proportion.
    least : float
        An unknown group of fewer points is strays.
    """

    cells: Cells
    masses: np.ndarray
    n_known: int
    small: float
    least: float

    def __call__(self, groups: np.ndarray) -> float:
        """Return the cost of ``groups``, which holds each cell's group."""
        between, masses, sizes = self._totals(groups)
        return float(self._costs(between.sum(axis=1), masses, sizes).sum())

    def merge(self, groups: np.ndarray, count: int) -> np.ndarray:
        """Merge unknown groups into others, the greatest saving first, until ``count`` are left."""
        for _ in range(groups.max() + 1 - count):
            between, masses, sizes = self._totals(groups)
            cuts = between.sum(axis=1)
            apart = self._costs(cuts, masses, sizes)
            joint_cuts = (cuts[:, None] + cuts - 2 * between).clip(min=0)
            joint = self._costs(joint_cuts, masses[:, None] + masses, sizes[:, None] + sizes)
            # Single precision, so that rounding does not choose between groups that are alike.
            savings = (apart[:, None] + apart - joint).astype(np.float32)
            savings[: self.n_known] = savings[np.triu_indices(len(cuts))] = -np.inf
            gone, host = np.unravel_index(savings.argmax(), savings.shape)
            groups = np.where(groups == gone, host, groups - (groups > gone))
        return groups

    def _totals(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the share of all weight between each two groups, and their masses and sizes."""
        members = np.eye(groups.max() + 1)[groups]
        between = members.T @ self.cells.W @ members / self.cells.volumes.sum()
        np.fill_diagonal(between, 0)
        return between, self.masses @ members, self.cells.sizes @ members

    def _costs(self, cuts: np.ndarray, masses: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Return the cost of each group, whose number runs along the last axis."""
        # A known class has no cell if it shares all of them with another.
        costs = cuts / masses.clip(min=1e-300) * np.maximum(self.small / sizes.clip(min=1), 1)
        costs[..., self.n_known :] += _STRAYS * (sizes[..., self.n_known :] < self.least)
        return costs

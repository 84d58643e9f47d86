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
        A group of fewer points costs more, by the square of the shortfall.
    least : float
        An unknown group of fewer points is strays.
    """

    cells: Cells
    masses: np.ndarray
    n_known: int
    small: float
    least: float

    def __call__(self, groups: np.ndarray) -> np.ndarray:
        """Return the cost of all groups, and of the unknown ones. ``groups`` has each cell's."""
        costs = self._costs(groups)[0]
        return np.array([costs.sum(), costs[self.n_known :].sum()])

    def merge(self, groups: np.ndarray, count: int) -> np.ndarray:
        """Join the costliest unknown group to its closest neighbour, until ``count`` are left."""
        for _ in range(groups.max() + 1 - count):
            # Single precision, so that rounding does not choose between groups that are alike.
            costs, between = (values.astype(np.float32) for values in self._costs(groups))
            gone = self.n_known + costs[self.n_known :].argmax()
            between[gone, gone] = -1
            groups = np.where(groups == gone, between[gone].argmax(), groups)
            groups -= groups > gone
        return groups

    def _costs(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each group's cost, and the share of all weight between each two groups."""
        members = np.eye(groups.max() + 1)[groups]
        between = members.T @ self.cells.W @ members / self.cells.volumes.sum()
        np.fill_diagonal(between, 0)
        # A known class has no cell if it shares all of them with another.
        masses, sizes = (self.masses @ members).clip(min=1e-300), self.cells.sizes @ members
        shortfall = np.maximum(self.small / sizes.clip(min=1), 1)
        costs = between.sum(axis=1) / masses * shortfall**2
        costs[self.n_known :] += _STRAYS * (sizes[self.n_known :] < self.least)
        return costs, between

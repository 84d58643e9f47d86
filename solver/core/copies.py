"""Rows that repeat a point: they get one prediction, whichever of them carry the labels."""

import numpy as np

from .labels import Labels
from .row_order import first_of_each


class Copies:
    """The repeated rows, given the number of each row's distinct value in canonical order."""

    def __init__(self, groups: np.ndarray) -> None:
        self.groups = groups
        rows = np.flatnonzero(np.bincount(groups)[groups] > 1)
        self._rows = rows[np.argsort(groups[rows], kind="stable")]

    def sort_by_label(self, order: np.ndarray, labels: Labels) -> np.ndarray:
        """Return the canonical ``order`` with each point's copies sorted, labelled ones first."""
        rows = self._rows
        if not rows.size:
            return order
        codes = labels.codes[order[rows]].reshape(len(rows), -1).astype(int)
        unlabelled = ~codes.any(axis=1) if labels.multi_label else codes[:, 0] < 0
        order = order.copy()
        order[rows] = order[rows[np.lexsort((*codes.T, unlabelled, self.groups[rows]))]]
        return order

    def average(self, values: np.ndarray) -> np.ndarray:
        """Give each copy of a point the mean of their rows of ``values``."""
        rows = self._rows
        if not rows.size:
            return values
        starts = first_of_each(self.groups[rows])
        counts = np.diff(starts, append=len(rows))
        means = np.add.reduceat(values[rows], starts) / counts[:, None]
        values = values.copy(order="F")
        values[rows] = np.repeat(means, counts, axis=0)
        return values

    def conflicts(self, labels: Labels) -> np.ndarray:
        """Return the labelled rows whose point also has a different label."""
        rows = labels.labelled
        starts = first_of_each(self.groups[rows])
        codes = labels.codes[rows].astype(int)
        low, high = np.minimum.reduceat(codes, starts), np.maximum.reduceat(codes, starts)
        conflict = (low * high < 0).any(axis=1) if labels.multi_label else low != high
        return rows[np.repeat(conflict, np.diff(starts, append=len(rows)))]

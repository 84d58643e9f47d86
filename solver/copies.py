"""Rows that repeat a point: they get one prediction, whichever of them carry the labels."""

import numpy as np

from .labels import Labels
from .ordering import first_of_each
from .workspace import Workspace


def labelled_copies_first(workspace: Workspace, labels: Labels) -> np.ndarray:
    """Return the canonical order, with the copies of each point sorted by their labels."""
    if workspace.n_distinct == len(workspace):
        return workspace.order
    order = workspace.order.copy()
    rows = workspace.stage("copies", lambda: _repeated(workspace.groups))
    codes = labels.codes[order[rows]].reshape(len(rows), -1).astype(int)
    unlabelled = ~codes.any(axis=1) if labels.multi_label else codes[:, 0] < 0
    order[rows] = order[rows[np.lexsort((*codes.T, unlabelled, workspace.groups[rows]))]]
    return order


def average_over_copies(workspace: Workspace, scores: np.ndarray) -> np.ndarray:
    """Give each copy of a point the mean of their scores."""
    if workspace.n_distinct == len(workspace):
        return scores
    rows = workspace.stage("copies", lambda: _repeated(workspace.groups))
    starts = first_of_each(workspace.groups[rows])
    counts = np.diff(starts, append=len(rows))
    scores = scores.copy(order="F")
    scores[rows] = np.repeat(
        np.add.reduceat(scores[rows], starts) / counts[:, None], counts, axis=0
    )
    return scores


def conflicting_rows(workspace: Workspace, labels: Labels) -> np.ndarray:
    """Return the labelled rows, in canonical order, whose point also has a different label."""
    rows = labels.labelled
    starts = first_of_each(workspace.groups[rows])
    codes = labels.codes[rows].astype(int)
    low, high = np.minimum.reduceat(codes, starts), np.maximum.reduceat(codes, starts)
    conflict = (low * high < 0).any(axis=1) if labels.multi_label else low != high
    return rows[np.repeat(conflict, np.diff(starts, append=len(rows)))]


def _repeated(groups: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.bincount(groups)[groups] > 1)

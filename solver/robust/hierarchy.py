"""A tree of ever larger groups of cells, from the graph alone.

Two cells are alike if a current fed in at one raises the potential at the other. Joining cells by
their average likeness gives the tree, and each of its nodes is a run of cells in one order.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from ..linalg.inverse import inverse
from .cells import Cells

#: The current fades over about one over this many steps between cells.
_FADING = 0.03
#: A graph in more pieces than this has its largest ones considered.
_MOST_CELLS = 6000


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """The nodes of the tree, with the root last.

    Attributes
    ----------
    order : ndarray of shape (m,)
        The cells, so that each node's are ``order[start:end]``.
    starts, ends, parents : ndarray of shape (2m − 1,)
    leaks : ndarray of shape (2m − 1,)
        The weight of the edges that leave a node, over its mass: its conductance.
    tightness : ndarray of shape (2m − 1,)
        The likeness between a node's two children.
    masses : ndarray of shape (m,)
    likeness : ndarray of shape (m, m)
        From 0 to 1.
    places : ndarray of shape (m,)
        The row and column of ``likeness`` for each entry of ``order``.
    """

    order: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    parents: np.ndarray
    leaks: np.ndarray
    tightness: np.ndarray
    masses: np.ndarray
    likeness: np.ndarray
    places: np.ndarray

    def totals(self, values: np.ndarray) -> np.ndarray:
        """Return each node's sum of ``values``, which has an entry or a row for each cell."""
        sums = np.cumsum(values[self.order], axis=0)
        sums = np.concatenate([np.zeros_like(sums[:1]), sums])
        return sums[self.ends] - sums[self.starts]

    def most_typical(self, node: int) -> np.ndarray:
        """Return a node's places in ``order``, the most like the whole node first."""
        run = slice(self.starts[node], self.ends[node])
        at = self.places[run]
        # Single precision, so that rounding does not choose between cells that are alike.
        likeness = (self.masses[self.order[run]] @ self.likeness[at])[at].astype(np.float32)
        return run.start + np.argsort(-likeness, kind="stable")


def build_hierarchy(cells: Cells) -> Hierarchy:
    # Volume alone would make too little of the thin outskirts of clusters, and size too much.
    masses = np.sqrt(cells.volumes * cells.sizes)
    masses *= cells.volumes.sum() / masses.sum()
    kept = np.sort(np.argsort(-cells.sizes, kind="stable")[:_MOST_CELLS])
    W, m = cells.W if len(kept) == len(cells) else cells.W[kept][:, kept], len(kept)
    likeness = _likeness(W, (_FADING * W.sum() / masses.sum() or 1.0) * masses[kept])
    merges = linkage(_unlikeness(likeness), "average") if m > 1 else np.empty((0, 4))
    counts = np.r_[np.ones(m), merges[:, 3]].astype(int)
    children, parents = merges[:, :2].astype(int), np.full(2 * m - 1, 2 * m - 2)
    parents[children] = np.arange(m, 2 * m - 1)[:, None]
    starts = _starts(children.tolist(), counts.tolist())
    order, ends = np.argsort(starts[:m]), starts + counts
    cuts = _cuts(W, starts, ends, ends[children[:, 0]])
    mass = np.r_[0, masses[kept[order]].cumsum()]
    inside = (mass[ends] - mass[starts]) / mass[-1]
    leaks = cuts / (mass[-1] * inside * (1 - inside)).clip(min=1e-9 * mass[-1])
    tightness = np.r_[np.ones(m), 1 - merges[:, 2]]
    return Hierarchy(kept[order], starts, ends, parents, leaks, tightness, masses, likeness, order)


def _likeness(W: sparse.csr_array, losses: np.ndarray) -> np.ndarray:
    """Return the correlation of each two cells' potentials."""
    potentials = inverse(-W, W @ np.ones(len(losses)) + losses)
    scale = potentials.diagonal() ** -0.5
    potentials *= scale
    potentials *= scale[:, None]
    return potentials


def _unlikeness(likeness: np.ndarray) -> np.ndarray:
    """Return 1 less each likeness, as a condensed matrix."""
    pairs = squareform(likeness, checks=False)
    # Rounded, so that rounding does not choose between cells that are alike.
    return np.subtract(1, pairs, out=pairs).round(9, out=pairs).clip(min=0, out=pairs)


def _starts(children: list[list[int]], counts: list[int]) -> np.ndarray:
    """Return the place of each node's first cell, given each inner node's two children."""
    starts = [0] * len(counts)
    for node, (left, right) in reversed(list(enumerate(children, len(children) + 1))):
        starts[left], starts[right] = starts[node], starts[node] + counts[left]
    return np.array(starts)


def _cuts(
    W: sparse.csr_array, starts: np.ndarray, ends: np.ndarray, splits: np.ndarray
) -> np.ndarray:
    """Return the weight that leaves each node, given the place at which each inner one splits.

    An edge lies within the highest node that splits between its ends, and within those above it.
    """
    m = len(splits) + 1
    splitter = np.zeros(m + 1, dtype=int)
    splitter[splits] = np.arange(m - 1)
    here, there = starts[:m].repeat(np.diff(W.indptr)), starts[W.indices]
    forward = here < there
    spans, weights = np.c_[here[forward], there[forward]].ravel() + 1, W.data[forward]
    homes = splits[np.maximum.reduceat(splitter, spans)[::2]] if spans.size else spans
    inner = np.bincount(homes, weights, m).cumsum()
    ties = np.r_[0, np.bincount(spans - 1, weights.repeat(2), m).cumsum()]
    return (ties[ends] - ties[starts] - 2 * (inner[ends - 1] - inner[starts])).clip(min=0)

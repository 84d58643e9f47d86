"""The label matrix Y. Its balanced weighting is ours.

At a large γ, H is nearly a multiple of √d, so with 0/1 labels the class whose labels have the most
degree takes almost every point. Balanced labels give every class the same ⟨√d, Y⟩, which leaves the
decision to the rest of H.

That leaves the share of each label within its class. Think of the graph as an electric network,
wire the labels of each class together, and feed one unit of current into one class at a time: a
label's row of Y is the current that enters the graph there. Labels near a rival class carry most
of it, and since a potential is highest where it is fed, every labelled point keeps its class.
"""

import numpy as np
from scipy import sparse

from .cells import fine_cells
from .graph import Graph
from .linear import Factor
from .seeding import choose_seeds

#: The network leaks this share of each degree, over √n: about MAVR's −ρ/γ at its defaults.
_LEAK = 1e-4
#: The resistance of a label's wire, relative to that of its point's edges.
_WIRE = 1e-4
#: A label with less of the mean degree is not made up for: its weight would drown all the others.
_LEAST_DEGREE = 1e-6


def label_matrix(
    graph: Graph,
    codes: np.ndarray,
    n_known: int,
    n_unknown: int,
    weighting: str,
    seeding: bool,
    groups: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Build Y, with each seed as a label of its unknown class.

    Parameters
    ----------
    codes : ndarray of shape (n,)
        Each point's column, or −1.
    weighting : {"balanced", "none"}
    groups : ndarray of shape (n,)
        The number of each row's distinct point. Copies are adjacent, the labelled ones first.

    Returns
    -------
    Y : ndarray of shape (n, n_known + n_unknown)
        Non-negative, zero in unlabelled rows, and of norm √l for l labels and seeds.
    seeds : ndarray of shape (n_unknown,)
        A row, or −1.
    """
    seeds = np.full(n_unknown, -1)
    if seeding and n_unknown:
        # A seed on a copy of a labelled point, or of another seed, would contradict it.
        eligible = (codes < 0) & (np.diff(groups, prepend=-1) > 0)
        seeds = choose_seeds(graph, codes, eligible, n_known, n_unknown)
        codes = codes.copy()
        codes[seeds[seeds >= 0]] = n_known + np.flatnonzero(seeds >= 0)
    rows = np.flatnonzero(codes >= 0)
    columns, classes = np.unique(codes[rows], return_inverse=True)
    weights = np.eye(len(columns))[classes]
    if weighting == "balanced":
        if 1 < len(columns) < len(rows):
            weights = _currents(graph, rows, weights)
        degrees = np.maximum(graph.degrees[rows], _LEAST_DEGREE * graph.degrees.mean())
        weights /= weights.sum(axis=0) * np.sqrt(degrees)[:, None]
        weights /= weights.max()
        weights *= np.sqrt(len(rows)) / np.linalg.norm(weights)
    Y = np.zeros((len(codes), n_known + n_unknown), order="F")
    Y[np.ix_(rows, columns)] = weights
    return Y, seeds


def _currents(graph: Graph, rows: np.ndarray, members: np.ndarray) -> np.ndarray:
    """Return the current into the graph at each label (row), as each class (column) is fed."""
    cells = fine_cells(graph)
    homes, m = cells.of[rows], len(cells.sizes)
    # Between a point and the bulk of its cell, resistance grows with the logarithm of their size.
    wires = graph.degrees[rows] / (_WIRE + np.log(cells.sizes[homes]))
    feeds = np.array([np.bincount(homes, wires * column, m) for column in members.T])
    leaks = cells.volumes * _LEAK / np.sqrt(len(cells.of))
    diagonal = cells.W @ np.ones(m) + leaks + feeds.sum(axis=0)
    scale = sparse.diags_array(diagonal**-0.5)
    potentials = Factor(-(scale @ cells.W @ scale), 1.0)(np.vstack([feeds, leaks]) @ scale) @ scale
    # Hold one class at potential 1, and the others and the leaks at 0. The potentials sum to 1, so
    # the drop along the class's own wires is the sum of the others, which suffers no cancellation.
    at_labels = potentials[:, homes].T
    rivals = at_labels[:, :-1] * (1 - members)
    drops = members * (rivals.sum(axis=1) + at_labels[:, -1])[:, None] - rivals
    held = wires[:, None] * drops
    totals = members.T @ held
    sizes = totals.diagonal()
    currents = (held / sizes) @ np.linalg.inv(totals / sizes)
    # What a row gives to all classes alike decides nothing. Without it, no entry is negative.
    currents -= currents.min(axis=1, keepdims=True)
    alone = members @ members.sum(axis=0) == 1
    currents[alone] = members[alone]
    return currents

"""One seed point for each unknown class. The rule is ours.

With c classes, the graph's c slowest modes are nearly constant on each class, so each class has
its own direction among them. Pivoted QR finds the directions that the labelled classes leave over,
a few rounds of k-means settle them, and each seed is taken from the middle of its group.

A small class beside a large one may have no direction among so few modes. So the same is done with
a few groups too many, which are then merged. That grouping wins if it cuts the graph far less.
"""

import numpy as np
from scipy import linalg

from .cells import coarse_cells, label_counts, representatives
from .cuts import NormalisedCut
from .graph import Graph
from .modes import SlowModes, least_class_size, slow_modes

_ROUNDS = 5
#: A mode on less than this share of an average class is more likely a part of a class than a whole
#: one. It counts as faster, by a power of the shortfall.
_SMALL, _SMALLNESS_POWER = 0.4, 5
#: Cells whose cosines with their group's centre differ by less than this are equally typical.
_ALIKE = 0.1
#: The groups too many, and the share of the plain grouping's cut under which theirs wins. Between
#: classes that overlap, a cut is the noisier guide.
_SPARE, _CLEANER = 3, 0.5


def choose_seeds(
    graph: Graph, codes: np.ndarray, eligible: np.ndarray, n_known: int, n_unknown: int
) -> np.ndarray:
    """Return an unlabelled row for each unknown class, largest class first; −1 if none is left.

    Parameters
    ----------
    codes : ndarray of shape (n,)
        Each point's known class, or −1.
    eligible : ndarray of bool, of shape (n,)
        The rows that may become a seed.
    """
    cells, _ = coarse_cells(graph)
    graph.report("Seeding the unknown classes")
    points, counts = representatives(graph, eligible), label_counts(cells, codes, n_known)
    seeds = np.full(n_unknown, -1)
    free = np.flatnonzero(~counts.any(axis=1) & (points >= 0))
    if len(free) < n_unknown:
        free = np.flatnonzero(points >= 0)
    if not free.size:
        return seeds
    n, n_classes = len(codes), n_known + n_unknown
    least = least_class_size(n, n_classes)
    modes = slow_modes(cells, counts, least)
    if not modes.values.size:
        return seeds
    # A known class whose labels all lie outside the cells has no direction among them.
    counts = counts[:, counts.any(axis=0)]
    known = counts.shape[1]
    cut = NormalisedCut(cells, modes.masses, known, _SMALL * n / n_classes, least)
    groups, directions = _group(modes, counts, free, n_unknown, n / n_classes)
    finer, more = _group(modes, counts, free, n_unknown + _SPARE, n / (n_classes + _SPARE))
    finer = cut.merge(finer, groups.max() + 1)
    if (cut(finer) < _CLEANER * cut(groups)).all():
        groups, directions = finer, more
    likeness = np.vecdot(directions, _unit(_centres(directions, modes.masses, groups))[groups])
    found = [np.flatnonzero(groups == group) for group in range(known, groups.max() + 1)]
    found.sort(key=lambda members: -cells.sizes[members].sum())
    for index, members in enumerate(found):
        members = members[points[members] >= 0]
        # Among cells that are about equally typical, prefer one in the thick of the group.
        typical = members[likeness[members] >= likeness[members].max() - _ALIKE]
        ties = cells.W[np.ix_(typical, members)].sum(axis=1)
        seeds[index] = points[typical[ties.astype(np.float32).argmax()]]
    return seeds


def _group(
    modes: SlowModes, counts: np.ndarray, free: np.ndarray, n_unknown: int, class_size: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return each cell's class and its direction. Unknown classes start from ``free`` cells."""
    directions = _directions(modes, counts.shape[1] + n_unknown, class_size)
    known = counts.T @ directions
    spanned = linalg.orth(known.T, rcond=1e-6) if known.size else known.T
    leftover = directions[free] - directions[free] @ spanned @ spanned.T
    starts = free[linalg.qr(_steady(leftover).T, pivoting=True, mode="r")[1][:n_unknown]]
    return _settle(directions, modes.masses, counts, starts), directions


def _directions(modes: SlowModes, count: int, class_size: float) -> np.ndarray:
    """Return each cell's unit vector among the ``count`` slowest modes that are large enough."""
    smallness = np.maximum(_SMALL * class_size / modes.supports, 1) ** _SMALLNESS_POWER
    slowest = np.argsort(modes.values * smallness, kind="stable")[:count]
    return _unit(modes.vectors[:, slowest])


def _settle(
    directions: np.ndarray, masses: np.ndarray, counts: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Return each cell's class by spherical k-means; labelled cells and ``starts`` keep theirs."""
    centres = np.vstack([counts.T @ directions, directions[starts]])
    held, classes = np.nonzero(counts)
    for _ in range(_ROUNDS):
        cosines = directions @ _unit(centres).T
        groups = _steady(cosines).argmax(axis=1)
        groups[held] = classes
        groups[starts] = counts.shape[1] + np.arange(len(starts))
        centres = _centres(directions, masses, groups)
    return groups


def _centres(directions: np.ndarray, masses: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return (np.eye(groups.max() + 1)[groups] * masses[:, None]).T @ directions


def _unit(rows: np.ndarray) -> np.ndarray:
    """Scale rows to length 1, except those that hold nothing but rounding."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 1e-9)


def _steady(values: np.ndarray) -> np.ndarray:
    """Round values of about 1, so that those which differ by rounding alone are equal."""
    return values.round(6)

"""How much each branch of the hierarchy looks like a class that nobody labelled. It is ours."""

from dataclasses import dataclass

import numpy as np

from ..graphs.distances import squared_distances
from .cells import Cells
from .hierarchy import Hierarchy

#: Fewer rows are strays.
LEAST_CLASS = 5
#: A group from which less than this share of the weight leaves is as good as cut off: in the plane,
#: and in many dimensions, where real classes fall into parts that are as well sealed as they are.
_CUT_OFF = 1e-5, 5e-3
#: Size counts to this power, up to this share of a class of average size.
_SIZE_POWER, _FULL_SIZE = 1.5, 0.5
#: Labels that reach a group with less than this share of the average are as good as absent.
_UNREACHED = 0.3
#: One that is cut off is counted if it is this many times more like itself than like its neighbour,
#: and holds this share of the rows or lies this many times their variance from every class, or no
#: label reaches it.
_APART, _LARGE, _FAR = 30.0, 0.08, 3.0


@dataclass(frozen=True, eq=False)
class Merits:
    """An entry for each node of a hierarchy.

    Attributes
    ----------
    sizes : ndarray
    scores : ndarray
        Higher for a group that is larger, that less weight leaves, that the labels reach less,
        that lies farther from every class's labels, that random labels would seldom miss, and that
        is a whole branch without labels.
    strengths : ndarray
        Positive where the evidence is enough to count a class: random labels would seldom have
        missed the group, or it lies clearly apart.
    """

    sizes: np.ndarray
    scores: np.ndarray
    strengths: np.ndarray


def find_merits(
    cells: Cells, tree: Hierarchy, held: np.ndarray, means: np.ndarray, whole: np.ndarray
) -> Merits:
    """Weigh the nodes.

    Parameters
    ----------
    held : ndarray of shape (m, c)
        The number of labels of each class in each cell.
    means : ndarray of shape (c, d)
        The mean of each class's labelled points.
    whole : ndarray of bool
        The nodes that are not part of a larger one without labels.
    """
    sizes, n = tree.totals(cells.sizes), len(cells.of)
    shares, full = sizes / n, _FULL_SIZE / (held.shape[1] + 1)
    centres = tree.totals(cells.centres * cells.sizes[:, None]) / sizes[:, None]
    distances = squared_distances(centres, means).min(axis=1) if means.size else np.ones(len(sizes))
    reach = cells.solve(tree.masses / (2 * n), held / held.sum(axis=0)).max(axis=1)
    blank = tree.totals((reach > 0).astype(int)) == 0
    reach = tree.totals(reach * cells.sizes) / sizes / np.average(reach, weights=tree.masses)
    cut_off = np.interp(_dimensions(cells), (2, 5), _CUT_OFF)
    leaks = tree.leaks + cut_off
    scores = np.minimum(shares, full) ** _SIZE_POWER * (distances + 0.01)
    scores *= np.exp(whole) / leaks / (reach + _UNREACHED)

    apart = (tree.tightness + 1e-12) / (tree.tightness[tree.parents] + 1e-12) / _APART
    # Of the groups of this size that would fill the graph, so many escape random labels.
    escapes = (1 - shares).clip(min=0) ** held.sum() / shares + 1e-9
    missed = distances.clip(0.1, _FAR) / escapes, np.where(whole, np.inf, 3 * apart)
    notable = np.maximum(shares / min(_LARGE, full), distances / _FAR) + blank
    clear = apart, 3 * cut_off / leaks, notable
    odds = np.maximum(np.min(missed, axis=0), np.min(clear, axis=0)) * (sizes >= LEAST_CLASS)
    return Merits(sizes, np.log(scores / escapes.clip(1e-3, 0.25)), np.log(odds.clip(0.01, 100)))


def _dimensions(cells: Cells) -> float:
    """Return about how many directions share the points' variance, which is 1 in all."""
    between = (cells.centres.T * cells.sizes) @ cells.centres / len(cells.of)
    return 1 / (float(((between + cells.scatter) ** 2).sum()) or 1.0)

"""How much each branch of the hierarchy looks like a class that nobody labelled. It is ours."""

from dataclasses import dataclass

import numpy as np

from ..graphs.distances import squared_distances
from .cells import Cells
from .hierarchy import Hierarchy

#: Fewer rows are strays.
LEAST_CLASS = 5
#: A group from which less than this share of the weight leaves is cut off.
_CUT_OFF = 2e-5
#: Size counts up to this share of a class of average size.
_FULL_SIZE = 0.5
#: Labels that reach a group with less than this share of the average are as good as absent.
_UNREACHED = 0.3
#: A group lies apart if it is this many times more like itself than like its neighbour.
_APART = 30.0
#: A group with this share of the rows is large, and so is one of full size.
_LARGE = 0.08


@dataclass(frozen=True, eq=False)
class Merits:
    """An entry for each node of a hierarchy.

    Attributes
    ----------
    sizes : ndarray
    scores : ndarray
        Higher for a group that is larger, that less weight leaves, that is less like its neighbour,
        that the labels reach less, and that is a whole branch without labels.
    centres : ndarray of shape (nodes, d)
    strengths : ndarray
        Positive where the evidence is enough to count a class: random labels would seldom have
        missed the group, or it is cut off, lies apart, and is large or beyond every label's reach.
    """

    sizes: np.ndarray
    scores: np.ndarray
    centres: np.ndarray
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
    reach = cells.network(tree.masses / (2 * n))(held / held.sum(axis=0)).max(axis=1)
    blank = tree.totals((reach > 0).astype(int)) == 0
    reach = tree.totals(reach * cells.sizes) / sizes / np.average(reach, weights=tree.masses)
    tightness = tree.tightness + 1e-12
    # The more labels a class has, the more it says that a whole branch has none.
    scores = np.minimum(shares, full) * (held.sum() / held.shape[1]) ** whole / (reach + _UNREACHED)
    scores /= np.sqrt((tree.leaks + _CUT_OFF) * tightness[tree.parents])

    apart = tightness / tightness[tree.parents] / _APART
    distances = squared_distances(centres, means).min(axis=1) if means.size else np.ones(len(sizes))
    # Of the groups of this size that would fill the graph, so many escape random labels.
    escapes = (1 - shares).clip(min=0) ** held.sum() / shares + 1e-9
    missed = distances / escapes, np.where(whole, np.inf, apart)
    clear = apart, _CUT_OFF / (tree.leaks + 1e-12), shares / min(_LARGE, full) + blank
    odds = np.maximum(np.min(missed, axis=0), np.min(clear, axis=0)) * (sizes >= LEAST_CLASS)
    return Merits(sizes, scores, centres, np.log(odds.clip(0.01, 100)))

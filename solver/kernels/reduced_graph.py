"""The graph's smoothness penalty, reduced to the prototypes without forming the graph."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from ..graphs.workspace import Workspace
from ..linalg.safe_cholesky import Definite
from .expansion import Expansion


@dataclass(frozen=True, eq=False)
class Reduced:
    """All that PVM needs of the unlabelled rows. Neither matrix depends on the labels.

    Attributes
    ----------
    smoothness : ndarray of shape (k, k)
        HᵀSH.
    gram : ndarray of shape (k, k)
        HᵀH.
    """

    smoothness: np.ndarray
    gram: np.ndarray


class NystromGraph:
    """The graph K̃ = EW⁻¹Eᵀ over a workspace's rows."""

    def __init__(self, workspace: Workspace, low_rank: Expansion) -> None:
        self.W = Definite(low_rank.among_centres())
        sums = low_rank.summed(workspace, lambda _, E: np.ones(len(E)) @ E)
        self._weights = self.W.solve(sums)
        self.mean_degree = float(sums @ self._weights) / len(workspace) or 1.0

    def degrees(self, E: np.ndarray) -> np.ndarray:
        """Return K̃1 for some rows of E, floored, since the approximation can be negative."""
        return np.maximum(E @ self._weights, 1e-12 * self.mean_degree)


def reduce_graph(
    workspace: Workspace, low_rank: Expansion, reconstruction: Expansion, normalised: bool
) -> Reduced:
    """Accumulate the matrices in chunks, in time O(n(m + k)²).

    S is I − D̃^-½ K̃ D̃^-½ if ``normalised``, and otherwise D̃ − K̃ over the mean degree.
    """
    graph = NystromGraph(workspace, low_rank)
    whole = reconstruction.stored(workspace) if reconstruction.is_sparse else None
    degrees = np.empty(len(workspace))

    def term(at: slice, E: np.ndarray) -> np.ndarray:
        """Return HᵀE, and beside it, for a dense H, the matrices HᵀH and HᵀD̃H."""
        degrees[at] = graph.degrees(E)
        scaled = E / np.sqrt(degrees[at, None]) if normalised else E
        if whole is not None:
            return whole[at].T @ scaled
        H = E if reconstruction is low_rank else reconstruction.rows(workspace.X[at])
        return np.hstack([H.T @ scaled, H.T @ H, *([] if normalised else [_gram(H, degrees[at])])])

    m, k = len(low_rank), len(reconstruction)
    cross, gram, weighted = np.hsplit(low_rank.summed(workspace, term), [m, m + k])
    if whole is not None:
        gram, weighted = _gram(whole, np.ones(len(degrees))), _gram(whole, degrees)
    half = graph.W.whiten(cross.T)
    if normalised:
        return Reduced(gram - half.T @ half, gram)
    return Reduced((weighted - half.T @ half) / graph.mean_degree, gram)


def _gram(H: Any, weights: np.ndarray) -> np.ndarray:
    """Return Hᵀ diag(weights) H."""
    if not sparse.issparse(H):
        H = H * np.sqrt(weights)[:, None]
        return H.T @ H
    gram, step = np.zeros((H.shape[1], H.shape[1])), 2**15
    for start in range(0, H.shape[0], step):
        part = H[start : start + step]
        part.data *= np.repeat(np.sqrt(weights[start : start + step]), np.diff(part.indptr))
        gram += (part.T @ part).toarray()
    return gram

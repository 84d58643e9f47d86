"""How to solve with a given Q. This is the only place where its size and shape decide that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

#: Residuals, as shares of ‖Y‖.
TIGHT, LOOSE = 1e-10, 1e-6
#: Up to these sizes, a full eigendecomposition is the quickest way to a run of solves.
_EIGENBASIS_ROWS = {"sparse": 400, "dense": 1000}
#: Above this size, the last digits take long enough to notice, and are found only if needed.
_TIGHT_ROWS = 10_000
#: Above this size, a factorisation costs more than iterating on this many columns to this residual.
_COSTLY_ROWS, _FEW_COLUMNS, _ROUGH = 300_000, 8, 1e-3
#: Multigrid solves a coarse copy exactly: of this many nodes, or this share where fill is little.
_COARSEST, _COARSEST_SHARE = 600, 0.05


@dataclass(frozen=True)
class Route:
    """The way in which every problem on one Q is solved.

    Attributes
    ----------
    method : {"eigenbasis", "factorisation", "iteration"}
    reason : str
        Why, in words.
    tolerance : float
        The largest residual that a solution may have, as a share of ‖Y‖.
    rough_columns : int
        Up to this many columns, a rough solve iterates on any route.
    coarsest : int
        The most nodes of multigrid's coarsest graph.
    """

    method: Literal["eigenbasis", "factorisation", "iteration"]
    reason: str
    tolerance: float
    rough_columns: int = 0
    coarsest: int = _COARSEST

    @property
    def factorises(self) -> bool:
        """Whether a linear system is solved by a factorisation, and not by iteration."""
        return self.method != "iteration"

    def factorises_once(self, columns: int, tolerance: float) -> bool:
        """As `factorises`, for a system that is solved only once."""
        return self.factorises and (columns > self.rough_columns or tolerance < _ROUGH)


def choose_route(
    Q: Any, components: Callable[[], np.ndarray], planar: bool = False, of_graph: bool = True
) -> Route:
    """Return the quickest route.

    Parameters
    ----------
    components : callable
        Returns each row's connected component, and is called only if that matters.
    planar : bool
        Whether Q is known to join neighbours in a plane, which saves surveying it.
    of_graph : bool
        Whether Q comes from a graph, so that its lowest eigenvectors are known.
    """
    n, kind = Q.shape[0], "sparse" if sparse.issparse(Q) else "dense"
    if n <= _EIGENBASIS_ROWS[kind]:
        return Route("eigenbasis", f"Q has only {n:,} rows", TIGHT)
    if kind == "dense" and not of_graph:
        return Route("eigenbasis", "Q is dense, and its lowest eigenvectors are not known", TIGHT)
    tolerance = TIGHT if n <= _TIGHT_ROWS else LOOSE
    if kind == "dense":
        return Route("factorisation", "Q is dense already", tolerance)
    reason = "a graph in the plane has small separators"
    if not planar:
        widths, depth = _survey(Q, components())
        reason = f"the graph is {widths.max():,.0f} points wide and {depth:,} edges deep"
        # A separator becomes a dense block of the factor. Iteration costs more in a deeper graph.
        if (widths**3).sum() > 1e8 + 300 * n * depth:
            return Route("iteration", reason, tolerance)
    if n <= _COSTLY_ROWS:
        return Route("factorisation", reason, tolerance)
    return Route("factorisation", reason, tolerance, _FEW_COLUMNS, int(_COARSEST_SHARE * n))


def _survey(Q: Any, components: np.ndarray) -> tuple[np.ndarray, int]:
    """Return each component's widest level in a breadth-first search, and the number of levels.

    A level separates its component. It has about √n points on a surface, but a share of all n in
    many dimensions.
    """
    sources = np.unique(components, return_index=True)[1]
    levels = dijkstra(abs(Q), indices=sources, unweighted=True, min_only=True).astype(np.int64)
    cells, counts = np.unique(levels * len(sources) + components, return_counts=True)
    widths = np.zeros(len(sources))
    np.maximum.at(widths, cells % len(sources), counts.astype(float))
    return widths, int(levels.max())

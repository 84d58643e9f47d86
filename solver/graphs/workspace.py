"""The data, in canonical order, with every stage that has been computed from it."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from ..core.checks import check_affinity
from ..core.errors import validating
from ..core.memo import Memo, Progress
from ..core.row_order import canonical_order
from .affinity import check_graph, dense_graph, knn_graph
from .denoising import SIGNAL_AXES
from .graph import Graph
from .last_search import LastSearch
from .neighbors import NeighborIndex

#: Sparse input with no more columns than this is stored dense, which is then faster.
_FEW_COLUMNS = 128


class Workspace(Memo):
    """Rows of data, and the neighbours, graphs and factorisations computed from them.

    Pass a workspace to ``fit`` in place of ``X``, and the estimators share those stages. Pass one
    to ``predict``, and its link to the fitted rows is computed once. Results never depend on what
    is stored. Use a workspace from one thread at a time.

    Parameters
    ----------
    X : array-like or sparse matrix of shape (n, d)
        The rows; or a square affinity matrix, for ``graph="precomputed"``.
    on_progress : callable taking a str, optional
        Told what is being done, between stages and iterations. It may raise to abandon the work;
        the workspace stays usable. It can be reassigned at any time.
    earlier : Workspace, optional
        Of these rows before an edit. In few dimensions, neighbours that it found are not searched
        for again where the edit does not reach. The results are the same.

    Attributes
    ----------
    X : ndarray or CSR array of shape (n, d)
        A copy of the rows in canonical order: ``X_given[order]``.
    order : ndarray of shape (n,)
    groups : ndarray of shape (n,)
        The number of each row's distinct value. Copies of a point are adjacent.
    n_distinct : int
    key : str
        Identifies these rows in the stages of another workspace.

    Examples
    --------
    >>> from volumelab.solver import LGC, MAVR, Workspace
    >>> workspace = Workspace([[0.0], [0.1], [5.0], [5.1]])
    >>> [method().fit(workspace, [0, -1, 1, -1]).transduction_.tolist() for method in (MAVR, LGC)]
    [[0, 0, 1, 1], [0, 0, 1, 1]]
    """

    def __init__(
        self,
        X: Any,
        on_progress: Callable[[str], object] | None = None,
        earlier: "Workspace | None" = None,
    ) -> None:
        super().__init__(Progress(on_progress))
        self._last_search: LastSearch = earlier._last_search if earlier else LastSearch()
        names = list(getattr(X, "columns", ()))
        named = names and all(isinstance(name, str) for name in names)
        self.feature_names = np.array(names, dtype=object) if named else None
        X = _checked_rows(X)
        self.order, self.groups = canonical_order(X)
        self.X = X[self.order] if sparse.issparse(X) else X.take(self.order, axis=0)
        self.n_distinct = int(self.groups[-1]) + 1
        self.key = uuid4().hex

    @property
    def on_progress(self) -> Callable[[str], object] | None:
        return self.progress.callback

    @on_progress.setter
    def on_progress(self, callback: Callable[[str], object] | None) -> None:
        self.progress.callback = callback

    def __len__(self) -> int:
        return len(self.order)

    def neighbors(
        self, metric: str = "euclidean", exact: bool = False, denoise: bool = True
    ) -> NeighborIndex:
        """Return the search structure over the distinct rows."""
        options = metric, exact, denoise and self.X.shape[1] > SIGNAL_AXES
        return self.stage(
            ("index", *options),
            lambda: NeighborIndex(self.X, self.groups, *options, self._last_search),
        )

    def graph(
        self,
        kind: str = "knn",
        n_neighbors: int | None = None,
        sigma: float | None = None,
        metric: str = "euclidean",
        exact: bool = False,
    ) -> Graph:
        """Return a similarity graph of the rows, in canonical order. See `MAVR` for the options."""
        n_neighbors = n_neighbors if kind in ("knn", "local") else None
        sigma = sigma if kind == "gaussian" else None

        def build() -> Graph:
            check_graph(kind, n_neighbors, sigma, len(self))
            self.report("Building the graph")
            if kind == "precomputed":
                W = check_affinity(self.X[np.argsort(self.order)])
                return Graph(W[self.order][:, self.order], self.progress)
            index = self.neighbors(metric, exact)
            if kind == "knn":
                return knn_graph(self, index, n_neighbors)
            given = self.neighbors(metric, True, denoise=False)
            return dense_graph(self, given, index, kind, n_neighbors, sigma)

        return self.stage(("graph", kind, n_neighbors, sigma, metric, exact), build)


def _checked_rows(X: Any) -> Any:
    with validating():
        X = check_array(X, accept_sparse="csr", dtype=np.float64, input_name="X")
    if not sparse.issparse(X):
        return X
    if X.shape[1] <= _FEW_COLUMNS:
        return X.toarray()
    X = sparse.csr_array(X, copy=True)
    X.sum_duplicates()
    return X

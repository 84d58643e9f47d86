"""Coordinates in which distances keep their digits, whatever the data's units and origin."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from ..core.checks import check_choice
from .denoising import SIGNAL_AXES, fit_denoiser
from .workspace import Workspace


class Space:
    """Moves rows to the middle of a data set, and brings them near 1 in size.

    Sparse rows are not moved. Under the cosine metric, rows are scaled to length 1 instead.
    If ``denoise``, rows of many features are then cut down to the axes that stand out from noise.

    Attributes
    ----------
    unit : float
        The length, in the caller's units, of one unit here.
    sparse : bool
        Whether rows are sparse in these coordinates.
    """

    def __init__(self, X: Any, metric: str, denoise: bool = False) -> None:
        check_choice("metric", metric, ("euclidean", "cosine"))
        self.cosine, self._given_sparse = metric == "cosine", sparse.issparse(X)
        self.unit, self.origin = 1.0, None
        if not self.cosine:
            self.unit = float(np.ldexp(0.5, np.frexp(max(X.max(), -X.min()))[1]))
            if not self._given_sparse:
                self.origin = np.median(X[:: len(X) // 64 + 1] / self.unit, axis=0)
        wide = denoise and X.shape[1] > SIGNAL_AXES
        self._denoiser = fit_denoiser(self._scaled(X)) if wide else None
        self.sparse = self._given_sparse and self._denoiser is None

    def embed(self, X: Any) -> Any:
        """Return the rows of ``X`` in these coordinates."""
        return self._denoiser(self._scaled(X)) if self._denoiser else self._scaled(X)

    def _scaled(self, X: Any) -> Any:
        if sparse.issparse(X) != self._given_sparse:
            X = sparse.csr_array(X) if self._given_sparse else X.toarray()
        if self.cosine:
            return normalize(normalize(X, norm="max"))
        if self.origin is None:
            return X / self.unit
        return np.clip(X / self.unit - self.origin, -1e100, 1e100)


def space_of(workspace: Workspace, metric: str, denoise: bool = False) -> Space:
    """Return the coordinates of the workspace's rows."""
    return workspace.stage(("space", metric, denoise), lambda: Space(workspace.X, metric, denoise))

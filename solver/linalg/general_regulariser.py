"""Any symmetric positive semi-definite Q, of which nothing more is known."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh
from sklearn.utils import check_array

from ..core.checks import check_symmetric
from ..core.errors import ConvergenceError, InputError, validating
from .floor import Floor
from .regulariser import Regulariser
from .route import choose_route

#: An eigenvalue this far below zero, as a share of ‖Q‖, is more than single precision explains.
_NEGATIVE = 1e-6


class GeneralRegulariser(Regulariser):
    """A checked Q. If it is large and sparse, its two lowest eigenvectors are found by ARPACK.

    Two are enough for the hard case: class balance cannot raise A's lowest eigenvalue past the
    second of them.
    """

    def __init__(self, Q: Any) -> None:
        with validating():
            Q = check_array(Q, accept_sparse="csr", dtype=np.float64, input_name="Q")
        super().__init__(check_symmetric("Q", sparse.csr_array(Q) if sparse.issparse(Q) else Q))
        self.route = choose_route(self.Q, lambda: self.components, of_graph=False)
        self.norm = float(abs(self.Q).sum(axis=1).max()) or 1.0
        self.is_laplacian = (self.Q > 0).sum() == np.count_nonzero(self.Q.diagonal() > 0)
        n = Q.shape[0]
        self.floor = Floor(np.empty(0), np.empty((0, n)), np.ones(n))
        if self.route.method == "eigenbasis":
            lowest = self.eigenbasis()[0][0]
        else:
            self.floor = Floor(*self._lowest_pairs(), np.ones(n))
            lowest = self.floor.eigenvalues[0]
        if lowest < -_NEGATIVE * self.norm:
            raise InputError(
                f"Q is not positive semi-definite: it has the eigenvalue {lowest:.3g}."
            )

    def _lowest_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        Q, n = self.Q, self.Q.shape[0]
        if self.route.factorises:
            factor = self._definite_factor()
            operator = LinearOperator(Q.shape, lambda x: factor(x.reshape(1, n))[0], dtype=float)
        else:
            operator = sparse.diags_array(np.full(n, 2 * self.norm)) - Q
        start = 2 + np.cos(np.arange(n))
        try:
            vectors = eigsh(operator, 2, which="LA", v0=start, ncv=40, maxiter=500)[1]
        except ArpackError as error:
            raise ConvergenceError("The lowest eigenvalues of Q could not be found.") from error
        values, rotation = np.linalg.eigh(vectors.T @ (Q @ vectors))
        return values, rotation.T @ vectors.T

    def _definite_factor(self) -> Any:
        try:
            factor = self.factor(min(0.1 / self.Q.shape[0], _NEGATIVE) * self.norm, None)
            if factor.is_definite():
                return factor
        except (RuntimeError, np.linalg.LinAlgError):  # A pivot was not positive.
            pass
        raise InputError("Q is not positive semi-definite: it has a negative eigenvalue.")

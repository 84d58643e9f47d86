"""Solving with a Laplacian to several digits in every entry, however small it is."""

import numpy as np

from .regulariser import Regulariser

#: The share of a solution's largest entry down to which its entries can be trusted. A factorisation
#: is limited only by underflow, and iteration by its tolerance.
_DEPTH = {True: 1e-150, False: 1e-7}
_TOLERANCE = 1e-14


def graded_solve(
    regulariser: Regulariser, shift: float, rows: np.ndarray, remember: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Solve (Q + sI)x = b for each row b ≥ 0, where s is ``shift``.

    The points that one solve leaves too faint are solved for again, magnified, with the others held
    fixed. So a response that falls below the range of floating point still keeps its digits.

    Returns
    -------
    values : ndarray of the shape of ``rows``
    exponents : ndarray of shape (n,)
        The solution is ``values * exp(exponents)``.
    """
    values = x = regulariser.invert(shift, rows, _TOLERANCE, remember)
    exponents, at = np.zeros(rows.shape[1]), np.arange(rows.shape[1])
    while True:
        sizes = x.max(axis=0)
        faint = (sizes < _DEPTH[regulariser.route.factorises] * sizes.max()).nonzero()[0]
        if faint.size:
            faint = faint[regulariser.reached_from(rows.any(axis=0))[faint]]
        if not faint.size:
            return values, exponents
        at, edges = at[faint], regulariser.Q[faint]
        x[:, faint] = values[:, at] = 0
        rows = rows[:, faint] - (edges @ x.T).T
        if not (size := rows.max()) > 0:
            return values, exponents
        regulariser, rows = regulariser.part(edges[:, faint]), rows / size
        values[:, at] = x = regulariser.invert(shift, rows, _TOLERANCE, remember=False)
        exponents[at] += np.log(size)

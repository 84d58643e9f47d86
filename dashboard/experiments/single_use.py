"""MAVR, BAVR and LGC on a dense graph that is used once, as 63 are in each draw of Figure 5.

The estimators would spend most of their time on eigenvectors that nothing reuses. With P = I and
no class balance, Q's tridiagonal form gives ρ for a third of that, and a direct solve at ρ gives
H, accurately even far from every label. The tests compare the two ways.
"""

import numpy as np
from scipy.linalg import lapack

from ...solver.graph import Graph

#: A smaller shift would be lost in the rounding of Q's eigenvalues.
_LEAST_SHIFT = 1e-12


def predictions(graph: Graph, Y: np.ndarray, gamma: float, tau: float) -> dict[str, np.ndarray]:
    """Return each method's column for each row, or -1, for 0/1 labels Y of shape (n, c)."""
    c = Y.shape[1]
    signs = 2 * Y - Y.sum(axis=1, keepdims=True)
    targets = np.c_[Y, signs] / gamma
    packed, diagonal, beside, factors, _ = lapack.dsytrd(graph.Q.T, lower=True, lwork=32 * len(Y))
    Z = targets.copy()
    Z[1:] = lapack.dormqr("L", "T", packed[1:, :-1], factors, targets[1:], lwork=2 * c)[0]
    along_null = graph.root_degrees @ targets / np.linalg.norm(graph.root_degrees)

    def constrained(columns: slice) -> np.ndarray:
        least = max(float(np.linalg.norm(along_null[columns])) / tau, _LEAST_SHIFT)
        shift = _shift(diagonal, beside, Z[:, columns], tau, least)
        return graph.solve_shifted(shift, targets[:, columns].T, remember=False).T

    responses = {
        "MAVR": constrained(slice(c)),
        "BAVR": np.hstack([constrained(slice(j, j + 1)) for j in range(c, 2 * c)]),
        "LGC": graph.smooth(Y, gamma),
    }
    return {name: np.where(H.any(axis=1), H.argmax(axis=1), -1) for name, H in responses.items()}


def _shift(
    diagonal: np.ndarray, beside: np.ndarray, Z: np.ndarray, tau: float, shift: float
) -> float:
    """Return s = −ρ/γ, at which ‖(T + sI)⁻¹Z‖ = τ, by Newton's method from a ``shift`` below it."""
    for _ in range(100):
        pivots, multipliers, H, _ = lapack.dptsv(diagonal + shift, beside, Z)
        square = np.vdot(H, H)
        excess = np.sqrt(square) / tau - 1
        if excess < 1e-12:
            break
        shift += excess * square / np.vdot(H, lapack.dpttrs(pivots, multipliers, H)[0])
    return shift

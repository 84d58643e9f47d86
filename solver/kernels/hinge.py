"""The hinge loss of PVM(2), minimised by an interior-point method."""

import numpy as np
from scipy.linalg import qr

from ..core.errors import InputError
from ..linalg.safe_cholesky import Definite

#: Mehrotra's long steps can cycle. After this many, they are shorter and kept near the centre.
_BOLD_STEPS, _MAX_STEPS = 20, 150
#: The duality gap, as a share of the objective, at which the search stops and at which it counts.
_AIM, _ENOUGH = 1e-10, 1e-6


def solve_hinge(A: Definite, H: np.ndarray, signs: np.ndarray, C1: float) -> np.ndarray:
    """Minimise ½ fᵀAf + C₁ Σᵢ max(0, 1 − yᵢ Hᵢf), for each column y of ``signs``.

    Parameters
    ----------
    A : Definite of shape (k, k)
    H : ndarray of shape (l, k)
        The labelled rows.
    signs : ndarray of shape (l, c)
        1 or −1.

    Returns
    -------
    ndarray of shape (k, c)
        f = A⁻¹Hᵀ(β ⊙ y), where β solves the dual.
    """
    features = A.whiten(H.T)
    if len(H) < len(features):
        features = qr(features, mode="r")[0][: len(H)]
    duals = [y * _dual(features.T * y[:, None], C1) for y in signs.T]
    return A.solve(H.T @ np.column_stack(duals))


def _dual(Z: np.ndarray, bound: float) -> np.ndarray:
    """Maximise 1ᵀβ − ½‖Zᵀβ‖² over 0 ≤ β ≤ ``bound``, by Mehrotra's predictor and corrector.

    Coordinate ascent would stall: with a small C₂ the condition number is 10⁷ or more.
    """
    l, rank = Z.shape
    # Row 0 is β with its margin's surplus, and row 1 is bound − β with its margin's shortfall.
    duals, slacks, w = np.full((2, l), bound / 2), np.ones((2, l)), np.zeros(rank)
    for count in range(_MAX_STEPS):
        reach, least_centring = (0.995, 0.0) if count < _BOLD_STEPS else (0.9, 0.2)
        gap = np.vdot(duals, slacks)
        drift, violation = Z.T @ duals[0] - w, 1 - Z @ w + slacks[0] - slacks[1]
        error = max(gap / (w @ w / 2 + bound * slacks[1].sum()), abs(violation).max())
        if error < _AIM:
            break
        weights = 1 / (slacks / duals).sum(axis=0)
        system = Definite(np.eye(rank) + (Z.T * weights) @ Z)
        change, centring = np.zeros((2, 2, l)), 0.0
        for _ in ("predictor", "corrector"):
            targets = (centring - change[0] * change[1]) / duals - slacks
            demand = violation + targets[0] - targets[1]
            dw = system.solve(drift + Z.T @ (weights * demand))
            change[0] = weights * (demand - Z @ dw) * [[1], [-1]]
            change[1] = targets - slacks * change[0] / duals
            step = 1 / max(1.0, (-change / (duals, slacks)).max() / reach)
            moved = np.vdot(duals + step * change[0], slacks + step * change[1])
            centring = max((moved / gap) ** 3, least_centring) * gap / (2 * l)
        duals, slacks, w = duals + step * change[0], slacks + step * change[1], w + step * dw
    if not error < _ENOUGH:
        raise InputError('The hinge loss did not converge. Raise C2, or use loss="l2".')
    # The last steps leave w more accurate than β, and A⁻¹ would magnify the difference.
    return duals[0] + np.linalg.lstsq(Z.T, w - Z.T @ duals[0], rcond=1e-10)[0]

"""(A − ρI)⁻¹ in the eigenbases of P and Q, for A = γ P⊗Q + γ′ C⊗11ᵀ.

Arrays have the shape (batch, c, m): several problems, P's eigenvectors, Q's eigenvectors. There
γ P⊗Q is diagonal, and class balance, of rank c − 1, is applied by Woodbury's identity.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Balance:
    """The class balance term γ′ C⊗11ᵀ.

    Attributes
    ----------
    strength : float
        γ′.
    ones : ndarray of shape (m,)
        The vector 1 in Q's eigenbasis.
    contrasts : ndarray of shape (c, c − 1)
        B, with C = BBᵀ in P's eigenbasis.
    singular : bool
        Whether Q's first eigenvalue is zero. That mode's part that is common to all classes is
        then left to the caller.
    """

    strength: float
    ones: np.ndarray
    contrasts: np.ndarray
    singular: bool


class Resolvent:
    """Solves with A − ρI, given its diagonal part γλp − ρ.

    With class balance, Q's lowest mode is eliminated last, through its Schur complement. Its
    diagonal entries may be tiny or negative where A − ρI is well conditioned, and Woodbury's
    identity alone would then cancel every digit.
    """

    def __init__(self, diagonal: np.ndarray, balance: Balance | None) -> None:
        self._balance = balance
        if balance is None:
            self._inverse = 1 / diagonal
            return
        self._inverse = np.zeros_like(diagonal)
        np.divide(1, diagonal[..., 1:], out=self._inverse[..., 1:])
        B, ones = balance.contrasts, balance.ones
        identity = np.eye(len(B))
        weights = self._inverse @ ones**2
        capacitance = (B.T * weights[:, None]) @ B + identity[1:, 1:] / balance.strength
        self._coupling = B @ np.linalg.inv(capacitance) @ B.T
        self.complement = ones[0] ** 2 * self._coupling + diagonal[..., :1] * identity
        if balance.singular:
            size = abs(self.complement).max(axis=(1, 2), keepdims=True)
            self.complement += size * (identity - B @ B.T)

    def __call__(self, Z: np.ndarray) -> np.ndarray:
        H = self._inverse * Z
        if self._balance is None:
            return H
        ones = self._balance.ones
        pull = self._coupling @ (H @ ones)[..., None]
        lowest = np.linalg.solve(self.complement, Z[..., :1] - ones[0] * pull)
        pull += ones[0] * self._coupling @ lowest
        H -= self._inverse * (pull * ones)
        H[..., :1] = lowest
        return H


def inner(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the Frobenius product of each problem in a batch."""
    return np.vecdot(first.reshape(len(first), -1), second.reshape(len(second), -1))


def find_distance(
    gaps: np.ndarray,
    Z: np.ndarray,
    tau: np.ndarray | float,
    balance: Balance | None,
    least: np.ndarray,
    start: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Return each problem's δ ≥ ``least`` at which ‖H‖ = τ, and H. The diagonal is ``gaps`` + δ.

    δ is the distance from ρ to the pole: ρ itself would lose its digits to the pole's. In the hard
    case ‖H‖ is under τ even at ``least``, which is then returned. 1/‖H‖ is concave in δ, so
    Newton's method reaches the root from below, monotonically.
    """
    if balance is None:
        sizes = abs(Z) / np.reshape(tau, (-1, 1, 1))
        least = np.maximum(least, (sizes - gaps).max(axis=(1, 2)))
    distance = least if start is None else np.maximum(start, least)
    for iteration in range(200):
        resolvent = Resolvent(gaps + distance[:, None, None], balance)
        H = resolvent(Z)
        squares = inner(H, H)
        excess = np.sqrt(squares) / tau - 1
        # After the first step, only rounding can carry an iterate past the root.
        done = (excess < 2e-15) & ((excess > -2e-15) | (distance == least) | (iteration > 0))
        if done.all():
            break
        step = excess * squares / np.maximum(inner(H, resolvent(H)), 1e-300)
        distance = np.where(done, distance, np.maximum(distance + step, least))
    return distance, H

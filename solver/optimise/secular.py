"""MAVR in an eigenbasis of Q: the secular equation g(ρ) = 0, its root, and the hard case."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.linalg import helmert

from .resolvent import Balance, Resolvent, find_distance, inner

#: A label's part along Q's null space is rounding when it is under this share of the whole.
_ORTHOGONAL = 1e-12


@dataclass(frozen=True)
class Modes:
    """A problem's data along m orthonormal eigenvectors of Q, the lowest first.

    Attributes
    ----------
    eigenvalues : ndarray of shape (m,)
        Exactly zero along the null space.
    labels : ndarray of shape (batch, c, m)
        Y, for each of several problems that share P and Q.
    ones : ndarray of shape (m,)
        The vector 1.
    free : ndarray of shape (m,)
        The unit null vector that takes up the slack in the hard case.
    """

    eigenvalues: np.ndarray
    labels: np.ndarray
    ones: np.ndarray
    free: np.ndarray


@dataclass(frozen=True)
class Root:
    """A batch of optima. H = ``contrast`` + ``common`` is of shape (batch, c, m).

    ``common``, of shape (batch, 1, m), is the same for every class. It can exceed the rest by more
    digits than a float has, so the two are kept apart. ``distance`` is from ρ to the pole.
    """

    rho: np.ndarray
    distance: np.ndarray
    hard_case: np.ndarray
    contrast: np.ndarray
    common: np.ndarray


class SecularEquation:
    """‖(A − ρI)⁻¹y‖ = τ, with Q's null space folded into two modes however large it is.

    Class balance reaches the null space along one direction only, the *lead*. The rest is *idle*:
    there H = Y / δ, and only its norm matters to the root.
    """

    def __init__(self, modes: Modes, spectrum: tuple[np.ndarray, np.ndarray], balance: float):
        self.p, self._rotation = spectrum
        self._modes, self._n_null = (
            modes,
            np.count_nonzero(modes.eigenvalues <= 0) * (modes.eigenvalues[0] == 0),
        )
        Z, c = modes.labels, len(self.p)
        self.label_norm = np.sqrt(inner(Z, Z))
        balanced = balance > 0 and c > 1
        self.eigenvalues, ones = modes.eigenvalues, modes.ones
        self._turn = np.empty((0, 0))
        if self._n_null:
            Z, ones = self._fold(balanced)
        elif balanced:
            # Of a repeated lowest eigenvalue, let class balance reach the first mode only.
            k = np.count_nonzero(self.eigenvalues == self.eigenvalues[0])
            self._turn = np.linalg.qr(ones[:k, None], mode="complete")[0]
            Z, ones = _turned(Z, self._turn), _turned(ones, self._turn)
            ones[1:k] = 0
        products = np.outer(self.p, self.eigenvalues)
        self.floor = products.min()
        self.gaps = (products - self.floor)[None]
        self.Z = self._rotation.T @ Z
        if not self._n_null:
            faint = abs(self.Z) < _ORTHOGONAL * self.label_norm[:, None, None]
            self.Z[faint & (self.gaps == 0)] = 0
        contrasts = self._rotation.T @ _contrasts(c)
        self.balance = Balance(balance, ones, contrasts, self._n_null > 0) if balanced else None

    def _fold(self, balanced: bool) -> tuple[np.ndarray, np.ndarray]:
        modes, k = self._modes, self._n_null
        null = modes.labels[..., :k]
        rounding = _ORTHOGONAL * self.label_norm[:, None, None]
        self._common = null.mean(axis=1, keepdims=True)
        self._idle = null - self._common
        self._common[abs(self._common) < rounding] = 0
        self._idle *= abs(self._idle).max(axis=1, keepdims=True) > 0.1 * rounding
        reach = np.linalg.norm(modes.ones[:k]) if balanced else 0.0
        self._lead = modes.ones[:k] / reach if reach else np.zeros(k)
        lead = (self._idle @ self._lead)[..., None]
        if reach:
            # 1/δ magnifies whatever is left along the lead, so it is removed twice.
            self._idle -= lead * self._lead
            self._idle -= (self._idle @ self._lead)[..., None] * self._lead
            self._idle *= abs(self._idle).max(axis=(1, 2), keepdims=True) > 0.1 * rounding
        whole = self._idle + self._common
        idle = np.sqrt(inner(whole, whole))[:, None, None] * self._rotation[:, :1]
        self.eigenvalues = np.concatenate([[0, 0], modes.eigenvalues[k:]])
        Z = np.concatenate([lead, idle, modes.labels[..., k:]], axis=2)
        return Z, np.concatenate([[reach, 0], modes.ones[k:]])

    def lift(self, gamma: float) -> float:
        """Return how far class balance raises A's lowest eigenvalue above that of γ P⊗Q."""
        if self.balance is None or self.balance.singular:
            return 0.0
        gaps = gamma * self.gaps
        low, high = 0.0, gaps[..., 1:].min(initial=gaps[..., 0].max() + self._balance_norm())
        while high - low > 1e-15 * (high + gamma * abs(self.floor)):
            middle = (low + high) / 2
            complement = Resolvent(gaps - middle, self.balance).complement
            low, high = (
                (middle, high) if np.linalg.eigvalsh(complement).min() > 0 else (low, middle)
            )
        return low

    def _balance_norm(self) -> float:
        return self.balance.strength * (self.balance.ones**2).sum() if self.balance else 0.0

    def distances(
        self, gammas: np.ndarray, taus: np.ndarray, start: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the pole, the root's distance below it and H, for a batch of γ and τ."""
        poles, gaps = gammas * self.floor, gammas[:, None, None] * self.gaps
        least = 1e-50 * np.maximum(self.label_norm / taus, 1e-50)
        if self.balance and not self.balance.singular:
            lifts = np.array([self.lift(gamma) for gamma in gammas])
            poles, gaps = poles + lifts, gaps - lifts[:, None, None]
            least = least + 4e-15 * (
                gammas * self.p[-1] * abs(self.eigenvalues[0]) + self._balance_norm()
            )
        return poles, *find_distance(gaps, self.Z, taus, self.balance, least, start)

    def solve(self, gamma: float, tau: np.ndarray | None, start: np.ndarray | None = None) -> Root:
        """Return the optimum of norm τ, or for None the unconstrained one, at ρ = −1."""
        if tau is None:
            distance = np.full(len(self.Z), gamma * self.floor + 1)
            H = Resolvent(gamma * self.gaps + distance[0], self.balance)(self.Z)
            return self._unfold(np.full(len(H), -1.0), distance, H, np.zeros(len(H)))
        pole, distance, H = self.distances(np.array([gamma]), tau, start)
        slack = tau**2 - inner(H, H)
        slack[abs(slack) < 1e-13 * tau**2] = 0
        if self._n_null:
            slack *= distance < 1e-40 * np.maximum(self.label_norm / tau, 1e-50)
        elif slack.any():
            diagonal = (
                gamma * (self.gaps + self.floor) - pole if self.balance else gamma * self.gaps
            )
            H = _complete(H, slack, Resolvent(diagonal + distance[:, None, None], self.balance))
        return self._unfold(pole - distance, distance, H, slack)

    def _unfold(
        self, rho: np.ndarray, distance: np.ndarray, H: np.ndarray, slack: np.ndarray
    ) -> Root:
        H, k = _turned(self._rotation @ H, self._turn.T), self._n_null
        common = np.zeros((len(H), 1, len(self._modes.eigenvalues)))
        hard = slack > 1e-9 * inner(H, H) if not k else slack > 0
        if k:
            delta = distance[:, None, None]
            H = np.concatenate([H[..., :1] * self._lead + self._idle / delta, H[..., 2:]], axis=2)
            common[..., :k] = self._common / delta
            common += np.sqrt(slack.clip(0) / len(self.p))[:, None, None] * self._modes.free
            rho = np.where(hard, 0.0, rho)
        return Root(rho, distance, hard, H, common)


def _turned(values: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """Rotate the first few modes."""
    k = len(turn)
    return np.concatenate([values[..., :k] @ turn, values[..., k:]], axis=-1) if k else values


def _complete(H: np.ndarray, slack: np.ndarray, resolvent: Resolvent) -> np.ndarray:
    """Add ``slack`` to ‖H‖², along A's lowest eigenvector as found by inverse iteration."""
    lowest = np.broadcast_to(2 + np.cos(np.arange(H[0].size)).reshape(H[0].shape), H.shape)
    for _ in range(3):
        lowest = resolvent(lowest)
        lowest /= np.sqrt(inner(lowest, lowest))[:, None, None]
    along = inner(H, lowest)
    length = np.where(along < 0, -1, 1) * np.sqrt(np.maximum(along**2 + slack, 0)) - along
    return H + length[:, None, None] * lowest


@cache
def _contrasts(n_classes: int) -> np.ndarray:
    return helmert(n_classes).T

"""The secular function g(ρ) of a solved problem, for plotting."""

from typing import Any

import numpy as np

from ..core.errors import InputError
from .resolvent import Resolvent, inner
from .secular import SecularEquation


class Secular:
    """g(ρ) = ‖(A − ρI)⁻¹y‖² − τ², with A = γ P⊗Q + γ′ C⊗11ᵀ.

    On a graph that was solved in a Krylov subspace, this is the function on that subspace. It is
    exact near the root, and an approximation among the higher poles and for much smaller γτ.

    Attributes
    ----------
    rho : float
        The solution's ρ: the smallest root, the first pole in the hard case, −1 if unconstrained.
    gamma, tau : float
    """

    def __init__(self, equation: SecularEquation, gamma: float, tau: float, rho: float) -> None:
        self._equation, self.gamma, self.tau, self.rho = equation, gamma, tau, rho

    @property
    def bracket(self) -> tuple[float, float]:
        """Theorem 2's interval for ρ: from λ − ‖y‖/τ to λ, the smallest eigenvalue of A."""
        equation = self._equation
        pole = float(self.gamma * equation.floor + equation.lift(self.gamma))
        return pole - float(equation.label_norm[0]) / self.tau, pole

    def g(self, rho: Any) -> np.ndarray:
        """Return g at each ρ; huge or infinite at a pole."""
        equation, rho = self._equation, np.asarray(rho, dtype=float)
        gaps = self.gamma * equation.gaps
        distances = self.gamma * equation.floor - rho.reshape(-1, 1, 1)
        step = max(1, 2**15 // gaps.size)
        parts = [self._squares(gaps + distances[i : i + step]) for i in range(0, rho.size, step)]
        return np.concatenate([[], *parts]).reshape(rho.shape) - self.tau**2

    def _squares(self, diagonal: np.ndarray) -> np.ndarray:
        """Return ‖H‖² for a batch of diagonals, and infinity for those on a pole."""
        try:
            with np.errstate(all="ignore"):
                H = Resolvent(diagonal, self._equation.balance)(self._equation.Z)
                return np.nan_to_num(inner(H, H), nan=np.inf, posinf=np.inf)
        except np.linalg.LinAlgError:
            if len(diagonal) == 1:
                return np.array([np.inf])
            return np.concatenate([self._squares(half) for half in np.array_split(diagonal, 2)])

    def poles(self, count: int = 8) -> np.ndarray:
        """Return up to ``count`` of the lowest distinct eigenvalues of A, where g has its poles."""
        equation = self._equation
        if equation.balance is None:
            poles = np.sort(self.gamma * (equation.gaps + equation.floor).ravel())
        else:
            poles = self._balanced_poles(2 * count + 2)
        return poles[np.r_[True, np.diff(poles) > 1e-9 * poles[1:]]][:count]

    def rho_path(self, gammas: Any = None, taus: Any = None) -> np.ndarray:
        """Return the constrained optimum's ρ at each of ``gammas`` or ``taus``, the other fixed."""
        gammas, taus = np.broadcast_arrays(
            np.atleast_1d(self.gamma if gammas is None else gammas).astype(float),
            np.atleast_1d(self.tau if taus is None else taus).astype(float),
        )
        if not (np.isfinite(gammas * taus) & (gammas > 0) & (taus > 0)).all():
            raise InputError("gammas and taus must be positive numbers.")
        poles, distances, _ = self._equation.distances(gammas, taus)
        return poles - distances * (distances * taus > 1e-40 * self._equation.label_norm)

    def _balanced_poles(self, n_low: int) -> np.ndarray:
        """Solve A on Q's lowest modes and a few moments of the rest, which balance mixes in."""
        equation, balance = self._equation, self._equation.balance
        assert balance is not None
        eigenvalues, ones = equation.eigenvalues, balance.ones
        if len(ones) > n_low + 4:
            high = eigenvalues[n_low:]
            moments = np.linalg.qr(ones[n_low:, None] / high[:, None] ** np.arange(4))[0]
            values, vectors = np.linalg.eigh(moments.T * high @ moments)
            eigenvalues = np.r_[eigenvalues[:n_low], values]
            ones = np.r_[ones[:n_low], ones[n_low:] @ moments @ vectors]
        coupling = np.kron(balance.contrasts, ones[:, None])
        A = np.diag(self.gamma * np.outer(equation.p, eigenvalues).ravel())
        poles = np.linalg.eigvalsh(A + balance.strength * coupling @ coupling.T)
        return np.where(abs(poles) < 1e-14 * poles[-1], 0.0, poles)

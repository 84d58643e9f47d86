"""The optimisation problem that MAVR, BAVR and LGC share, and the record of its solution."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from ..core.checks import check_choice, check_number, check_relations
from ..core.errors import InputError
from ..linalg.products import multiply

#: γ, τ and γ′ may lie this many times above or below 1, well beyond the paper's ranges.
_RANGE = 1e20


@dataclass(frozen=True)
class Solution:
    """The optimum, and how it was found.

    Attributes
    ----------
    H : ndarray of shape (n, c)
    rho : float
        The Lagrange multiplier: −1 if unconstrained, and one for each class in BAVR.
    residual : float
        ‖(A − ρI)h − y‖, computed from ``H``.
    method : str
        "eigenbasis", "direct", "shift-invert Lanczos" or "Davidson"; followed by ", refined" if
        that subspace fell short.
    hard_case : bool
        Whether ρ is A's smallest eigenvalue. The optimum is then not unique.
    reason : str
        What it is about Q that led to the method.
    """

    H: np.ndarray
    rho: Any
    residual: float
    method: str
    hard_case: bool
    reason: str = ""


class Problem:
    """Minimise ‖Y − H‖² + γ tr(HᵀQHP) + γ′ tr(Hᵀ11ᵀHC), subject to ‖H‖ = τ if constrained.

    Matrices such as H are held as rows, of shape (c, n), in the methods of this class.

    Parameters
    ----------
    Y : ndarray of shape (n, c)
    P, gamma, tau, balance, constrained
        As in `solve_mavr`.
    separate : ndarray of shape (c, c), optional
        Solve instead one single-column problem for each column of ``Y @ separate.T``.
    multi_label : bool
        Whether the columns will be thresholded, and not compared with each other.
    """

    def __init__(
        self,
        Y: np.ndarray,
        P: Any,
        gamma: float,
        tau: float | None,
        balance: float,
        constrained: bool,
        separate: np.ndarray | None = None,
        multi_label: bool = False,
    ) -> None:
        check_choice("constrained", constrained, (True, False))
        check_number("gamma", gamma)
        check_number("tau", tau, optional=True)
        check_number("balance", balance, zero=True)
        for name, value in {"gamma": gamma, "tau": tau, "balance": balance}.items():
            if value and not 1 / _RANGE <= value <= _RANGE:
                raise InputError(f"{name} must lie between 1e-20 and 1e20; got {value!r}.")
        self.Y, c = np.asfortranarray(Y), Y.shape[1]
        self.tau = float(tau or np.sqrt(np.count_nonzero(self.Y.any(axis=1))))
        if constrained and not self.tau:
            raise InputError(
                "Y has no labels, so tau cannot default to √l. Label at least one row."
            )
        self.gamma, self.constrained, self.multi_label = float(gamma), constrained, multi_label
        self.balance = float(balance) if c > 1 else 0.0
        #: Of shape (batch, columns, c): the label columns of each problem, as mixtures of Y's.
        self.mixes = np.eye(c)[None] if separate is None else separate[:, None]
        self.is_separate = separate is not None
        self.targets = self.Y.T if separate is None else separate @ self.Y.T
        self.P = check_relations(P, self.mixes.shape[1])
        self.spectrum: tuple[np.ndarray, np.ndarray] = np.linalg.eigh(self.P)
        #: Whether one class's labels can move another's response, other than through ρ.
        self.is_coupled = bool(self.balance) or np.count_nonzero(self.P) > len(self.P)
        self.label_norm = float(np.linalg.norm(self.targets))

    @cached_property
    def fingerprints(self) -> tuple[bytes, ...]:
        """A digest of each column of Y."""
        return tuple(sha256(column).digest() for column in self.Y.T)

    @cached_property
    def distinct(self) -> list[int]:
        """The columns, with only the first of each group that is tied."""
        repeats = {column for group in self.tied for column in group[1:]}
        return [column for column in range(len(self.targets)) if column not in repeats]

    @property
    def is_compared(self) -> bool:
        """Whether a point's class is decided between columns, and not by a column's own sign."""
        return len(self.distinct) > 1 and not self.multi_label

    @property
    def typical_relation(self) -> float:
        """The power of ten nearest to P's diagonal."""
        return float(10 ** np.round(np.log10(self.P.diagonal().mean())))

    def with_settings(self, gamma: float, tau: float, balance: float) -> "Problem":
        """Return the problem with the same labels, P = I and these settings, fit for residuals."""
        other = copy(self)
        other.gamma, other.tau, other.balance = gamma, tau, balance
        other.P = np.eye(len(self.P))
        other.spectrum = np.ones(len(self.P)), other.P
        return other

    def relate(self, rows: np.ndarray) -> np.ndarray:
        """Return γ P applied to each problem's rows."""
        if np.count_nonzero(self.P) == len(self.P):
            return self.gamma * self.P.diagonal()[:, None] * rows
        return self.gamma * self.P @ rows

    def residual(
        self, Q: Any, H: np.ndarray, rho: np.ndarray, varying: np.ndarray | None = None
    ) -> np.ndarray:
        """Return (A − ρI)h − y. Q is applied only to ``varying``, if the rest of H is null."""
        residual = self.relate(multiply(Q, H if varying is None else varying))
        residual -= rho[:, None] * H
        residual -= self.targets
        if self.balance:
            totals = H.sum(axis=1, keepdims=True)
            residual += self.balance * (totals - totals.mean())
        return residual

    def misfit(self, Q: Any, H: np.ndarray, rho: np.ndarray) -> float:
        """Return the norm of the residual."""
        return float(np.linalg.norm(self.residual(Q, H, rho)))

    def rounding(self, norm: float, H: np.ndarray) -> float:
        """Return the residual that rounding alone can cause, when ‖Q‖ ≤ ``norm``."""
        size = self.gamma * self.spectrum[0][-1] * norm + self.balance * H.shape[1]
        return float(2e-14 * size * np.linalg.norm(H))

    def equalise(self, rows: np.ndarray) -> np.ndarray:
        """Remove, in place, the rounding by which tied classes differ."""
        for first, *others in self.tied:
            rows[others] = rows[first]
        return rows

    @cached_property
    def tied(self) -> list[tuple[int, ...]]:
        """The groups of columns that are equal at the optimum because of a symmetry."""
        marks = self.fingerprints
        if len(set(marks)) == len(marks):
            return []
        P = self.P if len(self.P) > 1 else np.eye(len(marks))
        # Without class balance, a class that P does not link to any label has no response at all.
        alive = np.logical_or(self.Y.any(axis=0), self.balance > 0)
        for _ in marks:
            alive = alive | (P[alive] != 0).any(axis=0)
        groups: list[list[int]] = []
        for j, mark in enumerate(marks):
            for group in groups:
                i = group[0]
                if mark == marks[i] and (not (alive[i] or alive[j]) or _interchangeable(P, i, j)):
                    group.append(j)
                    break
            else:
                groups.append([j])
        return [tuple(group) for group in groups if len(group) > 1]


def _interchangeable(P: np.ndarray, i: int, j: int) -> bool:
    order = np.arange(len(P))
    order[[i, j]] = j, i
    return bool(abs(P[order][:, order] - P).max() <= 1e-13 * P.max())

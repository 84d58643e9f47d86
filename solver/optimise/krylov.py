"""A block Krylov basis grown from the label columns, in which MAVR is a small problem."""

from dataclasses import dataclass

import numpy as np

from ..linalg.orthonormal import extend, orthonormalise
from ..linalg.products import products
from ..linalg.regulariser import Regulariser
from .subspace import Subspace, floor_sources, with_ones

#: The most numbers in a basis, and the most vectors, past which refinement is the cheaper way.
_MAX_NUMBERS, _MAX_VECTORS = 2**28, 1200
#: A shift that needs more steps than this was far from the right one.
_MAX_STEPS = 40


@dataclass(frozen=True)
class Checkpoint:
    """The first blocks of a basis.

    Attributes
    ----------
    subspace : Subspace
    leak : ndarray of shape (m, width)
        Takes coefficients along the subspace's vectors to those of the residual along the next
        block, but for a factor that depends on γ, P and ρ.
    gain : float
        About how much (Q + εI)⁻¹ magnifies the next block.
    is_last : bool
        Whether the basis is complete, or at its limit.
    """

    subspace: Subspace
    leak: np.ndarray
    gain: float
    is_last: bool


class Krylov:
    """Block Lanczos on (Q + εI)⁻¹, where ε is ``shift``.

    The basis does not depend on P, γ or τ, and grows on demand.
    """

    def __init__(
        self, regulariser: Regulariser, Y: np.ndarray, with_balance: bool, shift: float
    ) -> None:
        n, floor, self.shift = len(Y), regulariser.floor, shift
        sources = with_ones(Y)
        self._floor_sources = floor_sources(floor, sources)
        first, factors = extend(sources if with_balance else sources[:-1], np.empty((0, n)), floor)
        self._sources = np.zeros((len(sources), len(first)))
        self._sources[: len(factors)] = factors
        width = max(len(first), 1)
        self._max_steps = np.clip(min(_MAX_NUMBERS // n, _MAX_VECTORS) // width, 2, _MAX_STEPS)
        self._basis = np.empty(((self._max_steps + 1) * width, n))
        self._basis[: len(first)] = first
        self._projected = np.zeros((len(self._basis),) * 2)
        self._ends = [0, len(first)]
        self._checkpoints: dict[int, Checkpoint] = {}

    def checkpoint(self, regulariser: Regulariser, steps: int) -> Checkpoint:
        """Return the subspace after ``steps`` steps, or after as many as can be taken."""
        ends, steps = self._ends, min(steps, self._max_steps)
        while (taken := len(ends) - 2) < steps and (not taken or ends[-1] > ends[-2]):
            regulariser.report(f"Solving: step {taken + 1}")
            self._step(regulariser)
        steps = min(steps, taken)
        if steps not in self._checkpoints:
            self._checkpoints[steps] = self._checkpoint(regulariser, steps)
        return self._checkpoints[steps]

    def _step(self, regulariser: Regulariser) -> None:
        ends = self._ends
        previous, start, end = ends[max(len(ends) - 3, 0)], ends[-2], ends[-1]
        if start < end:
            block, recent = self._basis[start:end], self._basis[previous:end]
            image = regulariser.factor(self.shift, "krylov factor")(block)
            overlaps = products(image, recent)
            image -= overlaps @ recent
            size = float(abs(overlaps).max())
            new, factors = orthonormalise(image, self._basis[:end], regulariser.floor, size)
            self._projected[start:end, start:end] = overlaps[:, start - previous :]
            self._projected[end : end + len(new), start:end] = factors.T
            self._basis[end : end + len(new)] = new
            end += len(new)
        ends.append(end)

    def _checkpoint(self, regulariser: Regulariser, steps: int) -> Checkpoint:
        start, end, beyond = self._ends[steps - 1 : steps + 2]
        values, vectors = np.linalg.eigh(self._projected[:end, :end], UPLO="L")
        coupling = self._projected[end:beyond, start:end]
        # With M = Q + εI, M⁻¹V = VT + V₊B. Each Ritz vector v is replaced by M⁻¹v/θ, which costs
        # nothing, and leaves a residual that is about a hundred times smaller.
        values, vectors = values[::-1].clip(1e-3 / regulariser.norm), vectors[:, ::-1]
        leak, values = (coupling @ vectors[start:] / values).T, 1 / values - self.shift
        rotation = np.concatenate([vectors.T, leak], axis=1)
        gain = float(abs(self._projected[start:end, start:end]).max(initial=0))
        sources = self._sources @ vectors[: self._ends[1]]
        basis = self._basis[: rotation.shape[1]]
        subspace = Subspace(
            regulariser.floor, values, basis, rotation, sources, self._floor_sources
        )
        return Checkpoint(subspace, leak, gain, steps == self._max_steps or end == beyond)

"""A block Krylov basis grown from the label columns, in which MAVR is a small problem."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .linear import multiply, products
from .regulariser import Regulariser
from .subspace import Subspace, extend, floor_sources, orthonormalise, with_ones

#: The most numbers in a basis, and the most vectors, past which refinement is the cheaper way.
_MAX_NUMBERS, _MAX_VECTORS = 2**28, 1200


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
        About how much (Q + εI)⁻¹ magnifies the next block; infinite without a shift.
    """

    subspace: Subspace
    leak: np.ndarray
    gain: float


class Krylov:
    """Block Lanczos on (Q + εI)⁻¹, or on Q itself if the ``shift`` ε is zero.

    The basis does not depend on P, γ or τ. It grows on demand, and a solve uses the shortest
    checkpoint that suffices, so the answer does not depend on how far it has grown before.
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
        most = min(_MAX_NUMBERS // n, _MAX_VECTORS) // width
        self._max_steps = max(
            2, min(most, 120 if not shift else 24 if regulariser.is_large else 40)
        )
        self._basis = np.empty(((self._max_steps + 1) * width, n))
        self._basis[: len(first)] = first
        self._projected = np.zeros((len(self._basis),) * 2)
        self._ends = [0, len(first)]
        self._checkpoints: dict[int, Checkpoint] = {}

    @property
    def steps(self) -> int:
        return len(self._ends) - 2

    def checkpoints(self, regulariser: Regulariser) -> Iterator[Checkpoint]:
        """Yield ever larger subspaces, until the basis is complete or at its limit."""
        # Check after every step only where a step costs much more than a check.
        steps, stride = (4, 1) if regulariser.is_large else (7, 3)
        if not regulariser.factorable:
            steps, stride = (3, 1) if self.shift else (24, 12)
        while True:
            steps = self.grow(regulariser, steps)
            if steps not in self._checkpoints:
                self._checkpoints[steps] = self._checkpoint(regulariser, steps)
            yield self._checkpoints[steps]
            if steps == self._max_steps or self._ends[steps] == self._ends[steps + 1]:
                return
            steps += stride

    def grow(self, regulariser: Regulariser, steps: int) -> int:
        """Take up to ``steps`` Lanczos steps in all, and return how many of them there are."""
        ends, steps = self._ends, min(steps, self._max_steps)
        while self.steps < steps and (not self.steps or ends[-1] > ends[-2]):
            regulariser.report(f"Solving: step {self.steps + 1}")
            self._step(regulariser)
        return min(steps, self.steps)

    def _step(self, regulariser: Regulariser) -> None:
        ends = self._ends
        previous, start, end = ends[max(len(ends) - 3, 0)], ends[-2], ends[-1]
        if start < end:
            block, recent = self._basis[start:end], self._basis[previous:end]
            if self.shift:
                image = regulariser.invert(self.shift, block, "krylov factor")
            else:
                image = multiply(regulariser.Q, block)
            overlaps = products(image, recent)
            image -= overlaps @ recent
            size = float(abs(overlaps).max()) if self.shift else regulariser.norm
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
        leak, rotation, gain = (coupling @ vectors[start:]).T, vectors.T, np.inf
        if self.shift:
            # With M = Q + εI, M⁻¹V = VT + V₊B. Each Ritz vector v is replaced by M⁻¹v/θ, which
            # costs nothing, and leaves a residual that is about a hundred times smaller.
            values, vectors = values[::-1].clip(1e-3 / regulariser.norm), vectors[:, ::-1]
            leak, values = leak[::-1] / values[:, None], 1 / values - self.shift
            rotation = np.concatenate([vectors.T, leak], axis=1)
            gain = float(abs(self._projected[start:end, start:end]).max(initial=0))
        sources = self._sources @ vectors[: self._ends[1]]
        basis = self._basis[: rotation.shape[1]]
        subspace = Subspace(
            regulariser.floor, values, basis, rotation, sources, self._floor_sources
        )
        return Checkpoint(subspace, leak, gain)

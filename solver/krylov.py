"""A block Krylov basis grown from the label columns, in which MAVR is a small problem."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .linear import multiply
from .regulariser import Regulariser
from .subspace import Subspace, extend, floor_sources, orthonormalise, with_ones

#: The most numbers in a basis, and the most vectors, past which refinement is the cheaper way.
_MAX_NUMBERS, _MAX_VECTORS = 2**28, 1200


@dataclass(frozen=True)
class Checkpoint:
    """The first blocks of a basis.

    For coefficients h along the subspace's vectors, ``h @ leak`` has the norm of the part of Qh
    that the subspace misses, and ``h @ spill`` that of the solution's error.
    """

    subspace: Subspace
    leak: np.ndarray
    spill: np.ndarray


class Krylov:
    """Block Lanczos on (Q + εI)⁻¹ if Q can be factored, and otherwise on Q itself.

    The basis does not depend on P, γ or τ. It grows on demand, and a solve uses the shortest
    checkpoint that suffices, so the answer does not depend on how far it has grown before.
    """

    def __init__(self, regulariser: Regulariser, Y: np.ndarray, with_balance: bool) -> None:
        n, floor = len(Y), regulariser.floor
        self.shift = regulariser.krylov_shift if regulariser.factorable else None
        sources = with_ones(Y)
        self._floor_sources = floor_sources(floor, sources)
        first, factors = extend(sources if with_balance else sources[:-1], np.empty((0, n)), floor)
        self._sources = np.zeros((len(sources), len(first)))
        self._sources[: len(factors)] = factors
        width = max(len(first), 1)
        most = min(_MAX_NUMBERS // n, _MAX_VECTORS) // width
        self._max_steps = max(2, min(most, 40 if self.shift else 120))
        self._basis = np.empty(((self._max_steps + 1) * width, n))
        self._basis[: len(first)] = first
        self._projected = np.zeros((len(self._basis),) * 2)
        self._ends = [0, len(first)]
        self._checkpoints: dict[int, Checkpoint] = {}

    def checkpoints(self, regulariser: Regulariser) -> Iterator[Checkpoint]:
        """Yield ever larger subspaces, until the basis is complete or at its limit."""
        steps = 8 if self.shift else 24
        while True:
            steps = self.grow(regulariser, steps)
            if steps not in self._checkpoints:
                self._checkpoints[steps] = self._checkpoint(regulariser, steps)
            yield self._checkpoints[steps]
            if steps == self._max_steps or self._ends[steps] == self._ends[steps + 1]:
                return
            steps += max(2, steps // (8 if self.shift else 4))

    def grow(self, regulariser: Regulariser, steps: int) -> int:
        """Take up to ``steps`` Lanczos steps in all, and return how many of them there are."""
        ends, steps = self._ends, min(steps, self._max_steps)
        while len(ends) - 2 < steps and (len(ends) == 2 or ends[-1] > ends[-2]):
            regulariser.report(f"Solving: step {len(ends) - 1}")
            self._step(regulariser)
        return min(steps, len(ends) - 2)

    def _step(self, regulariser: Regulariser) -> None:
        ends = self._ends
        previous, start, end = ends[max(len(ends) - 3, 0)], ends[-2], ends[-1]
        if start < end:
            block, recent = self._basis[start:end], self._basis[previous:end]
            if self.shift:
                image = regulariser.factor(self.shift)(block)
            else:
                image = multiply(regulariser.Q, block)
            overlaps = (recent @ image.T).T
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
        leak = spill = vectors[start:].T @ self._projected[end:beyond, start:end].T
        if self.shift:
            # From M⁻¹V = VT + V₊B follows MV = VT⁻¹ − MV₊BT⁻¹, for M = Q + εI.
            values, vectors, spill = values[::-1], vectors[:, ::-1], (spill / values[:, None])[::-1]
            values = 1 / values - self.shift
            following = self._basis[end:beyond]
            image = multiply(regulariser.Q, following) + self.shift * following
            squares, rotation = np.linalg.eigh(image @ image.T)
            leak = spill @ (rotation * np.sqrt(abs(squares)))
        sources = self._sources @ vectors[: self._ends[1]]
        subspace = Subspace(
            regulariser.floor, values, self._basis[:end], vectors.T, sources, self._floor_sources
        )
        return Checkpoint(subspace, leak, spill)

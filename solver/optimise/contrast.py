"""H without the part that its classes share, which can exceed the rest by any number of digits."""

import numpy as np

from .subspace_optimum import Estimate

#: Classes whose parts along a null vector differ by less than this share have equal parts there.
_EQUAL = 1e-12
#: The rounding in a sum over a basis, as a share of its largest entry.
_ROUNDING = 100 * np.finfo(float).eps


def contrast_of(estimate: Estimate) -> tuple[np.ndarray, float]:
    """Return what the classes are compared by, of shape (c, n), and the size of its rounding.

    Along each of Q's null vectors, the leading classes are given exactly zero. Their scores then
    hold only the rest of H, with all of its digits, however large γ and τ are.
    """
    subspace, (floor, rest) = estimate.subspace, estimate.parts
    rest_size = _size(rest)
    rounding = (_ROUNDING + estimate.sensitivity) * rest_size
    if not estimate.problem.is_compared:
        return estimate.H, rounding + _ROUNDING * _size(floor)
    k = len(subspace.floor.eigenvalues)
    if estimate.problem.is_separate:
        along = _separate_floors(estimate, k)
    else:
        along = _behind_the_leader(estimate.contrast[:, :k])
        if estimate.root.common[..., k:].any():
            rest = subspace.expand(estimate.contrast)[1]
    return subspace.floor.expand(along) + rest, rounding


def _separate_floors(estimate: Estimate, k: int) -> np.ndarray:
    """Return the null parts of problems that each have the norm τ, less what is common to them.

    A null part is its direction times τ, less a shortfall that makes room for the rest of H. The
    shortfall follows from that rest, and would be lost if it were taken from τ first.
    """
    whole, tau = np.concatenate(estimate.root.contrast + estimate.root.common), estimate.problem.tau
    lengths = np.linalg.norm(whole[:, :k], axis=1, keepdims=True)
    directions = whole[:, :k] / lengths.clip(min=1e-300)
    shortfalls = (whole[:, k:] ** 2).sum(axis=1, keepdims=True) / (tau + lengths)
    behind = _behind_the_leader(directions)
    along = tau * behind - shortfalls * (directions.max(axis=0) + behind)
    return along - along.max(axis=0)


def _behind_the_leader(parts: np.ndarray) -> np.ndarray:
    behind = parts - parts.max(axis=0)
    return behind * (behind < -_EQUAL * abs(parts).max(initial=0))


def _size(values: np.ndarray) -> float:
    return float(max(values.max(), -values.min()))

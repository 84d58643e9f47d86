"""The path that Play takes through a setting, or through an entry of P."""

from typing import Literal

import numpy as np

from .features import features
from .model import Scene

Setting = Literal["gamma", "tau_factor", "balance", "n_neighbors", "sigma"]
#: A slider's setting, or the ids of an entry's two classes.
Target = Setting | tuple[int, int]

#: Each path covers the part of its slider in which results change.
_PATHS = {
    "gamma": (1, 1e6),
    "tau_factor": (0.1, 1e3),
    "balance": (1e-4, 100),
    "n_neighbors": (1, 50),
}
#: An entry goes this share of the way to the values at which P stops being positive definite.
_INSIDE = 0.95


def value_at(scene: Scene, target: Target, share: float) -> float:
    """Return the value that lies ``share`` of the way, from 0 to 1, along a target's path."""
    if isinstance(target, tuple):
        return _entry_at(scene.P, scene.position(target[0]), scene.position(target[1]), share)
    if target == "sigma":
        extent = float(np.ptp(features(scene), axis=0).max()) if len(scene.points) else 0.0
        low, high = (extent or 1) / 200, (extent or 1) / 4
    else:
        low, high = _PATHS[target]
    value = low * (high / low) ** share
    return round(value) if target == "n_neighbors" else float(f"{value:.3g}")


def _entry_at(P: np.ndarray, row: int, column: int, share: float) -> float:
    """The path depends only on P's other entries, so it stays the same while it is followed."""
    own = np.isin(np.arange(len(P)), [row, column])
    across = P[np.ix_(~own, own)]
    taken = across.T @ np.linalg.solve(P[np.ix_(~own, ~own)], across)
    # P is positive definite just when the block of these classes, less ``taken``, is.
    if row == column:
        typical = np.median(P.diagonal()[~own]) if len(P) > 1 else 1.0
        value = taken[0, 0] + typical * 16**share / 4
    else:
        room = np.sqrt(np.prod(P.diagonal()[own] - taken.diagonal()))
        value = taken[0, 1] + _INSIDE * room * (2 * share - 1)
    return float(f"{value:.3g}")

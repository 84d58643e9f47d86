"""The path that Play takes through a setting, or through an entry of P."""

from dataclasses import replace
from typing import Literal

import numpy as np
from sklearn.preprocessing import normalize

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
#: A cloud's width is measured on about this many of its numbers.
_SAMPLE = 20_000


def width_of(scene: Scene) -> float:
    """Return the cloud's width as the graph measures distances, which is the scale of σ.

    In a plane that is its longer side. In more dimensions, where points lie farther apart than any
    one feature ranges, it is twice the diameter of the shell that they typically lie on.
    """
    if not len(scene.points):
        return 10.0
    points = features(replace(scene, points=scene.points[:: 1 + scene.points.size // _SAMPLE]))
    if scene.settings.metric == "cosine":
        points = normalize(points)
    flat = points.shape[1] <= 2
    width = np.ptp(points, axis=0).max() if flat else 4 * np.sqrt(points.var(axis=0).sum())
    return float(width) or 10.0


def value_at(scene: Scene, target: Target, share: float) -> float:
    """Return the value that lies ``share`` of the way, from 0 to 1, along a target's path."""
    if isinstance(target, tuple):
        return _entry_at(scene.P, scene.position(target[0]), scene.position(target[1]), share)
    if target == "sigma":
        low, high = width_of(scene) / 200, width_of(scene) / 4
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

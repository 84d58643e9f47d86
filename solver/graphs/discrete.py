"""Columns whose values lie so far apart that each one's rows keep to themselves."""

import numpy as np

#: Discrete columns are recognised from at most this many points.
_SAMPLE = 5000
#: A column with this many levels is a rounded measurement. With fewer, they may be classes.
_ROUNDED = 6


def cutting_steps(points: np.ndarray, spacing: float) -> np.ndarray:
    """Return each column's least step if that is at least ``spacing``, and otherwise 0."""
    rises = _rises(points)
    steps = np.where(rises > 0, rises, np.inf).min(axis=0, initial=np.inf)
    return np.where(np.isfinite(steps) & (steps >= spacing), steps, 0)


def unrounded(points: np.ndarray, spacing: float) -> np.ndarray | None:
    """Spread rounded values over the step that they stand for; None if no column needs that."""
    steps = cutting_steps(points, spacing)
    columns = np.flatnonzero(steps)
    columns = columns[np.count_nonzero(_rises(points[:, columns]), axis=0) + 1 >= _ROUNDED]
    if not columns.size:
        return None
    points, shape = points.copy(), (len(points), len(columns))
    points[:, columns] += steps[columns] * np.random.default_rng(0).uniform(-0.5, 0.5, shape)
    return points


def _rises(points: np.ndarray) -> np.ndarray:
    return np.diff(np.sort(points[:: 1 + len(points) // _SAMPLE], axis=0), axis=0)

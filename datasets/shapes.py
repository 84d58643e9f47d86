"""Building blocks of the generated point clouds: curves, patches, and a way to combine them.

A *part* draws ``count`` noise-free points of one class. Parts are sampled evenly, with some
jitter, because independent draws leave gaps that would cut a thin shape in two.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Cloud = tuple[Points, NDArray[np.int64]]
Part = Callable[[int, np.random.Generator], Points]

# Steps of the additive sequence that covers the unit square most evenly.
_PLASTIC_STEPS = 1.324717957244746 ** -np.array([1.0, 2.0])


def _along(count: int, random: np.random.Generator) -> NDArray[np.float64]:
    """Return one random position in each of ``count`` equal pieces of [0, 1]."""
    return (np.arange(count) + random.random(count)) / max(count, 1)


def _polar(radius: ArrayLike, angle: NDArray[np.float64]) -> Points:
    return np.column_stack([np.cos(angle) * radius, np.sin(angle) * radius])


def spot(x: float, y: float) -> Part:
    """A single place, which noise turns into a Gaussian blob."""
    return lambda count, _: np.tile([float(x), float(y)], (count, 1))


def segment(start: tuple[float, float], end: tuple[float, float]) -> Part:
    """A straight line."""
    return lambda count, random: start + np.outer(_along(count, random), np.subtract(end, start))


def arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> Part:
    """Part of the circle around (x, y), between two angles in degrees."""

    def draw(count: int, random: np.random.Generator) -> Points:
        angle = np.radians(start + (stop - start) * _along(count, random))
        return _polar(radius, angle) + np.array([x, y])

    return draw


def spiral_arm(phase: float) -> Part:
    """One turn of an Archimedean spiral that starts at the angle ``phase``, in degrees."""

    def draw(count: int, random: np.random.Generator) -> Points:
        # Arc length grows with the square of the radius.
        radius = np.sqrt(1 + 24 * _along(count, random))
        return _polar(radius, np.radians(phase + 90 * (radius - 1)))

    return draw


def ellipse(width: float, height: float) -> Part:
    """The outline of an ellipse with these semi-axes, at independent uniform angles."""
    return lambda count, random: _polar(1, random.uniform(0, 2 * np.pi, count)) * (width, height)


def box(left: float, right: float, bottom: float, top: float) -> Part:
    """A filled rectangle."""

    def draw(count: int, random: np.random.Generator) -> Points:
        unit = (random.random(2) + np.outer(np.arange(count), _PLASTIC_STEPS)) % 1
        return unit * (right - left, top - bottom) + np.array([left, bottom])

    return draw


def without(part: Part, centres: Sequence[tuple[float, float]], radius: float) -> Part:
    """A filled part with round holes, which must leave at least half of it."""

    def draw(count: int, random: np.random.Generator) -> Points:
        points = part(2 * count + 20, random)
        distances = np.linalg.norm(points[:, None] - np.array(centres), axis=2)
        return points[distances.min(axis=1) > radius][:count]

    return draw


def cloud(
    *parts: Part, shares: Sequence[float] | None = None, spreads: ArrayLike = 1.0
) -> Callable[[int, float, int], Cloud]:
    """Combine one part for each class into a function of size, noise and seed.

    Parameters
    ----------
    shares : sequence of float, optional
        The classes' relative sizes; equal by default.
    spreads : float or sequence of float
        Each class's standard deviation, as a multiple of the noise.
    """
    weights = np.ones(len(parts)) if shares is None else np.asarray(shares, dtype=float)

    def make(size: int, noise: float, seed: int) -> Cloud:
        random = np.random.default_rng(seed)
        ends = np.rint(size * np.cumsum(weights) / weights.sum()).astype(int)
        counts = np.diff(ends, prepend=0)
        y = np.repeat(np.arange(len(parts)), counts)
        X = np.vstack([part(count, random) for part, count in zip(parts, counts, strict=True)])
        deviations = noise * np.broadcast_to(spreads, len(parts))[y, None]
        return X + deviations * random.standard_normal(X.shape), y

    return make

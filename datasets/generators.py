"""Seeded two-dimensional point clouds with known classes.

``3circles`` is the MAVR paper's. The rest are ours; rings, smile, lines and clutter are in the
manner of Zelnik-Manor and Perona's examples (NIPS 2004).
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite

from .shapes import Cloud, arc, box, cloud, ellipse, segment, spiral_arm, spot, without

MIN_SIZE = 10


@dataclass(frozen=True)
class Generator:
    """One kind of point cloud.

    Attributes
    ----------
    title : str
    noise : float
        The default standard deviation of the Gaussian noise, in the cloud's own units.
    max_noise : float
        The noise at which little of the shape is left; the end of the page's slider.
    make : callable
        ``make(size, noise, seed)`` returns ``X`` of shape (size, 2) and classes ``y`` from 0.
    """

    title: str
    noise: float
    max_noise: float
    make: Callable[[int, float, int], Cloud]


_THIRDS = (-5, -5 / 3), (5 / 3, 5), (-5 / 3, 5 / 3)
_ISLANDS = (-2.2, 1.0), (2.2, -1.0)

_bar = cloud(*(box(left, right, -1.25, 1.25) for left, right in _THIRDS))
_row = cloud(spot(-4, 0), spot(4, 0), spot(0, 0))
_circles = cloud(ellipse(6, 5), ellipse(12, 10), ellipse(18, 15), shares=(1, 2, 3))
_moons = cloud(arc(-0.5, -0.25, 1, 0, 180), arc(0.5, 0.25, 1, 180, 360))
_spirals = cloud(spiral_arm(0), spiral_arm(120), spiral_arm(240))
_blobs = cloud(spot(-3, -1.7), spot(3, -1.7), spot(0, 3.4))
_unequal = cloud(
    spot(-3, 0), spot(3.4, 2.2), spot(3.4, -2.4), shares=(7, 2, 1), spreads=(1, 0.55, 0.35)
)
_touching = cloud(spot(-2, -1.15), spot(2, -1.15), spot(0, 2.3))
_corners = cloud(spot(-1, 1), spot(1, 1), spot(-1, -1), spot(1, -1))
_rings = cloud(spot(0, 0), arc(0, 0, 2), arc(0, 0, 3.6), shares=(3, 7, 10), spreads=(3, 1, 1))
_smile = cloud(
    arc(0, 0, 4.2),
    arc(0, 0.2, 2.4, 205, 335),
    spot(-1.4, 1.3),
    spot(1.4, 1.3),
    shares=(5, 2, 1.2, 1.2),
    spreads=(1, 1, 2.5, 2.5),
)
_lines = cloud(
    segment((-5, 2.7), (5, 3.5)),
    segment((-3.6, 0.9), (3.6, 1.3)),
    segment((-3.6, -0.9), (3.6, -1.3)),
    segment((-5, -2.7), (5, -3.5)),
    shares=(4, 3, 3, 4),
)
_clutter = cloud(
    *(spot(*centre) for centre in _ISLANDS),
    without(box(-5, 5, -3.6, 3.6), _ISLANDS, radius=1.7),
    shares=(3, 3, 4),
    spreads=(1, 1, 0.55),
)

#: Where one class lies between or around the others, it is the last: the natural unknown class.
GENERATORS = {
    "bar": Generator("Bar", 0.06, 0.8, _bar),
    "row": Generator("Blobs in a row", 1.0, 2.0, _row),
    "3circles": Generator("3circles", 0.5, 2.0, _circles),
    "moons": Generator("Moons", 0.07, 0.3, _moons),
    "spirals": Generator("Spirals", 0.07, 0.5, _spirals),
    "blobs": Generator("Blobs", 0.75, 2.5, _blobs),
    "unequal": Generator("Unequal blobs", 1.2, 3.0, _unequal),
    "touching": Generator("Touching blobs", 0.9, 2.0, _touching),
    "corners": Generator("Four corners", 0.27, 0.8, _corners),
    "rings": Generator("Rings", 0.1, 0.5, _rings),
    "smile": Generator("Smile", 0.1, 0.5, _smile),
    "lines": Generator("Lines", 0.1, 0.7, _lines),
    "clutter": Generator("Clusters in clutter", 0.3, 1.0, _clutter),
}


def generate(name: str, size: int = 300, noise: float | None = None, seed: int = 0) -> Cloud:
    """Draw one of the ``GENERATORS``.

    Parameters
    ----------
    name : str
    size : int
        The number of points, at least 10.
    noise : float, optional
        The standard deviation of the noise, in the cloud's units; by default the generator's own.
    seed : int

    Returns
    -------
    X : ndarray of shape (size, 2)
    y : ndarray of shape (size,)
        Each point's class, from 0. Every class has a point.

    Examples
    --------
    >>> X, y = generate("3circles", size=300)
    >>> [int((y == k).sum()) for k in range(3)]
    [50, 100, 150]
    """
    if name not in GENERATORS:
        raise ValueError(f"There is no generator {name!r}. Choose from {', '.join(GENERATORS)}.")
    if size < MIN_SIZE:
        raise ValueError(f"size must be at least {MIN_SIZE}, not {size}.")
    generator = GENERATORS[name]
    noise = generator.noise if noise is None else noise
    if not (isfinite(noise) and noise >= 0):
        raise ValueError(f"noise must be zero or positive, not {noise}.")
    return generator.make(size, noise, seed)

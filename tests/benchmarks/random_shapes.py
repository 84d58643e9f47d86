"""Random 2-D sets of 3 to 9 clusters that touch, for checking the defaults on fresh data."""

import numpy as np

#: The range of distances between neighbouring centres, in mean radii; and how much the logarithms
#: of the clusters' sizes, radii and elongations vary.
MIXTURES = [
    ((3.2, 4.2), 0, 0, 0),
    ((4.2, 6), 0, 0, 0),
    ((4.2, 6), 0.7, 0, 0),
    ((4.2, 6), 0.7, 0.4, 0),
    ((4.2, 6), 0.7, 0.4, 0.6),
]


def random_shapes(seed, each=5):
    """Return ``each`` sets of every kind: Gaussian mixtures, and discs filled in two ways."""
    random = np.random.default_rng(seed)
    sets = [_mixture(random, *kind) for kind in MIXTURES * each]
    sets += [_discs(random, regular) for regular in (False, True) * each]
    return [
        (np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts]))
        for parts in sets
    ]


def _centres(random, radii, apart):
    """Place each cluster beside an earlier one, and no nearer to any other."""
    centres = np.zeros(1, dtype=complex)
    while (i := len(centres)) < len(radii):
        reach, j = (radii[i] + radii[:i]) / 2, random.integers(i)
        centre = centres[j] + random.uniform(*apart) * reach[j] * _turn(random)
        if (abs(centre - centres) >= apart[0] * reach).all():
            centres = np.append(centres, centre)
    return centres


def _mixture(random, apart, size_spread, radius_spread, elongation):
    count, n = random.choice([3, 3, 4, 4, 5, 6, 9]), random.choice([300, 600, 1000, 1500])
    shares, radii = random.lognormal(0, [[size_spread], [radius_spread]], (2, count))
    sizes = np.maximum(n * shares / shares.sum(), 20).astype(int)
    parts = []
    for centre, radius, size in zip(_centres(random, radii, apart), radii, sizes, strict=True):
        stretch = np.exp(random.uniform(0, elongation))
        cloud = random.normal(size=(size, 2)) @ [stretch, 1j / stretch]
        parts.append(_plane(centre + radius * _turn(random) * cloud))
    return parts


def _discs(random, regular):
    radii = random.lognormal(0, 0.35, random.choice([3, 4, 5, 7]))
    step = np.sqrt(np.pi * (radii**2).sum() / random.choice([400, 800, 1200]))
    parts = []
    for centre, radius in zip(_centres(random, radii, (2, 2.35)), radii, strict=True):
        ticks = np.arange(-radius, radius, step)
        grid = np.add.outer(ticks, 1j * ticks).ravel()
        if regular:
            cloud = grid + random.normal(0, step / 4, (len(grid), 2)) @ [1, 1j]
        else:
            cloud = random.uniform(-radius, radius, (len(grid), 2)) @ [1, 1j]
        parts.append(_plane(centre + cloud[abs(cloud) < radius]))
    return parts


def _turn(random):
    return np.exp(2j * np.pi * random.random())


def _plane(points):
    return np.c_[points.real, points.imag]

"""Whether features share one unit, or have to be standardised before distances mean anything."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from . import names
from .features import Features
from .table import Table, quoted

#: How much wider one measurement may be than the others, in what could still be one unit.
_ALIKE = 5
#: The same for x, y and z, which are coordinates until their ranges say otherwise.
_ALIKE_AS_AXES = 10


def choose_scaling(table: Table, features: Features) -> tuple[bool, str]:
    """Return whether to standardise, and a note that says so and why."""
    standardise, reason = _verdict(table, features)
    if standardise:
        return True, f"The features are standardised, because {reason} (--no-standardise)."
    return False, f"The features are not standardised, because {reason} (--standardise)."


def _verdict(table: Table, features: Features) -> tuple[bool, str]:
    titles = features.names[: len(features.names) - len(features.one_hot)]
    if features.one_hot:
        return bool(titles), "numbers stand beside categories" if titles else "all are categories"
    hints, stems = table.hints, set(map(names.stem, titles))
    if hints.image_shape and prod(hints.image_shape) == len(titles):
        return False, "they are pixels"
    one_series = len(stems) == 1 and None not in stems
    if set(titles) <= set(hints.features) or (
        one_series and names.EMBEDDING.fullmatch(str(*stems))
    ):
        return False, "they are one embedding or image"

    with np.errstate(over="ignore"):
        ranges = np.ptp(features.values, axis=0)
    if np.count_nonzero(ranges) < 2:
        return False, "at most one of them varies"
    # Among many columns a few may hardly vary, as the corners of images do.
    narrow = np.quantile(ranges[ranges > 0], 0.1, method="lower")
    coordinates = set(map(names.words, titles)) <= {"x", "y", "z"}
    alike = _ALIKE_AS_AXES if coordinates else _ALIKE
    if one_series and len(titles) >= names.LONG_VECTOR:
        alike = len(titles)  # A few of an embedding's columns may be far wider than the rest.
    units = set(map(names.unit, titles))
    if ranges.max() > alike * narrow:
        if _are_components(features.values):
            return False, "they are principal components"
        wide, slim = (quoted(titles[np.argmax(ranges == end)]) for end in (ranges.max(), narrow))
        return True, f"{wide} spans {ranges.max() / narrow:,.0f} times as much as {slim}"
    if len(units - {None}) > 1:
        return True, "their names give different units"
    return False, "their ranges are alike"


def _are_components(values: NDArray[np.float64]) -> bool:
    """Principal components are centred, uncorrelated and in falling order of variance."""
    top = values[:, :50]
    with np.errstate(all="ignore"):
        moments = top.T @ top
        sizes = np.sqrt(moments.diagonal())
        correlations = moments / sizes / sizes[:, None] - np.eye(len(sizes))
        offsets = top.sum(axis=0) / np.sqrt(len(top)) / sizes
    # Far less than chance would leave, which is 1/√n.
    exact = max(np.abs(correlations).max(), np.abs(offsets).max()) < 0.05 / np.sqrt(len(top))
    return bool(exact and (np.diff(sizes) <= 0).all())

"""Colouring the map by class, by a score or by any column."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...scene.model import NONE
from .columns import readable
from .listing import Listing

#: The steps of the ramp, and the most categories that get a marker of their own.
SHADES, _MOST_CATEGORIES = 32, 24


@dataclass(frozen=True, eq=False)
class Colouring:
    """A code for each row, or ``NONE``: a class id, an index into ``names``, or a ramp's step."""

    key: str
    codes: NDArray[np.integer]
    names: list[str] = field(default_factory=list)
    #: What the two ends of the ramp stand for.
    ends: tuple[str, str] | None = None


def colourable(listing: Listing) -> list[str]:
    """Return the keys of the columns that can colour the map."""
    columns = listing.columns
    others = [name for name in columns.others if columns.kind(name) in ("category", "number")]
    others.sort(key=lambda name: columns.kind(name) == "number")
    names = [*others, *([] if columns.image_shape else columns.features)]
    return ["class", "novelty", "confidence", *(f":{name}" for name in names)]


def colouring(listing: Listing, key: str) -> Colouring:
    """Colour by this column, or by class if it has gone. With no result, the labels show."""
    if key not in listing or listing.kind(key) not in ("category", "number", "share"):
        return Colouring("class", listing.values("class" if "class" in listing else "label"))
    if listing.kind(key) == "category":
        codes, names = listing.columns.categories(key[1:])
        return Colouring(
            key, np.where(codes < _MOST_CATEGORIES, codes, NONE), names[:_MOST_CATEGORIES]
        )
    values = listing.values(key).astype(float)
    present, (low, high) = values[~np.isnan(values)], (0.0, 1.0)
    if listing.kind(key) == "number" and len(present):
        # Outliers must not use up the ramp, unless they are all that differs, as with a rare gene.
        low, high = np.quantile(present, [0.01, 0.99])
        low, high = (low, high) if low < high else (present.min(), present.max())
    steps = ((values - low) / (high - low or 1) * SHADES).clip(0, SHADES - 1)
    return Colouring(
        key, np.nan_to_num(steps, nan=NONE).astype(int), ends=(readable(low), readable(high))
    )

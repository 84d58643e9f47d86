"""What a whole column looks like. Each fact is worked out only if a guess asks for it."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from . import names
from .cells import TEXT, as_text, readings
from .markers import Markers
from .table import Table

#: So many different values are few, however short the table.
FEW_VALUES = 24
_MOST_VALUES = 2_000
#: Such as "<0.01", or an accountant's "(1.5)" and "1.5-".
_NEARLY_A_NUMBER = r"^[(<>≤≥~]?=? ?[\d.,]+[)-]?$"


class Profile:
    """One column of a table. ``in_series`` says that it is one of many, such as a pixel."""

    def __init__(self, table: Table, name: str, markers: Markers, in_series: bool = False) -> None:
        self.table, self.name, self.markers, self.in_series = table, name, markers, in_series
        self.words, self.length = names.words(name), len(table.rows)
        read = min(readings(table, name).values(), key=lambda item: np.count_nonzero(item.bad))
        self.missing = int(np.count_nonzero(read.missing))
        self._values = read.values
        self.numeric = name not in table.hints.categories and self._meant_as_numbers(read.bad)

    def _meant_as_numbers(self, bad: NDArray[np.bool_]) -> bool:
        """A column of numbers may have bad cells, which must be reported and not passed over."""
        filled, faults = self.length - self.missing, int(np.count_nonzero(bad))
        if faults in (0, filled):
            return faults < filled
        cells = as_text(self.table.cells[self.name].filter(bad))
        if pc.all(pc.match_substring_regex(cells, _NEARLY_A_NUMBER)).as_py():
            return True
        # Codes such as ticket numbers are often digits alone, and often not.
        codes = 10 * faults > filled and len(cells.unique()) > FEW_VALUES
        return 2 * faults <= filled and not codes

    @property
    def numbers(self) -> NDArray[Any]:
        return self._values[np.isfinite(self._values)]

    @cached_property
    def whole(self) -> bool:
        return self.numeric and not any(
            (part[np.isfinite(part)] % 1).any() for part in (self._values[:64], self._values)
        )

    @property
    def fractional(self) -> bool:
        return self.numeric and not self.whole

    @cached_property
    def _counts(self) -> Any:
        column = self.table.cells[self.name]
        return pc.value_counts(as_text(column) if column.type == TEXT else column)

    @property
    def n_values(self) -> int:
        return len(self._counts)

    @property
    def mostly_empty(self) -> bool:
        return 2 * self.missing > self.length

    @property
    def unique(self) -> bool:
        """Whether the column tells every row apart."""
        top = self._values[:64]
        repeats = self.numeric and len(set(top.tolist())) < len(top)
        return not (self.missing or repeats) and self.n_values == self.length

    @cached_property
    def classes(self) -> dict[str, int] | None:
        """The count of each value that would be a class, unless there are far too many."""
        if self.n_values > _MOST_VALUES:
            return None
        texts, counts = as_text(self._counts.field(0)), self._counts.field(1)
        pairs = zip(texts.to_pylist(), counts.to_pylist(), strict=True)
        return {text: count for text, count in pairs if not self.markers.hides(text)}

    @property
    def labelled(self) -> int:
        """How many rows would have a label."""
        if self.numeric and self.markers == Markers():
            return self.length - self.missing - int(np.count_nonzero(self._values == -1))
        return self.length - self.missing if self.classes is None else sum(self.classes.values())

    @cached_property
    def categorical(self) -> bool:
        """Whether the column holds names or whole numbers, few enough to be classes."""
        if self.fractional or self.classes is None:
            return False
        count = len(self.classes)
        return count <= min(FEW_VALUES, self.length - 1) or 5 * count <= self.length

    @property
    def zero_padded(self) -> bool:
        column = self.table.cells[self.name]
        return column.type == TEXT and pc.any(pc.match_substring_regex(column, r"^0\d")).as_py()

    @property
    def dense(self) -> bool:
        """Whether whole numbers fill a good part of their range, as row numbers and years do."""
        return self.whole and np.ptp(self.numbers.astype(float)) < 3 * self.n_values

"""The role of each column."""

from dataclasses import dataclass, field

from .markers import Markers
from .table import Table, TableError, quoted


@dataclass(frozen=True)
class Columns:
    """Which columns are used, and for what.

    Several ``labels`` are one class each, in multi-label data. With ``split``, the one label
    column lists a row's classes, separated by that text.
    """

    features: tuple[str, ...]
    labels: tuple[str, ...] = ()
    truth: str | None = None
    id: str | None = None
    split: str | None = None
    #: The features that are categories.
    one_hot: tuple[str, ...] = ()
    #: The two columns that place the points, if not a projection of the features.
    display: tuple[str, ...] = ()
    markers: Markers = field(default_factory=Markers)
    #: Where the labels could not be told, the columns that might hold them.
    candidates: tuple[str, ...] = field(default=(), compare=False)
    #: Guesses that the user should check.
    notes: tuple[str, ...] = field(default=(), compare=False)

    def check(self) -> None:
        """Raise a `TableError` if a feature has another role, or the display lacks an axis."""
        if shared := [
            name for name in (*self.labels, self.truth, self.id) if name in self.features
        ]:
            raise TableError(f"The column {quoted(shared[0])} cannot also be a feature.")
        if len(self.display) not in (0, 2):
            raise TableError("Two different columns are needed to place the points (--display).")

    def unused(self, table: Table) -> list[str]:
        """Return the table's own columns that have no role."""
        used = {*self.features, *self.labels, *self.display, self.truth, self.id}
        used |= {*table.hints.attached, *table.hints.vectors}
        return [name for name in table.names if name not in used]

"""The table of rows: searched, sorted and read a page at a time.

A column's key is ``id``, ``class``, ``label``, ``novelty``, ``doubt`` or ``confidence``, or else a
colon and the name of one of the user's columns.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...scene.model import MAX_CLASSES, NONE
from .candidates import Findings
from .columns import Columns

_MOST_COLUMNS = 24
_LONGEST_CELL = 300
#: Novelty takes a solve for each class. Up to this many rows × classes, that is about a second.
_QUICK_NOVELTY = 1_000_000


@dataclass(frozen=True, eq=False)
class Listing:
    """A scene's columns beside its results, if it has any."""

    columns: Columns
    findings: Findings | None

    def __contains__(self, key: str) -> bool:
        if key in ("class", "novelty", "doubt", "confidence"):
            return self.findings is not None
        return key in ("id", "label") or (key.startswith(":") and key[1:] in self.columns)

    def keys(self, wanted: list[str], asked: tuple[str, ...] = ()) -> list[str]:
        """Return the columns to show. Of a wide table's numbers, the ``wanted`` ones come first.

        The keys in ``asked`` are shown even if they take long to compute.
        """
        columns = self.columns
        quick = len(columns.scene.points) * len(columns.scene.classes) <= _QUICK_NOVELTY
        names = [*columns.named("category", "name"), *wanted, *columns.named("number")]
        names += [] if columns.image_shape else columns.features
        keys = [
            "id",
            *(f":{name}" for name in columns.named("words")),
            *("class", "label", *["novelty"] * quick, "doubt"),
            *(key for key in asked if key[:1] != ":"),
            *(f":{name}" for name in list(dict.fromkeys(names))[:_MOST_COLUMNS]),
            *(f":{name}" for name in wanted),
        ]
        return [key for key in dict.fromkeys(keys) if key in self]

    def title(self, key: str) -> str:
        return (
            self.columns.id or "Row" if key == "id" else key[1:] if key[0] == ":" else key.title()
        )

    def kind(self, key: str) -> str:
        own = {"id": "id", "class": "class", "label": "class"}
        return self.columns.kind(key[1:]) if key[0] == ":" else own.get(key, "share")

    def values(self, key: str) -> NDArray[Any]:
        """Return a column of numbers or of class ids."""
        if key[0] == ":":
            return self.columns.numbers(key[1:])
        if key == "label":
            return self.columns.scene.labels
        assert self.findings is not None
        return self.findings.outcome.predicted if key == "class" else getattr(self.findings, key)

    def cells(self, key: str, rows: NDArray[np.integer]) -> list[str] | list[float]:
        if key == "id":
            return self.columns.ids(rows)
        if key[0] == ":":
            return [cell[:_LONGEST_CELL] for cell in self.columns.shown(key[1:], rows)]
        return self.values(key)[rows].round(3).tolist()

    def matching(self, rows: NDArray[np.integer], text: str) -> NDArray[np.integer]:
        """Keep the rows with this text in their id, their class, their label or a text column."""
        columns, scene = self.columns, self.columns.scene
        named = [item.id for item in scene.classes if text.casefold() in item.name.casefold()]
        found = np.zeros(len(rows), dtype=bool)
        for key in (key for key in ("class", "label") if key in self):
            found |= np.isin(self.values(key)[rows], named)
        names = columns.named("words", "name", "category")
        if columns.id in columns.others:
            names.append(str(columns.id))
        elif text.isdecimal():
            found |= (rows if scene.rows is None else scene.rows[rows]) == int(text[:18]) - 1
        for name in names:
            found |= pc.match_substring(
                columns.texts(name, rows), text, ignore_case=True
            ).to_numpy()
        return rows[found]

    def ordered(self, rows: NDArray[np.integer], key: str, descending: bool) -> NDArray[np.integer]:
        """Sort rows by a column. Blanks come last, and equal rows keep their order."""
        ranks = self._ranks(rows, f":{self.columns.id}" if key == "id" and self.columns.id else key)
        return rows[np.argsort(-ranks if descending else ranks, kind="stable")]

    def _ranks(self, rows: NDArray[np.integer], key: str) -> NDArray[np.number]:
        kind = self.kind(key)
        if kind == "id":
            return rows
        if kind == "class":
            places = np.full(MAX_CLASSES + 1, np.nan)
            classes = sorted(self.columns.scene.classes, key=lambda item: item.name.casefold())
            places[[item.id for item in classes]] = np.arange(len(classes))
            places[NONE] = np.nan
            return places[self.values(key)[rows]]
        if kind in ("number", "share") or self.columns.others[key[1:]].numeric:
            return self.values(key)[rows]
        texts = pc.utf8_lower(self.columns.texts(key[1:], rows)).combine_chunks()
        ranks = pc.rank(texts, tiebreaker="dense").to_numpy()
        return np.where(pc.equal(texts, "").to_numpy(zero_copy_only=False), np.nan, ranks)

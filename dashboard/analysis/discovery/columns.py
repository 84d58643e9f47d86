"""The user's columns, features or not, read as numbers, categories or text."""

from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ....datasets.cells import TEXT, as_text
from ...scene.model import NONE, Scene, Source
from ...scene.projecting import feature_names, view_of
from ...scene.source_columns import read_numbers

#: ``words`` are sentences; ``name`` is any other text that hardly repeats, such as a barcode.
Kind = Literal["number", "category", "words", "name"]
Rows = NDArray[np.integer] | slice

#: Whole numbers with no more values than this, such as years, are categories, unless there are
#: more such columns than this too: then they are counts.
_FEW = 20
_SAMPLE = 1_000


class _Cells:
    """One column of a table that is not a feature. Its kind is judged on a sample."""

    def __init__(self, series: pd.Series, decimal: str, sample: NDArray[np.intp]) -> None:
        self._series, self._decimal = series, decimal
        read = read_numbers(series.take(sample), decimal)
        self.numeric, self.few = not read.bad.any(), False
        self.kind: Kind = "number"
        if self.numeric:
            values = read.values[~read.missing]
            self.few = (
                len(np.unique(values)) <= min(_FEW, len(values) / 2) and not (values % 1).any()
            )
        else:
            self.kind = _kind_of_text(as_text(self.cells.take(sample[~read.missing])))

    @cached_property
    def cells(self) -> pa.ChunkedArray:
        return pa.table({"cells": pa.array(self._series)})[0]

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """With one more value at the end, NaN, which is that of ``NONE``."""
        values = np.append(read_numbers(self._series, self._decimal).values, np.nan)
        return np.where(np.isfinite(values), values, np.nan)

    @cached_property
    def encoded(self) -> pa.DictionaryArray:
        """Likewise with one more, which is empty."""
        texts = [*as_text(self.cells).chunks, pa.array([""], TEXT)]
        return pa.concat_arrays(texts).dictionary_encode()


def _kind_of_text(sample: pa.ChunkedArray) -> Kind:
    if len(sample.unique()) <= max(len(sample) / 2, _FEW / 2):
        return "category"
    return "words" if pc.mean(pc.count_substring(sample, " ")).as_py() >= 2 else "name"


_TABLES: WeakKeyDictionary[Source, dict[str, _Cells]] = WeakKeyDictionary()


def _other_columns(source: Source) -> dict[str, _Cells]:
    if source not in _TABLES:
        table, features = source.table, set(source.features)
        sample = np.random.default_rng(0).permutation(len(table))[:_SAMPLE]
        columns = {
            name: _Cells(series, source.decimal, sample)
            for name, series in table.items()
            if name not in features
        }
        coded = [item for item in columns.values() if item.kind == "number" and item.few]
        for item in coded if len(coded) <= _FEW else ():
            item.kind = "category"
        if (ids := columns.get(str(source.id_column))) and ids.kind != "words":
            ids.kind = "name"
        _TABLES[source] = columns
    return _TABLES[source]


class Columns:
    """A scene's columns. ``rows`` are always indices of its points."""

    def __init__(self, scene: Scene) -> None:
        source = scene.source
        self.scene, self.id = scene, source.id_column if source else None
        self.image_shape = source.image_shape if source else None
        self.features = {name: index for index, name in enumerate(feature_names(scene))}
        self.others = _other_columns(source) if source else {}
        if self.id and self.kind(self.id) == "words":
            self.id = None  # Sentences that never repeat serve as an id, but are there to be read.
        self._places = np.arange(len(scene.points)) if scene.rows is None else scene.rows

    def __contains__(self, name: str) -> bool:
        return name in self.features or name in self.others

    def kind(self, name: str) -> Kind:
        return self.others[name].kind if name in self.others else "number"

    def named(self, *kinds: Kind) -> list[str]:
        """Return the other columns of these kinds that can tell what a row is, kind by kind."""
        names = (name for kind in kinds for name in self.others if self.kind(name) == kind)
        return [name for name in names if name not in self._untelling]

    @cached_property
    def _untelling(self) -> set[str | None]:
        """The id, the labels, the truth, and the columns that only place the points."""
        source, view = self.scene.source, view_of(self.scene)
        return {
            self.id,
            *(source.answers if source else ()),
            *(() if isinstance(view, str) else view),
        }

    def numbers(self, name: str, rows: Rows = slice(None)) -> NDArray[np.float64]:
        if name in self.features:
            return self.scene.points[rows, self.features[name]]
        return self.others[name].numbers[self._places[rows]]

    def texts(self, name: str, rows: Rows = slice(None)) -> pa.ChunkedArray:
        """Return the cells of a column that is not a feature. A missing one is empty."""
        places = self._places[rows]
        return as_text(self.others[name].cells.take(pa.array(places, mask=places == NONE)))

    def categories(self, name: str) -> tuple[NDArray[np.intp], list[str]]:
        """Return each row's category, and their names, the commonest first."""
        encoded = self.others[name].encoded
        codes = encoded.indices.to_numpy()[self._places]
        sizes = np.bincount(codes)
        order = np.argsort(-sizes, kind="stable")
        names = encoded.dictionary.take(order[: np.count_nonzero(sizes)]).to_pylist()
        return np.argsort(order)[codes], [name or "(blank)" for name in names]

    def glimpse(self, row: int) -> list[str]:
        """Return what there is room for in a tooltip: the row's text, or else a few values."""
        rows = np.array([row])
        texts = [self.shown(name, rows)[0][:200] for name in self.named("words")[:1]]
        names = self.named("category", "name")[:3]
        if self.scene.source and not (texts or self.image_shape) and len(self.features) <= 6:
            names += self.features
        cells = ((name, self.shown(name, rows)[0][:60]) for name in names)
        return [f"“{text}”" for text in texts] + [f"{name} {cell}" for name, cell in cells if cell]

    def title(self, row: int) -> str:
        name = self.ids(np.array([row]))[0]
        return f"{self.id or 'Row'} {name}" if self.scene.source and name else f"Point {row + 1:,}"

    def shown(self, name: str, rows: NDArray[np.integer]) -> list[str]:
        """Return cells as they are to be read."""
        if self.kind(name) == "number":
            return [readable(value, 4) for value in self.numbers(name, rows).tolist()]
        return self.texts(name, rows).to_pylist()

    def ids(self, rows: NDArray[np.integer]) -> list[str]:
        """Return the user's own ids, or else numbers that count the table's rows from 1."""
        if self.id in self.others:
            return self.shown(str(self.id), rows)
        return ["" if place == NONE else str(place + 1) for place in self._places[rows].tolist()]


def readable(value: float, digits: int = 3) -> str:
    """Write a number with few digits, but all of those before the point."""
    if np.isnan(value):
        return ""
    whole = 10**digits - 1 <= abs(value) < 1e15
    return (f"{value:,.0f}" if whole else f"{value:.{digits}g}").replace("-", "−")

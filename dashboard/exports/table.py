"""The results as a table: the input's rows, unchanged, and what a method made of each."""

import codecs
import io
from contextlib import suppress
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from ...datasets.cells import ANY_NUMBER, FORMULA, TEXT, holds
from ...datasets.table import unique_names
from ..analysis.solving import Outcome, Results, solve
from ..scene.model import NONE, Scene, SceneError
from ..scene.projecting import feature_names

_DECIMALS = 6
_SPECIAL = '",;\t\r\n'


def results_csv(results: Results, method: str = "MAVR") -> bytes:
    """Return one method's results as a CSV file that is safe to open in a spreadsheet."""
    file = io.BytesIO()
    write_csv(results_table(results, method), file)
    return file.getvalue()


def results_table(results: Results, method: str = "MAVR") -> pa.Table:
    """Return the input's columns, then the prediction, the scores, the label and doubt of it.

    A row with no point, erased or lacking a value, has no results. Points drawn later come last.

    Raises
    ------
    SceneError
        If the method has no result for this scene.
    """
    scene, outcome = results.scene, outcome_of(results, method)
    scores = dict(zip(outcome.class_ids.tolist(), outcome.probabilities.T, strict=True))
    zeros = np.zeros(len(scene.points))
    added = {
        "predicted": _class_names(scene, outcome.predicted),
        "confidence": _rounded(outcome.confidence),
        "novelty": _novelty(results, method),
        **{f"score_{item.name}": _rounded(scores.get(item.id, zeros)) for item in scene.classes},
        "given_label": _class_names(scene, scene.labels if scene.marks is None else scene.marks),
        "suspect_label": _suspects(scene, outcome.model.suspect_labels_),
    }
    table, points = _input_rows(scene)
    index = pa.array(points, mask=points == NONE)
    in_order = np.array_equal(points, np.arange(len(scene.points)))
    return pa.table(
        [
            *table.columns,
            *(column if in_order else column.take(index) for column in added.values()),
        ],
        names=[*table.column_names, *unique_names(added, taken=table.column_names)],
    )


def outcome_of(results: Results, method: str) -> Outcome:
    """Return the method's outcome, or raise a `SceneError` that says why it has none."""
    if method in results.outcomes:
        return results.outcomes[method]
    raise SceneError(results.blocked or results.failures.get(method) or f"{method} has not run.")


def write_csv(table: pa.Table, file: BinaryIO, for_excel: bool = True) -> None:
    """Write UTF-8 CSV in which no cell is a formula: such text gets an apostrophe in front.

    With ``for_excel``, text beyond ASCII is announced by a byte-order mark, which Excel needs.
    """
    header = pa.table([[name] for name in table.column_names], names=table.column_names)
    parts = [
        pa.table([defused(column) for column in part.columns], names=part.column_names)
        for part in (header.cast(pa.schema(dict.fromkeys(table.column_names, TEXT))), table)
    ]
    columns = [column for part in parts for column in part.columns]
    if for_excel and not all(_is_ascii(column) for column in columns):
        file.write(codecs.BOM_UTF8)
    for part in parts:
        # Arrow quotes all text or none. Some spreadsheets also split cells at semicolons and tabs.
        quoting = "needed" if any(holds(column, _SPECIAL) for column in part.columns) else "none"
        options = pa.csv.WriteOptions(include_header=False, quoting_style=quoting)
        pa.csv.write_csv(part, file, options)


def _is_ascii(column: pa.ChunkedArray) -> bool:
    return column.type != TEXT or pc.all(pc.string_is_ascii(column), min_count=0).as_py()


def defused(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Put an apostrophe before each text that a spreadsheet would run as a formula."""
    if column.type != TEXT:
        return column
    with suppress(pa.ArrowInvalid):
        if pc.all(pc.is_finite(column.cast(pa.float64()))).as_py():
            return column
    risky = pc.match_substring_regex(column, f"(?s)^({FORMULA})")
    if pc.any(risky).as_py():
        risky = pc.and_not(risky, pc.match_substring_regex(pc.utf8_trim(column, " "), ANY_NUMBER))
    if not pc.any(risky).as_py():
        return column
    return pc.if_else(risky, pc.utf8_replace_slice(column, 0, 0, "'"), column)


def _input_rows(scene: Scene) -> tuple[pa.Table, NDArray[np.integer]]:
    """Return the rows to write, and for each its point or ``NONE``."""
    everything = np.arange(len(scene.points))
    drawn = everything if scene.rows is None else everything[scene.rows == NONE]
    later = pa.table(list(scene.points[drawn].T), names=feature_names(scene))
    if scene.source is None or scene.rows is None:
        return later, drawn
    attached = set(scene.source.attached)
    names = [name for name in scene.source.table.columns if name not in attached]
    columns = (pa.array(scene.source.table[name]) for name in names)
    table = pa.table(
        [item.cast(TEXT) if item.type == pa.string() else item for item in columns],
        names=names,
    )
    points = np.full(len(table), NONE)
    points[scene.rows[scene.rows != NONE]] = everything[scene.rows != NONE]
    if len(drawn):
        texts = [
            part.cast(pa.schema(dict.fromkeys(part.column_names, TEXT))) for part in (table, later)
        ]
        table = pa.concat_tables(texts, promote_options="default")
    return table, np.append(points, drawn)


def _class_names(scene: Scene, values: NDArray[np.integer]) -> pa.Array:
    """Name class ids of shape (n,), or list the classes that are 1 in an array of shape (n, c)."""
    if values.ndim == 1:
        names = {item.id: item.name for item in scene.classes}
        by_id = pa.array([names.get(index) for index in range(max(names) + 1)], TEXT)
        return by_id.take(pa.array(values, mask=values == NONE))
    packed = np.ascontiguousarray(np.packbits(values == 1, axis=1))
    sets = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, index = np.unique(sets, return_index=True, return_inverse=True)
    lists = [
        "|".join(scene.classes[place].name for place in np.flatnonzero(values[row] == 1))
        for row in first
    ]
    return pa.array(lists, TEXT).take(index)


def _suspects(scene: Scene, rows: NDArray[np.integer]) -> pa.Array:
    suspect = np.zeros(len(scene.points), dtype=np.int8)
    suspect[rows] = 1
    return pa.array(["no", "yes"], TEXT).take(pa.array(suspect, mask=~scene.labelled))


def _novelty(results: Results, method: str) -> pa.Array:
    """Novelty belongs to the graph and the labels, so a method without a graph borrows LGC's."""
    for outcome in (results.outcomes[method], *results.outcomes.values()):
        if hasattr(outcome.model, "novelty_"):
            return _rounded(outcome.model.novelty_)
    outcome_of_lgc = solve(results.scene, ["LGC"], results.workspace).outcomes.get("LGC")
    if outcome_of_lgc is None or not hasattr(outcome_of_lgc.model, "novelty_"):
        return pa.nulls(len(results.scene.points), pa.float64())
    return _rounded(outcome_of_lgc.model.novelty_)


def _rounded(values: NDArray[np.float64]) -> pa.Array:
    return pa.array(np.round(values, _DECIMALS))

"""Turn a scene into its document, and a document from outside into a checked scene."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .invariants import check_scene
from .migration import VERSION, migrated
from .model import MAX_CELLS, NONE, Pin, Projection, Recipe, Scene, SceneClass, SceneError, Source
from .packed_table import PackedTable, pack_table, unpack_table
from .packing import PackedArray, pack_array, unpack_array
from .schema import FORMAT, Array, SceneDocument, validate

#: Parsed JSON takes many times its size in memory, so larger arrays must be packed.
MAX_JSON_VALUES = 2_000_000


def _packed(array: NDArray[Any]) -> Any:
    return pack_array(array).model_dump(exclude_defaults=True)


def to_document(
    scene: Scene,
    plain_up_to: int,
    table: PackedTable | str | None = None,
    pack: Callable[[NDArray[Any]], Any] = _packed,
) -> dict[str, Any]:
    """Return the scene as JSON data, with arrays of more than ``plain_up_to`` values packed.

    ``table`` stands for the scene's source table, if that is packed already or will be later.
    """

    def write(array: NDArray[Any]) -> Any:
        return array.tolist() if 0 < array.size <= plain_up_to else pack(array)

    document = {
        "format": FORMAT,
        "version": VERSION,
        "classes": [asdict(item) for item in scene.classes],
        "P": scene.P.tolist(),
        # Defaults are written too: they may differ in the release that reads this.
        "settings": scene.settings.model_dump(mode="json"),
        "points": write(scene.points),
        "labels": write(scene.labels),
        "truth": write(scene.truth),
    }
    if any(scene.pins):
        document["pins"] = [
            pin and {"P": pin.P.tolist(), "settings": pin.settings.model_dump(mode="json")}
            for pin in scene.pins
        ]
    if scene.recipe is not None:
        document["recipe"] = asdict(scene.recipe)
    if scene.marks is not None:
        document["marks"] = write(scene.marks)
    if scene.skipped is not None:
        document["skipped"] = write(scene.skipped.astype(np.int8))
    if scene.projection is not None:
        document["projection"] = {
            "description": scene.projection.description,
            "coordinates": write(scene.projection.coordinates),
        }
    if scene.source is not None and scene.rows is not None:
        document["source"] = {
            "name": scene.source.name,
            "features": scene.source.features,
            "id_column": scene.source.id_column,
            "image_shape": scene.source.image_shape,
            "one_hot": scene.source.one_hot,
            "attached": scene.source.attached,
            "answers": scene.source.answers,
            "decimal": scene.source.decimal,
            "rows": write(scene.rows),
            "table": table or pack_table(scene.source.table),
        }
    return document


def from_json(text: bytes, limit: int) -> Scene:
    """Parse a document, and pass it to `from_document`."""
    if text.count(b",") + text.count(b"[") > MAX_JSON_VALUES:
        raise SceneError(f"it is not a scene, or has over {MAX_JSON_VALUES:,} unpacked values")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SceneError(f"it is cut short, or is not JSON ({place})") from None
    except (ValueError, RecursionError):
        raise SceneError("it is not JSON") from None
    return from_document(data, limit)


def from_document(data: Any, limit: int) -> Scene:
    """Return the scene that ``data`` describes, no part of which may unpack past ``limit`` bytes.

    A `SceneError` holds a clause, for the caller to put after what it was opening.
    """
    document = validate(SceneDocument, migrated(data, FORMAT))
    size = len(document.classes)

    def read(name: str, array: Array, dtype: DTypeLike, width: int | None = None) -> NDArray[Any]:
        return _read_array(name, array, np.dtype(dtype), width, min(MAX_CELLS, limit // 8))

    def read_classes(name: str, array: Array | None) -> NDArray[np.int16]:
        return np.full(len(points), NONE, np.int16) if array is None else read(name, array, "int16")

    points = read("points", document.points, "float64", 2)
    projection = source = rows = None
    if shown := document.projection:
        coordinates = read("projection.coordinates", shown.coordinates, "float64", 2)
        projection = Projection(coordinates, shown.description)
    if origin := document.source:
        table = unpack_table(origin.table, limit)
        source = Source(table=table, **origin.model_dump(exclude={"rows", "table"}))
        rows = read("source.rows", origin.rows, "int32")

    scene = Scene(
        points=points,
        labels=read_classes("labels", document.labels),
        truth=read_classes("truth", document.truth),
        classes=tuple(
            SceneClass(**item.model_dump(exclude_none=True)) for item in document.classes
        ),
        P=np.eye(size) if document.P is None else read("P", document.P, "float64", size),
        settings=document.settings,
        marks=None if document.marks is None else read("marks", document.marks, "int8", size),
        projection=projection,
        recipe=None if document.recipe is None else Recipe(**dict(document.recipe)),
        source=source,
        rows=rows,
        pins=tuple(
            None if pin is None else Pin(pin.settings, read("pins.P", pin.P, "float64", size))
            for pin in document.pins
        ),
        skipped=None if document.skipped is None else read("skipped", document.skipped, "int8") > 0,
    )
    check_scene(scene)
    return scene


def _read_array(
    name: str, array: Array, dtype: np.dtype[Any], width: int | None, max_values: int
) -> NDArray[Any]:
    """Return the values as ``dtype``. An empty list is taken to have rows of ``width``."""
    if isinstance(array, PackedArray):
        values = unpack_array(array, max_values)
    elif not array:
        values = np.empty(0 if width is None else (0, width))
    else:
        try:
            values = np.array(array)
        except ValueError:
            raise SceneError(f"the rows of {name} differ in length") from None
    if max(values.shape) > max_values:
        raise SceneError(f"{name} has more than {max_values:,} rows or columns")
    if not np.isfinite(values).all():
        raise SceneError(f"{name} must hold finite numbers")
    with np.errstate(invalid="ignore"):
        converted = np.array(values, dtype=dtype, order="C")
    if dtype.kind == "i" and not np.array_equal(converted, values):
        raise SceneError(f"{name} must hold small whole numbers")
    return converted

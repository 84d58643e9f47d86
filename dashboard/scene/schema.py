"""The document that scene files and links both hold (see docs/formats.md)."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Discriminator, Field, Tag, ValidationError, field_validator

from ...solver.estimators.methods import MODES
from .model import MAX_CLASSES, MAX_FEATURES, MAX_NAME_LENGTH, MAX_POINTS, SceneError
from .packed_table import Column
from .packing import PackedArray, Record
from .settings import Settings

FORMAT = "volumelab-scene"

Model = TypeVar("Model", bound=BaseModel)


def _form(value: Any) -> str:
    if isinstance(value, dict | PackedArray):
        return "(packed)"
    return (
        "(rows)" if isinstance(value, list) and value and isinstance(value[0], list) else "(list)"
    )


Numbers = Annotated[list[float], Field(fail_fast=True)]
Array = Annotated[
    Annotated[PackedArray, Tag("(packed)")]
    | Annotated[list[Numbers], Field(fail_fast=True), Tag("(rows)")]
    | Annotated[Numbers, Tag("(list)")],
    Discriminator(_form),
]
Text = Annotated[str, Field(max_length=10_000)]
Side = Annotated[int, Field(ge=1, le=MAX_FEATURES)]


class ClassRecord(Record):
    id: int = Field(ge=0, lt=MAX_CLASSES)
    name: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    known: bool = True
    #: Left out, it is the class's id.
    group: int | None = Field(default=None, ge=-1, lt=MAX_CLASSES)


class RecipeRecord(Record):
    name: str = Field(max_length=MAX_NAME_LENGTH)
    size: int = Field(ge=0, le=MAX_POINTS)
    noise: float = Field(ge=0)
    seed: int = Field(ge=0, lt=2**63)


class ProjectionRecord(Record):
    description: Text
    coordinates: Array


class SourceRecord(Record):
    name: Text
    features: tuple[Text, ...] = Field(max_length=MAX_FEATURES)
    id_column: Text | None = None
    image_shape: tuple[Side, Side] | None = None
    one_hot: tuple[Text, ...] = Field(default=(), max_length=MAX_FEATURES)
    attached: tuple[Text, ...] = ()
    answers: tuple[Text, ...] = ()
    decimal: Literal[".", ","] = "."
    rows: Array
    table: list[Column] = Field(fail_fast=True)


class PinRecord(Record):
    P: Array
    settings: Settings


class SceneDocument(Record):
    """A scene as plain data. What relates one field to another is checked in ``invariants``."""

    format: Literal["volumelab-scene"]
    version: Literal[2]
    classes: list[ClassRecord] = Field(min_length=1, max_length=MAX_CLASSES)
    P: Array | None = None
    settings: Settings = Field(default_factory=Settings)
    recipe: RecipeRecord | None = None
    points: Array
    labels: Array | None = None
    truth: Array | None = None
    marks: Array | None = None
    #: 1 for each point of a candidate group that was skipped, and otherwise 0.
    skipped: Array | None = None
    projection: ProjectionRecord | None = None
    source: SourceRecord | None = None
    pins: list[PinRecord | None] = Field(default=[None] * 4, min_length=4, max_length=4)

    @field_validator("settings", mode="before")
    @classmethod
    def _start_from_the_mode(cls, given: Any) -> Any:
        return with_preset(given) if isinstance(given, dict) else given


def with_preset(settings: dict[str, Any]) -> dict[str, Any]:
    """Add the preset of the mode that ``settings`` names, beneath the values that it gives."""
    return {**MODES.get(str(settings.get("mode", "robust")), {}), **settings}


def validate(model: type[Model], data: Any) -> Model:
    """Validate ``data``, and name the first fault by its place, as in ``settings.gamma``."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
    place = "".join(
        f"[{part}]" if isinstance(part, int) else f".{part[:40]}"
        for part in fault["loc"]
        if not str(part).startswith("(")
    ).removeprefix(".")
    if fault["type"] == "missing":
        raise SceneError(f"{place} is missing")
    if fault["type"] == "extra_forbidden":
        raise SceneError(f"{place} is misspelt, or belongs to a newer Volume Lab")
    message = fault["msg"].removeprefix("Value error, ")
    raise SceneError(f"{place}: {message[0].lower()}{message[1:]}".removeprefix(": "))

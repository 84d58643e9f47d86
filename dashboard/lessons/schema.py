"""Version 1 of the lesson file."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, field_validator

from ..live.requests import Chart, Overlay
from ..scene.edits.base import Position
from ..scene.edits.classes import Name
from ..scene.link import MAX_LINK_LENGTH
from ..scene.model import MAX_CLASSES
from ..scene.packing import Record

FORMAT = "volumelab-lesson"
VERSION = 1
MAX_STEPS = 40
MAX_SCENE_POINTS = 20_000

Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]

Tool = Literal["label", "draw", "erase", "move"]
FigureName = Literal[
    "ellipse", "volumes", "stability", "accuracy", "nystrom", "landscape", "losses"
]


class Label(Record):
    """A label for the point nearest to ``at``."""

    at: Position
    name: Name = Field(alias="class")
    #: False is a negative label, which only a multi-label scene can hold.
    has: bool = True


class Changes(Record):
    """What a scene adds to its points, and a step to its scene."""

    labels: list[Label] = Field(default=[], max_length=200)
    P: str | list[list[float]] | None = None
    settings: dict[str, Any] = Field(default={})


class SceneRecord(Changes):
    """A scene, from exactly one of ``dataset``, ``points`` and ``link``."""

    dataset: Name | None = None
    size: int = Field(default=300, ge=10, le=MAX_SCENE_POINTS)
    noise: float | None = Field(default=None, ge=0, le=100)
    seed: int = Field(default=0, ge=0, lt=2**32)
    points: list[Position] | None = Field(default=None, max_length=MAX_SCENE_POINTS)
    link: str | None = Field(default=None, max_length=2 * MAX_LINK_LENGTH)

    classes: list[Name] | None = Field(default=None, min_length=1, max_length=MAX_CLASSES)
    unknown: list[Name] = Field(default=[], max_length=MAX_CLASSES)
    multilabel: bool = False
    #: False forgets the true classes, so that no error is shown.
    scored: bool = True


class StepRecord(Changes):
    title: Name
    text: Prose
    formula: Prose | None = None
    task: Prose = Field(alias="try")
    scene: Name
    figure: FigureName | None = None
    overlays: tuple[Overlay, ...] = ()
    enlarged: Name | None = None
    chart: Chart = "g"
    tool: Tool = "label"

    @field_validator("formula")
    @classmethod
    def _stay_a_formula(cls, formula: str | None) -> str | None:
        # Streamlit puts a formula between dollar signs in Markdown, so one of them would end it.
        if formula and "$" in formula:
            raise ValueError("Write LaTeX without dollar signs")
        return formula and " ".join(formula.split())


class LessonDocument(Record):
    format: Literal["volumelab-lesson"]
    version: Literal[1]
    title: Name
    summary: Prose | None = None
    minutes: int | None = Field(default=None, ge=1, le=600)
    scenes: dict[Name, SceneRecord] = Field(max_length=MAX_STEPS)
    steps: list[StepRecord] = Field(min_length=1, max_length=MAX_STEPS)

"""The lesson file."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, field_validator

from ..scene.edits.base import Position
from ..scene.edits.classes import Name
from ..scene.link import MAX_LINK_LENGTH
from ..scene.look import Chart, Overlay
from ..scene.model import MAX_CLASSES
from ..scene.packing import Record
from .formulas import checked_formula
from .goals import CONTROLS, Goal

FORMAT = "volumelab-lesson"
MAX_STEPS = 40
MAX_SCENE_POINTS = 20_000

Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]

Tool = Literal["label", "select", "draw", "erase", "move"]
FigureName = Literal[
    "ellipse", "volumes", "bracket", "stability", "accuracy", "nystrom", "landscape", "losses"
]


class Label(Record):
    """A label for the point nearest to ``at``."""

    at: Position
    name: Name = Field(alias="class")
    #: False is a negative label, which only a multi-label scene can hold.
    has: bool = True


class Choices(Record):
    """Another P or other settings."""

    P: str | list[list[float]] | None = None
    settings: dict[str, Any] = Field(default={})


class PinnedPanel(Choices):
    """A panel that keeps the scene's P and settings, as changed here."""

    panel: int = Field(ge=1, le=4)


class Changes(Choices):
    """What a scene adds to its points, and a step to its scene."""

    labels: list[Label] = Field(default=[], max_length=200)
    pins: list[PinnedPanel] = Field(default=[], max_length=4)


class SceneRecord(Changes):
    """A scene, from exactly one of ``dataset``, ``points`` and ``link``."""

    dataset: Name | None = None
    size: int = Field(default=300, ge=10, le=MAX_SCENE_POINTS)
    noise: float | None = Field(default=None, ge=0, le=100)
    seed: int = Field(default=0, ge=0, lt=2**32)
    #: The features past the generator's two are noise.
    dimensions: int = Field(default=2, ge=2, le=100)
    points: list[Position] | None = Field(default=None, max_length=MAX_SCENE_POINTS)
    link: str | None = Field(default=None, max_length=2 * MAX_LINK_LENGTH)

    classes: list[Name] | None = Field(default=None, min_length=1, max_length=MAX_CLASSES)
    unknown: list[Name] = Field(default=[], max_length=MAX_CLASSES)
    #: Classes to take away with their labels, so that nothing says that they exist.
    removed: list[Name] = Field(default=[], max_length=MAX_CLASSES)
    #: Labels to draw from the truth for each known class, besides any that the points come with.
    reveal: int = Field(default=0, ge=0, le=1000)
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
    #: Show Discover in place of the panels.
    discover: bool = False
    chart: Chart = "g"
    tool: Tool = "label"
    #: Ticked in this order.
    goals: list[Goal] = Field(default=[], max_length=6)
    #: The only controls on show. By default, all.
    controls: list[str] | None = Field(default=None, max_length=len(CONTROLS))

    @field_validator("formula")
    @classmethod
    def _be_latex(cls, formula: str | None) -> str | None:
        return formula and checked_formula(formula)

    @field_validator("controls")
    @classmethod
    def _be_controls(cls, names: list[str] | None) -> list[str] | None:
        if not set(names or ()) <= set(CONTROLS):
            raise ValueError(f"Choose from {', '.join(CONTROLS)}")
        return names


class LessonDocument(Record):
    format: Literal["volumelab-lesson"]
    version: Literal[2]
    title: Name
    summary: Prose | None = None
    minutes: int | None = Field(default=None, ge=1, le=600)
    scenes: dict[Name, SceneRecord] = Field(max_length=MAX_STEPS)
    steps: list[StepRecord] = Field(min_length=1, max_length=MAX_STEPS)

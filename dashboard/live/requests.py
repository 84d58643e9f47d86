"""What the canvas may send."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..scene.edits.base import Position

Overlay = Literal[
    "edges", "prototypes", "mistakes", "suggestions", "disagreement", "response", "novelty"
]
Chart = Literal["g", "gamma", "tau", "explorer"]
Length = Annotated[float, Field(ge=1e-150, le=1e150)]
Pixels = Annotated[int, Field(ge=20, le=10_000)]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class View(_Message):
    """The part of the plane that must be visible, chosen while the scene was in ``epoch``."""

    centre: Position
    span: tuple[Length, Length]
    epoch: int


class Look(_Message):
    """How the visitor is looking at the scene. None of this is part of the scene or of undo."""

    size: tuple[Pixels, Pixels] = (480, 320)
    #: ``None`` asks for a view of all the points.
    view: View | None = None
    overlays: frozenset[Overlay] = frozenset()
    #: The selected class.
    focus: int = 0
    chart: Chart = "g"
    #: Whether the suggested number of unknown classes is on show.
    counting: bool = False
    #: The entries of P, as pairs of class ids, that the explorer sweeps.
    swept: tuple[tuple[int, int], ...] = Field(default=(), max_length=2)


class Numbered(_Message):
    """An edit with its place in the visitor's sequence. Edits of one gesture undo together."""

    number: int
    gesture: str | None = None
    edit: dict[str, Any]


class Hello(_Message):
    """Opens a connection, and says where the visitor was if the page or the server is new."""

    client: str = Field(max_length=64)
    previous: str | None = None
    link: str | None = None
    #: The number of the last edit that ``link`` includes.
    linked: int = 0


class Request(_Message):
    id: int = 0
    hello: Hello | None = None
    edits: tuple[Numbered, ...] = ()
    look: Look | None = None
    #: Asks for the responses of the point at this position.
    hover: Position | None = None

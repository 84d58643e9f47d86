"""How a visitor looks at a scene: the view, the overlays and the chart."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from .edits.base import Position
from .sweeps import Target

Overlay = Literal[
    "edges", "prototypes", "mistakes", "suggestions", "disagreement", "response", "novelty"
]
Chart = Literal["g", "gamma", "tau", "explorer"]
Length = Annotated[float, Field(ge=1e-150, le=1e150)]
Pixels = Annotated[int, Field(ge=20, le=10_000)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class View(Message):
    """The part of the plane that must be visible, chosen while the scene was in ``epoch``."""

    centre: Position
    span: tuple[Length, Length]
    epoch: int


class Inquiry(Message):
    """What the Discover tab is asking about. ``analysis/discovery/listing.py`` has the keys."""

    #: The key of the column that colours the map.
    colour: str = "class"
    #: Whether to place the points by their neighbours, once that map is ready.
    mapped: bool = True
    tab: Literal["groups", "classes"] = "groups"
    #: The key of the card that is open.
    opened: str = ""
    #: A bit for each point, the lowest first.
    selection: Base64Bytes = b""
    #: The one point that is being looked at.
    row: int | None = Field(default=None, ge=0)
    #: The table: which rows, with which text, by which column, and from which place on.
    listed: Literal["subject", "all", "next", "suspects"] = "subject"
    search: str = Field(default="", max_length=200)
    sort: str = ""
    descending: bool = False
    start: int = Field(default=0, ge=0)
    #: Whether the accuracy is wanted even of a table so large that it takes a while.
    checking: bool = False


class Look(Message):
    """How the visitor is looking at the scene. None of this is part of the scene or of undo."""

    size: tuple[Pixels, Pixels] = (480, 320)
    #: ``None`` asks for a view of all the points.
    view: View | None = None
    overlays: frozenset[Overlay] = frozenset()
    #: The one panel that is on screen. ``None`` is all of them.
    enlarged: int | None = Field(default=None, ge=0, le=3)
    #: Set while Discover is shown in place of the panels.
    discover: Inquiry | None = None
    #: The selected class.
    focus: int = 0
    chart: Chart = "g"
    #: Whether the suggested number of unknown classes is on show.
    counting: bool = False
    #: The entries of P, as pairs of class ids, that the explorer sweeps.
    swept: tuple[tuple[int, int], ...] = Field(default=(), max_length=2)
    #: What Play last swept.
    played: Target = "gamma"
    #: The lesson's step that is on show, and what its figure's own controls are set to.
    step: str = Field(default="", max_length=100)
    figure: dict[str, float] = Field(default={}, max_length=2)

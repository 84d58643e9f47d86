"""What the canvas may send."""

from typing import Any

from pydantic import Field

from ..scene.edits.base import Position
from ..scene.look import Look, Message


class Numbered(Message):
    """An edit with its place in the visitor's sequence. Edits of one gesture undo together."""

    number: int
    gesture: str | None = None
    #: The desk that was on screen. By default, the present one.
    desk: str | None = None
    edit: dict[str, Any]


class Copy(Message):
    """A scene file that the browser kept, and sends in binary messages before its request."""

    size: int = Field(ge=0)
    work: str = Field(max_length=64)
    #: False for a scene that is still as a click or a link gave it.
    edited: bool = True


class Hello(Message):
    """Opens a connection, and says where the visitor was if the page or the server is new.

    A new lab resumes from the ``previous`` lab if that still lives, and otherwise from the
    ``copies``, by desk, and then the ``link``.
    """

    client: str = Field(max_length=64)
    previous: str | None = None
    copies: dict[str, Copy] = Field(default={}, max_length=2)
    #: Whether the copies have been sent. They are large, so that waits until they are wanted.
    sent: bool = False
    link: str | None = None
    #: The number of the last edit that the copies include.
    linked: int = 0


class Request(Message):
    id: int = 0
    hello: Hello | None = None
    edits: tuple[Numbered, ...] = ()
    look: Look | None = None
    #: A recent scene to open.
    recent: Copy | None = None
    #: Whether the visitor is in the middle of a drag, so that more edits are about to come.
    held: bool = False
    #: Asks for the responses of the point at this position; of several there, the one in this row.
    hover: Position | None = None
    prefer: int | None = None

"""Rebuilding a visitor's desks from what their browser kept."""

from ..scene.history import History
from ..scene.link import from_link
from ..scene.model import SceneError
from ..scene.storage import from_file
from .desks import Desk
from .requests import Copy, Hello


def kept_desk(copy: Copy, content: bytes) -> Desk:
    """Return the desk of a scene file that the browser kept, or raise ``SceneError``."""
    try:
        scene = from_file(content)
    except SceneError as error:
        cause = error.__cause__
        raise SceneError(f"The scene kept in this browser cannot be opened: {cause}.") from cause
    return Desk(History(scene), None if copy.edited else scene, copy.work)


def restored_desks(hello: Hello, sent: bytes, shown: str) -> tuple[dict[str, Desk], str | None]:
    """Return the desks that open, with the link's on the one ``shown``, and why any did not."""
    desks, fault, start = {}, None, 0
    for name, copy in hello.copies.items():
        try:
            desks[name] = kept_desk(copy, sent[start : start + copy.size])
        except SceneError as error:
            fault = str(error)
        start += copy.size
    if hello.link:
        try:
            desks[shown] = Desk.stocked(from_link(hello.link))
        except SceneError as error:
            fault = f"{error} The scene shown is not the link's."
    return desks, fault

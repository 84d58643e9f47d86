"""Giving a lab the visitor's work: from their earlier lab, or from what their browser kept."""

from ..scene.link import from_link
from ..scene.model import Scene, SceneError
from ..scene.storage import from_file
from .desks import OWN, Desk, Work
from .lab import Lab, find_lab
from .refusals import refusal_of
from .requests import Copy, Hello


def greet(lab: Lab, hello: Hello, sent: bytes = b"") -> bool:
    """On a first connection, resume the visitor's work. False asks for the browser's copies."""
    with lab.editing:
        if not lab.numbers:
            earlier = find_lab(hello.previous)
            if earlier and earlier is not lab:
                _inherit(lab, earlier)
            elif hello.copies and not hello.sent:
                return False
            else:
                _restore(lab, hello, sent)
        lab.numbers.setdefault(hello.client, hello.linked)
    return True


def open_recent(lab: Lab, copy: Copy, content: bytes) -> None:
    """Open a scene that the browser kept, or say why not."""
    try:
        lab.replace(*_kept(copy, content))
    except SceneError as error:
        lab.tell(refusal=refusal_of(error))


def _inherit(lab: Lab, earlier: Lab) -> None:
    with earlier.lock:
        desks, lab.numbers, lab.runs = earlier.desks, earlier.numbers.copy(), earlier.runs
        lab.saved, lab.opened = earlier.saved, earlier.opened
    _resume(lab, desks)


def _restore(lab: Lab, hello: Hello, sent: bytes) -> None:
    """Resume the desks that open, with the link's on the one shown, and say why any did not."""
    desks, fault, start = {}, None, 0
    for name, copy in hello.copies.items():
        try:
            desks[name] = Desk.of(*_kept(copy, sent[start : start + copy.size]))
        except SceneError as error:
            fault = str(error)
        start += copy.size
    if hello.link:
        try:
            desks[lab.desk] = Desk.of(from_link(hello.link))
        except SceneError as error:
            fault = f"{error} The scene shown is not the link's."
    _resume(lab, desks)
    lab.look_as_linked(hello.link or "")
    if fault:
        lab.tell(refusal={"text": fault, "lasting": True})


def _resume(lab: Lab, desks: dict[str, Desk]) -> None:
    """Take over these desks, except for another step's than the one on screen."""
    with lab.lock:
        wanted = {name: desks[name] for name in desks if lab.desk == OWN or name in (OWN, lab.desk)}
        lab.put(wanted, refit=lab.desk in wanted)


def _kept(copy: Copy, content: bytes) -> tuple[Scene, Work]:
    try:
        return from_file(content), Work(copy.edited, copy.work)
    except SceneError as error:
        cause = error.__cause__
        raise SceneError(f"The scene kept in this browser cannot be opened: {cause}.") from cause

"""Why an edit was not made, in the form in which the canvas shows it."""

import logging
from typing import Any

from ..scene.edits.parameters import InvalidMatrix
from ..scene.model import SceneError

_FAULT = "That edit met a fault in Volume Lab, which is in the server's log. Nothing has changed."


def refusal_of(error: Exception) -> dict[str, Any]:
    """Return the notice for an error, with its remedy. An unexpected one is logged."""
    if isinstance(error, InvalidMatrix):
        edits = [{"op": "matrix", "P": error.nearest.tolist()}]
        return {"text": str(error), "remedy": "Use the nearest valid P", "edits": edits}
    if isinstance(error, SceneError):
        return {"text": str(error)}
    logging.getLogger(__name__).error("An edit failed", exc_info=error)
    return {"text": _FAULT}

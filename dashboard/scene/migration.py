"""Bringing the documents of earlier releases up to the present version."""

from typing import Any

from .model import SceneError

#: Of scene files, links and lessons alike.
VERSION = 2


def migrated(data: Any, name: str) -> dict[str, Any]:
    """Return a document of the format ``name`` in the present version, or refuse it."""
    if not isinstance(data, dict) or data.get("format") != name:
        raise SceneError(f'its "format" is not "{name}"')
    found = data.get("version")
    if isinstance(found, int) and found > VERSION:
        raise SceneError("it was made by a newer Volume Lab. Update Volume Lab to open it")
    # Every key that version 2 adds is optional, and its default means what version 1 meant.
    return {**data, "version": 2} if found == 1 else data

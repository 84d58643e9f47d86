"""Save a scene as a JSON file, and open one."""

import json

from .document import from_json, to_document
from .model import Scene, SceneError

#: The cap on a file, and on any one part of it once unpacked.
MAX_FILE_BYTES = 1_000_000_000
#: Arrays up to this size are written as plain lists, which any program can read.
PLAIN_VALUES = 20_000


def to_file(scene: Scene) -> bytes:
    """Return the content of a file from which `from_file` restores every field of the scene."""
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in to_document(scene, PLAIN_VALUES).items()
    )
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(content) > MAX_FILE_BYTES:
        raise SceneError("This scene is larger than a scene file's 1 GB. Import fewer columns.")
    return content


def from_file(content: bytes) -> Scene:
    """Return the scene in a file, or raise a `SceneError` that says what is wrong with it."""
    try:
        if len(content) > MAX_FILE_BYTES:
            raise SceneError("it is larger than 1 GB")
        return from_json(content, MAX_FILE_BYTES)
    except SceneError as error:
        raise SceneError(f"This file cannot be opened as a scene: {error}.") from error

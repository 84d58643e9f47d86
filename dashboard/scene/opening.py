"""Where a table opens, and how ``volumelab open`` hands it to the server in its process."""

import secrets

from .model import Scene

_OFFERED: dict[str, Scene] = {}


def opens_in_discover(scene: Scene) -> bool:
    """The playground suits two features, and Discover needs one label a row."""
    return scene.points.shape[1] > 2 and scene.marks is None


def offer(scene: Scene) -> str:
    """Return a secret that opens this scene. A visitor who lacks it cannot see the data."""
    secret = secrets.token_urlsafe(16)
    _OFFERED[secret] = scene
    return secret


def offered(secret: str | None) -> Scene | None:
    return _OFFERED.get(secret or "")

"""The scene that ``volumelab open`` hands to the server in its process."""

import secrets

from .model import Scene

_OFFERED: dict[str, Scene] = {}


def offer(scene: Scene) -> str:
    """Return a secret that opens this scene. A visitor who lacks it cannot see the data."""
    secret = secrets.token_urlsafe(16)
    _OFFERED[secret] = scene
    return secret


def offered(secret: str | None) -> Scene | None:
    return _OFFERED.get(secret or "")

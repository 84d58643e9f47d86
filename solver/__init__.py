"""Learning from a few labels when some classes have none."""

from .workspace import Workspace

__all__ = ["Workspace"]

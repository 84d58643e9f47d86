"""Point clouds: seeded generators, bundled real data, and a reader for the user's tables."""

from .generators import GENERATORS, Generator, generate

__all__ = ["GENERATORS", "Generator", "generate"]

"""Plain explanations of an outcome, each with a remedy that takes one click."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .solving import Results


@dataclass(frozen=True)
class Advice:
    """One sentence, and the edits that a button named ``remedy_label`` applies."""

    text: str
    remedy_label: str | None = None
    edits: list[dict[str, Any]] = field(default_factory=list)


def advise(results: Results) -> list[Advice]:
    """Return what is worth saying about these results, most important first."""
    return [] if results.blocked else list(_unlabelled_classes(results))


def _unlabelled_classes(results: Results) -> Iterator[Advice]:
    for item in results.scene.known:
        if results.scene.marks is None and item.id not in results.scene.labels:
            edit = {"op": "set_class", "class_id": item.id, "known": False}
            yield Advice(f"“{item.name}” has no label yet.", "Mark it unknown", [edit])

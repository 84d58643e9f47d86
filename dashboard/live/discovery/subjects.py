"""Which rows the visitor is asking about."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...analysis.discovery.candidates import Findings
from ...scene.look import Inquiry
from ...scene.model import Scene


@dataclass(frozen=True, eq=False)
class Subject:
    """``key`` is that of its card on the page: ``selection``, ``group 17`` or ``class 2``.

    A group goes by its most typical row.
    """

    key: str
    rows: NDArray[np.integer]
    typical: NDArray[np.integer] | None = None


def group_subjects(scene: Scene, findings: Findings | None) -> list[Subject]:
    groups = findings.candidates(scene) if findings else []
    return [Subject(f"group {group.typical[0]}", group.rows, group.typical) for group in groups]


def subject_of(scene: Scene, findings: Findings | None, inquiry: Inquiry) -> Subject | None:
    """Return the selection, or else the open class, or else the open group or the first."""
    bits = np.unpackbits(np.frombuffer(inquiry.selection, np.uint8), bitorder="little")
    if len(rows := np.flatnonzero(bits[: len(scene.points)])):
        return Subject("selection", rows)
    if inquiry.tab == "groups":
        groups = group_subjects(scene, findings)
        return min(groups, key=lambda group: group.key != inquiry.opened, default=None)
    for class_id, size in findings.sizes().items() if findings else ():
        if findings and size and inquiry.opened == f"class {class_id}":
            return Subject(inquiry.opened, np.flatnonzero(findings.outcome.predicted == class_id))
    return None

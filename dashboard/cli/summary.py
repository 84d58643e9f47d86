"""What ``volumelab fit`` says about its result."""

import numpy as np

from ...datasets.table import quoted
from ..analysis.discovery.candidates import Findings
from ..analysis.discovery.columns import Columns
from ..analysis.solving import Outcome
from ..scene.model import NONE, Scene

#: With more classes, only the largest and the unknown ones are listed.
_LISTED = 40
_NAMED_ROWS = 5


def summary(scene: Scene, method: str, outcome: Outcome) -> list[str]:
    """Return the size of each class, and what the user should know before trusting them."""
    lines = [f"{method}: {len(scene.points):,} rows, {scene.labelled.sum():,} of them labelled."]
    if scene.marks is None:
        lines += _sizes(scene, outcome)
    if scene.labelled.all():
        lines.append(
            "Every row has a label. Name the class that means none (--unlabelled), or test a "
            "method by keeping only a few labels (--reveal)."
        )
    if clashes := len(outcome.model.conflicts_):
        lines.append(f"{clashes:,} labelled rows have the features of a row with another label.")
    if any(item.id not in outcome.class_ids for item in scene.unknown):
        lines.append(f"{method} cannot represent unknown classes. MAVR can.")
    if (accuracy := outcome.model.accuracy_) is not None:
        lines.append(f"Accuracy, estimated by leaving labels out: {accuracy:.1%}.")
    if outcome.error is not None:
        lines.append(f"Error on the unlabelled rows whose truth is known: {outcome.error:.1%}.")
    return lines


def next_steps(scene: Scene, outcome: Outcome) -> list[str]:
    """Return the classes that may be missing, and the rows to label and to check."""
    if scene.marks is not None:
        return []
    findings, columns, lines = Findings(outcome), Columns(scene), []

    def named(rows: np.ndarray) -> str:
        ids = columns.ids(rows[:_NAMED_ROWS])
        if columns.id:
            return f"{quoted(columns.id)} = {', '.join(map(quoted, ids))}"
        return f"rows {', '.join(ids)} of the data"

    if (missing := sum(group.likely for group in findings.groups) - len(scene.unknown)) > 0:
        groups = "1 group may be a class" if missing == 1 else f"{missing} groups may be classes"
        lines.append(f"{groups} that nobody labelled. Look with: volumelab open.")
    if len(findings.to_label):
        lines.append(f"Label next: {named(findings.to_label)}.")
    if count := len(findings.suspects):
        lines.append(f"Labels that the others contradict ({count:,}): {named(findings.suspects)}.")
    return lines


def _sizes(scene: Scene, outcome: Outcome) -> list[str]:
    sizes = dict(zip(*np.unique(outcome.predicted, return_counts=True), strict=True))
    largest = sorted(scene.known, key=lambda item: -sizes.get(item.id, 0))
    small = set(largest[_LISTED:])
    counts = [
        (sizes.get(item.id, 0), quoted(item.name)) for item in scene.classes if item not in small
    ]
    others = sum(sizes.get(item.id, 0) for item in small)
    rest = [
        (others, f"in the smaller classes ({len(small):,})"),
        (sizes.get(NONE, 0), "no evidence, left blank: label one of these rows"),
    ]
    counts += [item for item in rest if item[0]]
    return [f"{count:>10,}  {name}" for count, name in counts]

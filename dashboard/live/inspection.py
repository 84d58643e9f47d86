"""What is known about one point."""

from typing import Any

import numpy as np

from ..analysis.discovery.columns import Columns
from ..analysis.solving import Results
from ..scene.model import Scene
from ..scene.pins import panel_keys
from ..scene.truth import evident_groups

#: With more classes than this, the table shows those that the methods favour most.
_MOST_COLUMNS = 5


def image_of(scene: Scene, row: int) -> dict[str, Any] | None:
    """Return the point as a grey image, if its features are pixels."""
    if scene.source is None or scene.source.image_shape is None:
        return None
    pixels = scene.points[row]
    ink = 255 * (pixels - pixels.min()) / (np.ptp(pixels) or 1)
    return {"shape": scene.source.image_shape, "ink": ink.astype(np.uint8)}


def _facts(scene: Scene, row: int) -> list[str]:
    """Return the point's id, its text or a few values, its label and its truth."""
    names = {item.id: item.name for item in scene.classes}
    columns = Columns(scene)
    facts = [columns.title(row), *columns.glimpse(row)]
    if scene.labels[row] in names:
        withheld = "" if scene.labelled[row] else " (withheld)"
        facts.append(f"labelled {names[scene.labels[row]]}{withheld}")
    # One true group says nothing about which of several labels a point has.
    groups = evident_groups(scene) if scene.marks is None else {}
    facts += [
        f"truly {item.name}" for item in scene.known if groups.get(item.id) == scene.truth[row]
    ]
    return facts


def describe_point(
    results: Results, at: tuple[float, float], prefer: int | None = None
) -> dict[str, Any] | None:
    """Return the facts about the point shown at ``at``, and its responses in every panel."""
    scene = results.scene
    rows = np.flatnonzero((scene.shown[:, 0] == at[0]) & (scene.shown[:, 1] == at[1]))
    if not len(rows):
        return None
    row = prefer if prefer is not None and prefer in rows else int(rows[0])
    methods, favour = [], {item.id: 0.0 for item in scene.classes}
    for name in dict.fromkeys(panel_keys(scene)):
        if outcome := results.outcomes.get(name):
            ids, predicted = outcome.class_ids.tolist(), outcome.predicted[row]
            winners = outcome.class_ids[predicted > 0] if predicted.ndim else predicted[None]
            # Until the probabilities are ready, the responses go alone.
            ready, response = outcome.has_probabilities, outcome.response[row]
            shares = outcome.probabilities[row].tolist() if ready else [None] * len(ids)
            values = zip(shares, response.tolist(), strict=True)
            responses = dict(zip(ids, values, strict=True))
            methods.append({"name": name, "responses": responses, "winners": winners.tolist()})
            for place, column in enumerate(np.argsort(-response), 1):
                favour[ids[column]] += 1 / place
    favoured = sorted(favour, key=lambda class_id: -favour[class_id])[:_MOST_COLUMNS]
    return {
        "at": at,
        "facts": _facts(scene, row),
        "image": image_of(scene, row),
        "columns": [item.id for item in scene.classes if item.id in favoured],
        "methods": methods,
    }

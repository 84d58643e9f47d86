"""What is known about one point."""

from typing import Any

import numpy as np

from ..scene.model import NONE, Scene
from ..solving import Results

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
    names = {item.id: item.name for item in scene.classes}
    facts = [f"Point {row + 1:,}"]
    if scene.source and scene.rows is not None and scene.rows[row] != NONE:
        column, place = scene.source.id_column, int(scene.rows[row])
        facts = [
            f"{column} {scene.source.table[column].iloc[place]}" if column else f"Row {place + 1:,}"
        ]
    if scene.labels[row] in names:
        withheld = "" if scene.labelled[row] else " (withheld)"
        facts.append(f"labelled {names[scene.labels[row]]}{withheld}")
    if any(item.id == scene.truth[row] for item in scene.known):
        facts.append(f"truly {names[scene.truth[row]]}")
    return facts


def describe_point(results: Results, at: tuple[float, float]) -> dict[str, Any] | None:
    """Return the facts about the point shown at ``at``, and its responses in every panel."""
    scene = results.scene
    rows = np.flatnonzero((scene.shown[:, 0] == at[0]) & (scene.shown[:, 1] == at[1]))
    if not len(rows):
        return None
    row = int(rows[0])
    methods, favour = [], {item.id: 0.0 for item in scene.classes}
    for name in dict.fromkeys(scene.settings.panels):
        if outcome := results.outcomes.get(name):
            ids, predicted = outcome.class_ids.tolist(), outcome.predicted[row]
            winners = outcome.class_ids[predicted > 0] if predicted.ndim else predicted[None]
            shares = outcome.probabilities[row].tolist()
            values = zip(shares, outcome.model.response_[row].tolist(), strict=True)
            responses = dict(zip(ids, values, strict=True))
            methods.append({"name": name, "responses": responses, "winners": winners.tolist()})
            for class_id, probability in zip(ids, shares, strict=True):
                favour[class_id] += probability
    favoured = sorted(favour, key=lambda class_id: -favour[class_id])[:_MOST_COLUMNS]
    return {
        "at": at,
        "facts": _facts(scene, row),
        "image": image_of(scene, row),
        "columns": [item.id for item in scene.classes if item.id in favoured],
        "methods": methods,
    }

"""What to label next, and how many classes may still be unknown."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class CountSuggestion:
    count: int
    reason: str


def suggest_labels(model: Any, count: int = 1) -> np.ndarray:
    """Return unlabelled rows that are worth a label, best first."""
    rows = np.r_[model.seeds_[model.seeds_ >= 0], np.argsort(model.confidence_, kind="stable")]
    rows = rows[model._restore(model._labels.codes)[rows] < 0]
    return rows[np.sort(np.unique(rows, return_index=True)[1])][:count]


def suggest_unknown_count(model: Any) -> CountSuggestion:
    """Suggest a number of unknown classes."""
    components = model._graph.components
    count = len(np.setdiff1d(components, components[model._labels.labelled]))
    return CountSuggestion(count, f"{count} parts of the graph have no label.")

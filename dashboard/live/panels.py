"""One panel's part of the picture: its shading, its points' classes and its figures."""

from typing import Any

import numpy as np

from ..analysis.regions import Ground, Shading
from ..analysis.solving import Outcome, Results, seeds, suspects
from ..scene.look import Look
from ..scene.model import NONE
from ..scene.pins import panel_keys
from . import overlays

#: Stands for a class id in shading that belongs to no class.
_ACCENT = 254


def _column(values: np.ndarray, outcome: Outcome, class_id: int) -> np.ndarray:
    """Return a class's column, or zeros if the method has none for it."""
    return values[:, outcome.class_ids == class_id].sum(axis=1, dtype=float)


def own_shading(ground: Ground, outcome: Outcome, look: Look) -> Shading:
    if "response" in look.overlays:
        return ground.heat(_column(outcome.model.raw_proba(), outcome, look.focus), look.focus)
    if outcome.predicted.ndim == 2:
        return ground.heat(_column(outcome.predicted, outcome, look.focus), look.focus)
    return ground.regions(outcome)


def shared_shading(ground: Ground, results: Results, look: Look) -> Shading | None:
    if results.scene.marks is not None:
        return None
    if "novelty" in look.overlays and "MAVR" in results.outcomes:
        return ground.heat(results.outcomes["MAVR"].model.novelty_, _ACCENT)
    if "disagreement" in look.overlays:
        shown = {results.outcomes.get(name) for name in panel_keys(results.scene)}
        first, *others = (ground.regions(outcome).class_ids for outcome in shown if outcome)
        differing = (np.array([first, *others]) != first).any(axis=0)
        return Shading(np.full_like(first, _ACCENT), differing * ground.nearness)
    return None


def panel(results: Results, key: str, shading: Shading, look: Look) -> dict[str, Any]:
    outcome = results.outcomes[key]
    model, predicted = outcome.model, outcome.predicted
    if predicted.ndim == 2:
        predicted = np.where(_column(predicted, outcome, look.focus), look.focus, NONE)
    panel = {
        "error": outcome.error,
        "rho": np.atleast_1d(model.rho_).tolist() if hasattr(model, "rho_") else None,
        "predicted": predicted.astype(np.uint8),
        "classes": shading.class_ids.astype(np.uint8),
        "strength": (shading.strength * 255).astype(np.uint8),
        "seeds": seeds(results, key),
        "suspects": suspects(results, key).astype(np.int32),
    }
    if "mistakes" in look.overlays:
        panel["mistakes"] = outcome.mistakes.astype(np.uint8)
    if "prototypes" in look.overlays and hasattr(model, "prototypes_"):
        panel["prototypes"] = overlays.prototypes(results, model)
    return panel

"""The picture that the canvas paints: points, regions and overlays, sent only when they change."""

from typing import Any

import numpy as np

from ..regions import Ground, Shading, extent
from ..scene.gallery import first_scene
from ..scene.model import NONE
from ..solving import Outcome, Results
from . import overlays
from .changes import Changes
from .framing import fitted_view, window_of
from .requests import Look, View

#: Stands for a class id in shading that belongs to no class.
_ACCENT = 254


class Painter:
    """Paints for one connection, and remembers what that connection already has."""

    def __init__(self) -> None:
        self.changes = Changes()
        self._fitted: View | None = None
        self._ground: Ground | None = None

    @property
    def epoch(self) -> int | None:
        return self._fitted.epoch if self._fitted else None

    def paint(self, results: Results, look: Look, epoch: int) -> dict[str, Any]:
        """Return the parts of the picture that have changed. An unchanged panel is ``None``."""
        scene, fresh = results.scene, self.changes.fresh
        if all(item.id != look.focus for item in scene.classes):
            look = look.model_copy(update={"focus": scene.classes[0].id})
        # The view stays where it was first fitted while points are drawn and erased.
        if self._fitted is None or self._fitted.epoch != epoch:
            self._fitted = fitted_view(scene.shown, epoch)
        view = look.view if look.view and look.view.epoch == epoch else self._fitted
        window = window_of(view, look.size)
        if fresh("ground", scene.shown, scene.settings.standardise, window):
            self._ground = Ground(scene, window) if len(scene.points) else None

        leader = results.outcomes.get("MAVR")
        picture: dict[str, Any] = {
            "view": view.model_dump(),
            "window": window.bounds,
            "grid": (window.columns, window.rows),
            "blocked": results.blocked,
            "first": all(
                getattr(scene, part) is getattr(first_scene(), part)
                for part in ("points", "labels", "classes", "settings")
            ),
            "unknown": [item.id for item in scene.unknown],
            "labelled": np.count_nonzero(scene.labelled),
            "conflicts": leader.model.conflicts_[:100].tolist() if leader else [],
            "automatic": {
                name: leader and getattr(leader.model, f"{name}_", None)
                for name in ("n_neighbors", "sigma")
            },
        }
        if fresh("points", scene.shown, epoch):
            picture["points"] = scene.shown
            picture["extent"] = extent(scene.shown)
            picture["fitted"] = fitted_view(scene.shown, epoch).model_dump()
        if fresh("labels", scene.labels, scene.marks, scene.marks is not None and look.focus):
            picture["labels"] = overlays.labels(scene, look.focus)
        linked = leader if "edges" in look.overlays else None
        graph = [
            getattr(scene.settings, name) for name in ("graph", "n_neighbors", "sigma", "metric")
        ]
        if fresh("edges", linked and (self._ground, graph)):
            picture["edges"] = (
                linked and self._ground and overlays.edges(linked.model, self._ground.visible)
            )
        picture["panels"] = self._panels(results, look)
        return picture

    def _panels(self, results: Results, look: Look) -> list[dict[str, Any] | None]:
        scene = results.scene
        focused = scene.marks is not None or "response" in look.overlays
        common = (self._ground, look.overlays - {"edges", "suggestions"}, focused and look.focus)
        # Shading that compares the methods changes when any of them does.
        compared = look.overlays & {"disagreement", "novelty"} and list(results.outcomes.values())
        shared = None
        panels: list[dict[str, Any] | None] = []
        for index, name in enumerate(scene.settings.panels):
            outcome, failure = results.outcomes.get(name), results.failures.get(name)
            if not self.changes.fresh(index, name, outcome, failure, compared, *common):
                panels.append(None)
            elif outcome and self._ground:
                shared = shared or _shared_shading(self._ground, results, look)
                shading = shared or _own_shading(self._ground, outcome, look)
                panels.append({"name": name, **_panel(results, outcome, shading, look)})
            else:
                panels.append({"name": name, "error": None, "rho": None, "message": failure})
        return panels


def _column(values: np.ndarray, outcome: Outcome, class_id: int) -> np.ndarray:
    """Return a class's column, or zeros if the method has none for it."""
    return values[:, outcome.class_ids == class_id].sum(axis=1, dtype=float)


def _own_shading(ground: Ground, outcome: Outcome, look: Look) -> Shading:
    if "response" in look.overlays:
        return ground.heat(_column(outcome.probabilities, outcome, look.focus), look.focus)
    if outcome.predicted.ndim == 2:
        return ground.heat(_column(outcome.predicted, outcome, look.focus), look.focus)
    return ground.regions(outcome)


def _shared_shading(ground: Ground, results: Results, look: Look) -> Shading | None:
    if results.scene.marks is not None:
        return None
    if "novelty" in look.overlays and "MAVR" in results.outcomes:
        return ground.heat(results.outcomes["MAVR"].model.novelty_, _ACCENT)
    if "disagreement" in look.overlays:
        shown = {results.outcomes.get(name) for name in results.scene.settings.panels}
        first, *others = (ground.regions(outcome).class_ids for outcome in shown if outcome)
        differing = (np.array([first, *others]) != first).any(axis=0)
        return Shading(np.full_like(first, _ACCENT), differing * ground.nearness)
    return None


def _panel(results: Results, outcome: Outcome, shading: Shading, look: Look) -> dict[str, Any]:
    model, predicted = outcome.model, outcome.predicted
    if predicted.ndim == 2:
        predicted = np.where(_column(predicted, outcome, look.focus), look.focus, NONE)
    panel = {
        "error": outcome.error,
        "rho": np.atleast_1d(model.rho_).tolist() if hasattr(model, "rho_") else None,
        "predicted": predicted.astype(np.uint8),
        "classes": shading.class_ids.astype(np.uint8),
        "strength": (shading.strength * 255).astype(np.uint8),
        "seeds": overlays.seeds(results, outcome),
    }
    if "mistakes" in look.overlays:
        panel["mistakes"] = outcome.mistakes.astype(np.uint8)
    if "prototypes" in look.overlays and hasattr(model, "prototypes_"):
        panel["prototypes"] = overlays.prototypes(results, model)
    return panel

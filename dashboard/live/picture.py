"""The picture that the canvas paints: points, regions and overlays, sent only when they change."""

from typing import Any

import numpy as np

from ..analysis.framing import fitted_view, window_of
from ..analysis.regions import Ground, extent
from ..analysis.shown import shown_panels
from ..analysis.solving import Results
from ..analysis.wording import in_page_words
from ..scene.edits.rows import fingerprint
from ..scene.gallery import first_scene
from ..scene.look import Look, View
from ..scene.pins import panel_keys
from . import overlays
from .changes import Changes
from .panels import own_shading, panel, shared_shading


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
            earlier, self._ground = self._ground, None
            if len(scene.points):
                self._ground = Ground(scene, window, results.workspace, earlier)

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
        }
        if fresh("points", scene.shown, epoch):
            picture["points"], picture["among"] = scene.shown, fingerprint(scene)
            picture["map"] = None
            picture["extent"] = extent(scene.shown)
            picture["fitted"] = fitted_view(scene.shown, epoch).model_dump()
        if fresh("labels", scene.labels, scene.marks, scene.marks is not None and look.focus):
            picture["labels"] = overlays.labels(scene, look.focus)
        if "MAVR" not in results.waiting or "points" in picture:
            picture |= self._of_graph(results, look)
        return picture | self._panels(results, look, epoch)

    def _of_graph(self, results: Results, look: Look) -> dict[str, Any]:
        """Return what all panels take from MAVR."""
        leader, settings = results.outcomes.get("MAVR"), results.scene.settings
        parts: dict[str, Any] = {
            "conflicts": leader.model.conflicts_[:100].tolist() if leader else [],
            "automatic": {
                name: leader and getattr(leader.model, f"{name}_", None)
                for name in ("n_neighbors", "sigma")
            },
        }
        linked = leader if "edges" in look.overlays else None
        graph = [getattr(settings, name) for name in ("graph", "n_neighbors", "sigma", "metric")]
        if self.changes.fresh("edges", linked and (self._ground, graph)):
            ground = self._ground
            parts["edges"] = linked and ground and overlays.edges(linked.model, ground.visible)
        return parts

    def _panels(self, results: Results, look: Look, epoch: int) -> dict[str, Any]:
        """A panel that is hidden or not yet solved is ``behind``, and keeps its earlier picture."""
        scene, fresh = results.scene, self.changes.fresh
        shown = shown_panels(scene, look)
        focused = scene.marks is not None or "response" in look.overlays
        common = (self._ground, look.overlays - {"edges", "suggestions"}, focused and look.focus)
        # Shading that draws on other methods changes when they do.
        compared = (
            "disagreement" in look.overlays and list(results.outcomes.values()),
            "novelty" in look.overlays and results.outcomes.get("MAVR"),
        )
        behind, shared = [], None
        panels: list[dict[str, Any] | None] = []
        for index, key in enumerate(panel_keys(scene)):
            name = scene.settings.panels[index]
            outcome, failure = results.outcomes.get(key), results.failures.get(key)
            blank = {"name": name, "error": None, "rho": None}
            replaced = fresh(("subject", index), name, epoch)
            # A pinned panel may have another graph than the one that the others share.
            linked = key != name and "edges" in look.overlays
            if index not in shown or key in results.waiting:
                behind.append(index)
                panels.append(blank if replaced else None)
                if replaced:
                    fresh(index, None)
            elif not fresh(index, name, outcome, failure, compared, linked, *common):
                panels.append(None)
            elif outcome and self._ground:
                shared = shared or shared_shading(self._ground, results, look)
                shading = shared or own_shading(self._ground, outcome, look)
                own = {"name": name, **panel(results, key, shading, look)}
                if linked:
                    has_graph = hasattr(type(outcome.model), "affinity_")
                    own["edges"] = has_graph and overlays.edges(outcome.model, self._ground.visible)
                panels.append(own)
            else:
                panels.append(blank | {"message": failure and in_page_words(failure)})
        return {"panels": panels, "behind": behind, "partial": bool(shown.keys() & behind)}

"""Discover's picture: one map of the points, sent only where it has changed."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...analysis.discovery.colouring import colourable, colouring
from ...analysis.discovery.listing import Listing
from ...analysis.framing import fitted_view
from ...analysis.regions import extent
from ...analysis.solving import Results
from ...analysis.wording import in_page_words
from ...scene.edits.rows import fingerprint
from ...scene.look import Inquiry, Look, View
from ...scene.model import Projection, Scene
from .. import overlays
from ..changes import Changes
from .atlas import Atlas


class MapPainter:
    """Paints for one connection. ``scene`` is the last one painted, with the map's places."""

    def __init__(self, atlas: Atlas, changes: Changes) -> None:
        self._atlas, self._changes = atlas, changes
        self._fitted: View | None = None
        self.scene: Scene | None = None

    def paint(self, results: Results, listing: Listing, look: Look, epoch: int) -> dict[str, Any]:
        scene, fresh = results.scene, self._changes.fresh
        inquiry, ids = look.discover or Inquiry(), [item.id for item in scene.classes]
        focus = look.focus if look.focus in ids and scene.marks is not None else ids[0]
        places, stage = self._atlas.look_up(scene)
        mapped = places is not None and inquiry.mapped
        self.scene = scene
        if places is not None and mapped:
            # A view of the scene's own plane means nothing here, so the map has its own epoch.
            self.scene, epoch = replace(scene, projection=Projection(places, "t-SNE")), -1 - epoch
        shown = self.scene.shown
        if self._fitted is None or self._fitted.epoch != epoch:
            self._fitted = fitted_view(shown, epoch)
        picture: dict[str, Any] = {
            "view": self._fitted.model_dump(),
            "blocked": results.blocked or in_page_words(results.failures.get("MAVR", "")) or None,
            "unknown": [item.id for item in scene.unknown],
            "labelled": np.count_nonzero(scene.labelled),
            "map": {"ready": places is not None, "stage": stage},
            # The panels are out of sight, and are painted when they come back.
            "panels": [
                {"name": name, "error": None, "rho": None} for name in scene.settings.panels
            ],
            "behind": list(range(len(scene.settings.panels))),
            "partial": False,
            "automatic": {},
        }
        if fresh("points", shown, epoch):
            picture["points"], picture["among"] = shown, fingerprint(scene)
            picture["extent"] = extent(shown)
            picture["fitted"] = fitted_view(shown, epoch).model_dump()
        if fresh("labels", scene.labels, scene.marks, focus):
            picture["labels"] = overlays.labels(scene, focus)
        if fresh("colourable", scene.source, scene.points.shape[1]):
            picture["colourable"] = [(key, listing.title(key)) for key in colourable(listing)]
        if fresh("colouring", scene.points, scene.labels, listing.findings, inquiry.colour):
            colours = colouring(listing, inquiry.colour)
            picture["colouring"] = vars(colours) | {"codes": colours.codes.astype(np.uint8)}
        return picture

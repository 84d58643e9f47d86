"""One self-contained page on the classes that were found. It runs no script."""

from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...solver.suggestions import Group
from ..analysis import palette
from ..analysis.discovery.candidates import Findings
from ..analysis.discovery.columns import Columns
from ..analysis.discovery.portrait import portray
from ..analysis.solving import Results
from ..scene.edits.points import keeping
from ..scene.embedding import needs_map, neighbour_map
from ..scene.features import features
from ..scene.model import NONE, Scene, SceneError
from ..scene.projecting import projected
from .portrait import image_address, portrait_html, templates
from .table import outcome_of

#: The map shows a sample of this many rows, in a box of this size.
_MAPPED, _BOX = 4_000, np.array([960, 480])
#: The width and height of a class's number on the map.
_WRITING = np.array([32, 16])
_PORTRAYED, _LISTED, _LEAST_GROUPS = 100, 10, 2


def report_html(results: Results, method: str = "MAVR") -> bytes:
    """Return the page: a map, each class and candidate group, and the rows to look at next.

    Raises
    ------
    SceneError
        If the method has no result, or the scene has several labels a row.
    """
    scene = results.scene
    if scene.marks is not None:
        raise SceneError("A report needs one label a row, and this scene is multi-label.")
    findings, columns = Findings(outcome_of(results, method)), Columns(scene)
    groups = findings.candidates(scene)
    finders = {findings.finder(scene, group): group for group in reversed(groups)}
    classes = _classes(columns, findings, finders)
    groups = [group for group in groups if findings.finder(scene, group) is None]
    groups = groups[: max(_LEAST_GROUPS, sum(group.likely for group in groups))]
    page = (
        templates()
        .get_template("report.html")
        .render(
            title=scene.source.name if scene.source else "Points",
            styles=(files("volumelab.dashboard") / "canvas/styles/portrait.css").read_text("utf-8"),
            method=method,
            scene=scene,
            accuracy=findings.outcome.model.accuracy_,
            blank=findings.sizes()[NONE],
            map=_map(scene, findings.outcome.predicted, groups),
            classes=classes,
            groups=[
                (group, portrait_html(columns, portray(columns, group.rows, group.typical)))
                for group in groups
            ],
            to_label=_listed(columns, findings, findings.to_label[:_LISTED]),
            suspects=_listed(columns, findings, findings.suspects[: 10 * _LISTED]),
            n_suspects=len(findings.suspects),
        )
    )
    return page.encode()


def _classes(
    columns: Columns, findings: Findings, finders: dict[int | None, Group]
) -> list[dict[str, Any]]:
    """The unknown classes, and then the known ones from the largest down."""
    scene, sizes = columns.scene, findings.sizes()
    ordered = sorted(scene.classes, key=lambda item: (item.known, -sizes.get(item.id, 0)))
    entries = []
    for place, item in enumerate(ordered):
        rows, group = np.flatnonzero(findings.outcome.predicted == item.id), finders.get(item.id)
        portrait = portray(columns, rows) if len(rows) and place < _PORTRAYED else None
        entries.append(
            {
                "item": item,
                "colour": palette.colour(item.id),
                "size": len(rows),
                "labels": np.count_nonzero(scene.labels == item.id),
                "reason": group and group.reason,
                "portrait": portrait and portrait_html(columns, portrait),
            }
        )
    return entries


def _listed(columns: Columns, findings: Findings, rows: NDArray[np.intp]) -> list[dict[str, Any]]:
    names = {item.id: item.name for item in columns.scene.classes}
    return [
        {
            "id": name,
            "image": image_address(columns, row),
            "label": names.get(columns.scene.labels[row]),
            "class": names.get(findings.outcome.predicted[row], "no evidence"),
            "glimpse": " · ".join(columns.glimpse(row)),
        }
        for row, name in zip(rows.tolist(), columns.ids(rows), strict=True)
    ]


def _map(scene: Scene, predicted: NDArray[np.int16], groups: list[Group]) -> dict[str, Any]:
    """Return a path of dots for each class, and where to write the classes and the groups."""
    count, pinned = len(scene.points), [group.typical[0] for group in groups]
    kept = np.random.default_rng(0).permutation(count) < _MAPPED
    kept[pinned] = True
    sample = keeping(scene, kept)
    if sample.projection is None:
        sample = projected(sample)
    places, caption = sample.shown, sample.projection.description if sample.projection else ""
    if needs_map(sample):
        places = neighbour_map(features(sample), sample.shown, scene.settings.metric)
        caption = "t-SNE: like rows lie together, but far distances mean little"
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    scale = (np.ptp(places, axis=0) / (_BOX - 40)).max() or 1
    places, ids = ((places - middle) / scale * [1, -1] + _BOX / 2).round(1), predicted[kept]
    return {
        "caption": caption,
        "rows": len(places),
        "dots": [
            (palette.colour(each), "".join(f"M{x:g} {y:g}h0" for x, y in places[ids == each]))
            for each in np.unique(ids).tolist()
        ],
        "middles": _middles(places, ids),
        "pins": places[np.cumsum(kept)[pinned] - 1].tolist(),
    }


def _middles(places: NDArray[np.float64], ids: NDArray[np.int16]) -> dict[int, list[float]]:
    """Write each class, the smallest first, on the free row nearest to its median."""
    middles, free = {}, np.ones(len(places), dtype=bool)
    for each in sorted(np.unique(ids).tolist(), key=lambda each: np.count_nonzero(ids == each)):
        if len(spots := places[free & (ids == each)]):
            spot = spots[np.hypot(*(spots - np.median(places[ids == each], axis=0)).T).argmin()]
            middles[each] = spot.tolist()
            free &= (np.abs(places - spot) >= _WRITING).any(axis=1)
    return middles

"""Plain explanations of an outcome, each with a remedy that takes one click."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from ..solver.modes import least_class_size
from .scene.gallery import first_scene
from .scene.importing import dominant_feature
from .scene.link import to_link
from .scene.model import MAX_CLASSES, NONE, Scene
from .scene.settings import Settings
from .solving import Outcome, Results, solve

Edit = dict[str, Any]
Remedy = tuple[str | None, list[Edit]]

#: A class with this share of the unlabelled points has taken everything.
_EVERYTHING = 0.97
#: Classes touch if at least this share of the graph's weight runs between them.
_TOUCHING = 1e-3
#: A P this close to a multiple of I is not expected to move any point.
_SLIGHT = 0.15

_NO_REMEDY: Remedy = (None, [])
_SEED: Remedy = ("Seed unknown classes", [{"op": "settings", "values": {"seeding": True}}])
_BALANCED: Edit = {"op": "settings", "values": {"label_weighting": "balanced", "balance": 0.0}}


@dataclass(frozen=True)
class Advice:
    """One sentence of plain text, and the edits that a button named ``remedy_label`` applies."""

    text: str
    remedy_label: str | None = None
    edits: list[Edit] = field(default_factory=list)


def advise(results: Results) -> list[Advice]:
    """Return what is worth saying about MAVR's outcome and the others', most important first."""
    leader = results.outcomes.get("MAVR")
    if leader is None or results.scene.marks is not None:
        return []
    checks = (
        *(_unscaled, _conflict, _unlabelled, _tied, _empty),
        *(_collapse, _unreached, _idle_matrix, _blind),
    )
    return [advice for check in checks for advice in check(results, leader)]


def _unscaled(results: Results, leader: Outcome) -> Iterator[Advice]:
    if text := dominant_feature(results.scene):
        yield Advice(text, "Standardise", [{"op": "standardise"}])


def _conflict(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene, rows = results.scene, leader.model.conflicts_
    if not len(rows):
        return
    rows = rows[(scene.points[rows] == scene.points[rows[0]]).all(axis=1)]
    names = _names(scene, np.unique(scene.labels[rows]))
    # An edit reaches only the first of the points that are shown at one place.
    first = int((scene.shown == scene.shown[rows[0]]).all(axis=1).argmax())
    remedy = _NO_REMEDY
    if first in rows and len(np.unique(scene.labels[rows[rows != first]])) == 1:
        label = int(scene.labels[first])
        clear = {"op": "label", "at": scene.shown[first].tolist(), "class_id": label}
        remedy = (f"Clear {_names(scene, [label])} there", [clear])
    yield Advice(f"The same point is labelled {names}, and can only get one class.", *remedy)


def _unlabelled(results: Results, leader: Outcome) -> Iterator[Advice]:
    missing = [item.id for item in results.scene.known if item.id not in leader.class_ids]
    if missing:
        verb, them = ("has", "it") if len(missing) == 1 else ("have", "them")
        edits = [{"op": "set_class", "class_id": each, "known": False} for each in missing]
        yield Advice(
            f"{_names(results.scene, missing)} {verb} no label yet, so no method looks for {them}.",
            f"Let MAVR find {them}",
            [*edits, *_SEED[1]],
        )


def _tied(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene = results.scene
    for group in leader.model.tied_:
        if not scene.settings.seeding:
            names = _names(scene, leader.class_ids[list(group)])
            yield Advice(f"{names} are tied: nothing in the labels or P tells them apart.", *_SEED)


def _empty(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene, sizes = results.scene, _sizes(leader)
    seeds = dict(zip((item.id for item in scene.unknown), leader.model.seeds_, strict=True))
    tied = [leader.class_ids[column] for group in leader.model.tied_ for column in group]
    if not scene.settings.seeding:
        if empty := [each for each in seeds if not sizes[each] and each not in tied]:
            yield Advice(
                f"No point goes to {_names(scene, empty)}: nothing draws it there.", *_SEED
            )
    elif unseeded := [each for each, seed in seeds.items() if seed < 0]:
        yield Advice(
            f"No unlabelled group of points is left for {_names(scene, unseeded)}.",
            "Remove it" if len(unseeded) == 1 else "Remove them",
            [{"op": "remove_class", "class_id": each} for each in unseeded],
        )
    elif (crushed := [each for each in seeds if sizes[each] <= 1]) and _restraint(scene)[0]:
        text = f"The other classes leave {_names(scene, crushed)} almost no points."
        yield Advice(text, *_restraint(scene))


def _collapse(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene = results.scene
    predicted = leader.predicted[~scene.labelled & (leader.predicted != NONE)]
    rivals = leader.task.y.max() + np.count_nonzero(leader.model.seeds_ >= 0)
    # A handful of places, however often repeated, may well all be of one class.
    places = results.workspace.n_distinct if results.workspace else 0
    if not rivals or min(len(predicted), places) < 10:
        return
    sizes, remedy = np.bincount(predicted), _restraint(scene)
    # With nothing to blame, a class that large may be real, unless it leaves the others nothing.
    if sizes.max() >= (_EVERYTHING if remedy[0] else 1) * len(predicted):
        share = int(100 * sizes.max() / len(predicted))
        name = _names(scene, [int(sizes.argmax())])
        yield Advice(f"{name} has taken {share}% of the unlabelled points.", *remedy)


def _restraint(scene: Scene) -> Remedy:
    """Return what undoes the settings that let one class overrun the others."""
    reset = [] if np.array_equal(scene.P, np.eye(len(scene.P))) else [{"op": "preset", "name": "I"}]
    if scene.settings.label_weighting != "balanced" or scene.settings.balance:
        return ("Balance labels, reset P" if reset else "Balance the labels", [_BALANCED, *reset])
    return ("Reset P", reset) if reset else _NO_REMEDY


def _unreached(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene, grey = results.scene, leader.predicted == NONE
    if not grey.any():
        return
    components = connected_components(leader.model.affinity_ > 0, directed=False)[1]
    apart = ~np.isin(components, components[~grey])
    largest = np.bincount(components[apart]).max(initial=0)
    count = f"{grey.sum():,} grey points" if grey.sum() > 1 else "one grey point"
    if not largest and scene.settings.graph == "knn":
        yield Advice(f"The response is too faint to choose a class for {count}.", *_spread(scene))
        return
    remedy = _NO_REMEDY
    if scene.unknown and not scene.settings.seeding and largest:
        remedy = _SEED
    elif largest >= least_class_size(len(grey), len(leader.class_ids) + 1):
        if len(scene.classes) < MAX_CLASSES:
            remedy = ("Add an unknown class", [{"op": "add_class", "known": False}, *_SEED[1]])
    elif largest < 40:
        # A piece cannot stay apart if each point has more neighbours than the piece has points.
        values = {"graph": "knn", "n_neighbors": max(10, int(largest) + 5)}
        remedy = ("Join the graph up", [{"op": "settings", "values": values}])
    yield Advice(f"No label reaches {count}, so there is no evidence there.", *remedy)


def _spread(scene: Scene) -> Remedy:
    """Return what carries the response further, if γ is what holds it back."""
    gamma = Settings().gamma
    if scene.settings.gamma >= gamma:
        return _NO_REMEDY
    return "Raise γ", [{"op": "settings", "values": {"gamma": gamma}}]


def _idle_matrix(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene, P = results.scene, leader.model.P
    if abs(P / P.diagonal().mean() - np.eye(len(P))).max() < _SLIGHT:
        return
    plain = solve(replace(scene, P=np.eye(len(scene.P))), ["MAVR"], results.workspace).outcomes
    if "MAVR" not in plain or (plain["MAVR"].predicted != leader.predicted).any():
        return
    members = np.equal.outer(leader.predicted, leader.class_ids).astype(float)
    between = members.T @ (leader.model.affinity_ @ members)
    if np.count_nonzero(members.any(axis=0)) > 1 and between.trace() > between.sum() * (
        1 - _TOUCHING
    ):
        # Only generated points are offered up for replacement, never the user's own.
        example = [{"op": "link", "token": _touching_classes()}]
        yield Advice(
            "P moves no point here: it acts where classes touch, and these do not.",
            *(("Try touching classes", example) if scene.recipe else _NO_REMEDY),
        )


def _blind(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene = results.scene
    unknown = [item.id for item in scene.unknown]
    blind = [
        name
        for name, outcome in results.outcomes.items()
        if outcome is not leader and not _sizes(outcome)[unknown].any()
    ]
    if unknown and blind and not (scene.settings.share_seeds and scene.settings.seeding):
        yield Advice(
            f"{_listed(blind)} cannot find a class that has no label.",
            "Share MAVR's seeds",
            [{"op": "settings", "values": {"seeding": True, "share_seeds": True}}],
        )


@cache
def _touching_classes() -> str | None:
    return to_link(first_scene())


def _sizes(outcome: Outcome) -> np.ndarray:
    """Return the number of points by class id."""
    return np.bincount(outcome.predicted + 1, minlength=MAX_CLASSES + 1)[1:]


def _names(scene: Scene, ids: Iterable[int]) -> str:
    return _listed([f"“{scene.classes[scene.position(each)].name}”" for each in ids])


def _listed(words: list[str]) -> str:
    *others, last = words if len(words) <= 4 else [*words[:3], f"{len(words) - 3} more"]
    return f"{', '.join(others)} and {last}" if others else last

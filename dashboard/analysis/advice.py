"""Plain explanations of the panels on show, each with a remedy that takes one click."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce

import numpy as np

from ...solver.graphs.workspace import Workspace
from ..scene.edits import apply_edit
from ..scene.features import features
from ..scene.gallery import first_scene
from ..scene.importing import dominant_feature
from ..scene.link import to_link
from ..scene.model import SceneError
from ..scene.pins import panel_keys, split_key
from .differences import title_of
from .solving import Outcome, Results, solve
from .symptoms import CHECKS, SEED, Check, Edit, Remedy, Symptom
from .wording import listed, named

#: Classes touch if at least this share of the graph's weight runs between them.
_TOUCHING = 1e-3
#: A P this close to a multiple of I is not expected to move any point.
_SLIGHT = 0.15
_NO_REMEDY: tuple[None, list[Edit]] = (None, [])


@dataclass(frozen=True)
class Advice:
    """One sentence of plain text, and the edits that a button named ``remedy_label`` applies."""

    text: str
    remedy_label: str | None = None
    edits: list[Edit] = field(default_factory=list)


def advise(results: Results, shown: Sequence[str] | None = None) -> list[Advice]:
    """Return what is worth saying, most important first.

    ``shown`` holds the keys of the panels that the visitor sees; by default, all four.
    """
    keys = [
        key for key in dict.fromkeys(shown or panel_keys(results.scene)) if key in results.outcomes
    ]
    if not keys or results.scene.marks is not None:
        return []
    first = results.outcomes[keys[0]]
    notes = [*_unscaled(results), *_conflict(results, first), *_unlabelled(results)]
    for check in CHECKS:
        notes += _on_panels(results, keys, check)
    if "MAVR" in keys:
        notes += _idle_matrix(results, results.outcomes["MAVR"])
    return notes


def _on_panels(results: Results, keys: list[str], check: Check) -> Iterator[Advice]:
    """Name the panels that share a symptom, and offer the first remedy that rids them all of it."""
    found: dict[tuple[str, bool], dict[str, Symptom]] = {}
    for key in keys:
        if symptom := check(results, key):
            pinned = split_key(key)[1] is not None
            found.setdefault((symptom.text, pinned), {})[key] = symptom
    for (text, pinned), symptoms in found.items():
        # A remedy changes the controls, which a pinned panel does not follow.
        symptom = list(symptoms.values())[-1]
        offered = [] if pinned else symptom.remedies
        cures = (each for each in offered if _cures(results, list(symptoms), check, each))
        remedy = next(iter(offered) if symptom.sure else cures, None)
        if remedy or not symptom.needs_remedy:
            panels = listed([title_of(results.scene, key) for key in symptoms])
            yield Advice(text.replace("{panels}", panels, 1), *(remedy or _NO_REMEDY))


def _cures(results: Results, keys: list[str], check: Check, remedy: Remedy) -> bool:
    """Try a remedy out."""
    try:
        scene = reduce(apply_edit, remedy[1], results.scene)
    except SceneError:
        return False
    workspace = results.workspace
    before, after = dict(results.scene.settings), dict(scene.settings)
    if workspace and any(before[name] != after[name] for name in ("graph", "n_neighbors", "sigma")):
        # Or the trial's graph would push the visitor's out of the workspace.
        workspace = Workspace(features(scene), workspace.on_progress)
    trial = results
    for key in keys:
        trial = solve(scene, ["MAVR", key], workspace, trial)
        if key not in trial.outcomes or check(trial, key):
            return False
    return True


def _unscaled(results: Results) -> Iterator[Advice]:
    if text := dominant_feature(results.scene):
        yield Advice(text, "Standardise", [{"op": "standardise"}])


def _conflict(results: Results, leader: Outcome) -> Iterator[Advice]:
    scene, rows = results.scene, leader.model.conflicts_
    if not len(rows):
        return
    rows = rows[(scene.points[rows] == scene.points[rows[0]]).all(axis=1)]
    names = named(scene, np.unique(scene.labels[rows]))
    # An edit reaches only the first of the points that are shown at one place.
    first = int((scene.shown == scene.shown[rows[0]]).all(axis=1).argmax())
    remedy: tuple[str | None, list[Edit]] = _NO_REMEDY
    if first in rows and len(np.unique(scene.labels[rows[rows != first]])) == 1:
        label = int(scene.labels[first])
        clear = {"op": "label", "at": scene.shown[first].tolist(), "class_id": label}
        remedy = (f"Clear {named(scene, [label])} there", [clear])
    yield Advice(f"The same point is labelled {names}, and can only get one class.", *remedy)


def _unlabelled(results: Results) -> Iterator[Advice]:
    used = set(np.unique(results.scene.labels).tolist())
    missing = [item.id for item in results.scene.known if item.id not in used]
    if missing:
        verb, them = ("has", "it") if len(missing) == 1 else ("have", "them")
        edits = [{"op": "set_class", "class_id": each, "known": False} for each in missing]
        yield Advice(
            f"{named(results.scene, missing)} {verb} no label yet, so no method looks for {them}.",
            f"Let MAVR find {them}",
            [*edits, *SEED[1]],
        )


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
            "P moves no point in MAVR: it acts where classes touch, and these do not.",
            *(("Try touching classes", example) if scene.recipe else _NO_REMEDY),
        )


@cache
def _touching_classes() -> str | None:
    return to_link(first_scene())

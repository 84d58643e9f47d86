"""What can be wrong with one panel's result, and which edits might put it right."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from ...solver.robust.merits import LEAST_CLASS
from ..scene.model import NONE, Scene
from ..scene.pins import seen_in, split_key
from .solving import Results, seed_giver, suspects
from .wording import named

Edit = dict[str, Any]
#: A button's name, and its edits.
Remedy = tuple[str, list[Edit]]

#: A class with this share of the unlabelled points has taken everything.
_EVERYTHING = 0.97


def _set(**values: Any) -> Edit:
    return {"op": "settings", "values": values}


SEED: Remedy = ("Seed unknown classes", [_set(seeding=True)])
_SHARE: Remedy = ("Share MAVR's seeds", [_set(seeding=True, share_seeds=True)])
_ROBUST: Remedy = ("Use Robust mode", [{"op": "mode", "mode": "robust"}])


@dataclass(frozen=True)
class Symptom:
    """A sentence that starts with ``{panels}``, and remedies to try in order."""

    text: str
    remedies: list[Remedy] = field(default_factory=list)
    #: The first remedy needs no trial.
    sure: bool = False
    #: Unless a remedy works, this is simply how the data are, and not worth a note.
    needs_remedy: bool = False


Check = Callable[[Results, str], Symptom | None]


def _seen(results: Results, key: str) -> Scene:
    return seen_in(results.scene, split_key(key)[1])


def _is_mavr(key: str) -> bool:
    return split_key(key)[0] == "MAVR"


def _tied(results: Results, key: str) -> Symptom | None:
    scene, outcome = _seen(results, key), results.outcomes[key]
    if not _is_mavr(key) or scene.settings.seeding or not outcome.model.tied_:
        return None
    names = named(scene, outcome.class_ids[list(outcome.model.tied_[0])])
    return Symptom(f"{{panels}}: {names} are tied. Neither labels nor P tell them apart.", [SEED])


def _empty(results: Results, key: str) -> Symptom | None:
    scene, outcome = _seen(results, key), results.outcomes[key]
    if not _is_mavr(key):
        return None
    seeds = dict(zip((item.id for item in scene.unknown), outcome.model.seeds_, strict=True))
    sizes = {each: np.count_nonzero(outcome.predicted == each) for each in seeds}
    tied = [outcome.class_ids[column] for group in outcome.model.tied_ for column in group]
    if not scene.settings.seeding:
        if empty := [each for each in seeds if not sizes[each] and each not in tied]:
            text = f"No point goes to {named(scene, empty)}, since nothing draws it there."
            return Symptom("{panels}: " + text, [SEED, _ROBUST])
    elif unseeded := [each for each, seed in seeds.items() if seed < 0]:
        edits = [{"op": "remove_class", "class_id": each} for each in unseeded]
        text = f"{{panels}}: No unlabelled group of points is left for {named(scene, unseeded)}."
        return Symptom(text, [("Remove it" if len(edits) == 1 else "Remove them", edits)], True)
    elif crushed := [each for each in seeds if sizes[each] <= 1]:
        text = f"{{panels}}: The other classes leave {named(scene, crushed)} almost no points."
        return Symptom(text, _restraints(scene), needs_remedy=True)
    return None


def _collapse(results: Results, key: str) -> Symptom | None:
    scene, outcome = _seen(results, key), results.outcomes[key]
    predicted = outcome.predicted[~scene.labelled & (outcome.predicted != NONE)]
    seeded = np.count_nonzero(np.asarray(getattr(outcome.model, "seeds_", [])) >= 0)
    # A handful of places, however often repeated, may well all be of one class.
    places = results.workspace.n_distinct if results.workspace else 0
    if not outcome.task.y.max() + seeded or min(len(predicted), places) < 10:
        return None
    sizes = np.bincount(predicted)
    share, name = sizes.max() / len(predicted), named(scene, [int(sizes.argmax())])
    if share < _EVERYTHING:
        return None
    text = f"{{panels}}: {name} has taken {int(100 * share)}% of the unlabelled points."
    return Symptom(text, _restraints(scene), needs_remedy=share < 1)


def _restraints(scene: Scene) -> list[Remedy]:
    """Return what undoes the settings that let one class overrun the others."""
    balanced, reset = _set(label_weighting="balanced", balance=0.0), {"op": "preset", "name": "I"}
    unbalanced = scene.settings.label_weighting != "balanced" or scene.settings.balance > 0
    related = not np.array_equal(scene.P, np.eye(len(scene.P)))
    remedies: list[tuple[bool, Remedy]] = [
        (unbalanced, ("Balance the labels", [balanced])),
        (related, ("Reset P", [reset])),
        (unbalanced and related, ("Balance labels, reset P", [balanced, reset])),
        (scene.settings.mode != "robust", _ROBUST),
    ]
    return [remedy for applies, remedy in remedies if applies]


def _unreached(results: Results, key: str) -> Symptom | None:
    scene, outcome = _seen(results, key), results.outcomes[key]
    grey = outcome.predicted == NONE
    count = f"{grey.sum():,} grey points" if grey.sum() > 1 else "one grey point"
    if _blind(results, key) and "MAVR" in results.outcomes:
        found = np.isin(results.outcomes["MAVR"].predicted, [item.id for item in scene.unknown])
        if found[grey].all():
            return None
    if not grey.any():
        return None
    text = f"{{panels}}: No label reaches {count}, so there is no evidence there."
    if (W := getattr(outcome.model, "affinity_", None)) is None:
        return Symptom(f"{{panels}}: The kernel carries no label as far as {count}.")
    pieces = connected_components(W > 0, directed=False)[1]
    sizes = np.bincount(pieces[~np.isin(pieces, pieces[~grey])])
    remedies: list[Remedy] = []
    seeding = SEED if _is_mavr(key) else _SHARE
    if scene.unknown and not scene.settings.seeding and len(sizes):
        remedies.append(seeding)
    if len(sizes) and sizes[sizes > 0].min() >= LEAST_CLASS:
        added = [{"op": "add_class", "known": False}] * np.count_nonzero(sizes)
        label = "Add an unknown class" if len(added) == 1 else f"Add {len(added)} unknown classes"
        remedies.append((label, [*added, *seeding[1]]))
    if scene.settings.graph != "knn" or scene.settings.n_neighbors:
        remedies.append(("Join the graph up", [_set(graph="knn", n_neighbors=None)]))
    if 0 < (largest := int(sizes.max(initial=0))) < 40:
        # A piece cannot stay apart if each point has more neighbours than the piece has points.
        remedies.append(("Join the graph up", [_set(graph="knn", n_neighbors=largest + 10)]))
    return Symptom(text, remedies)


def _suspect(results: Results, key: str) -> Symptom | None:
    if not (count := len(suspects(results, key))):
        return None
    labels = "one label" if count == 1 else f"{count:,} labels"
    return Symptom(f"{{panels}}: The other labels contradict {labels}, ringed in dashed red.")


def _blind(results: Results, key: str) -> Symptom | None:
    scene, leader = _seen(results, key), results.outcomes.get("MAVR")
    if _is_mavr(key) or not scene.unknown or seed_giver(results.scene, key):
        return None
    if np.isin(results.outcomes[key].predicted, [item.id for item in scene.unknown]).any():
        return None
    seedless = leader is None or (scene.settings.seeding and (leader.model.seeds_ < 0).all())
    text = "{panels} cannot find a class that has no label."
    return Symptom(text, [] if seedless else [_SHARE], sure=True)


#: Most important first.
CHECKS: tuple[Check, ...] = (_tied, _empty, _collapse, _unreached, _suspect, _blind)

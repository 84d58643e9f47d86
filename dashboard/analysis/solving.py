"""Solving a scene with the methods in its panels."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import get_tags

from ...solver.core.errors import ConvergenceError, InputError
from ...solver.estimators.each_label import EachLabel
from ...solver.graphs.workspace import Workspace
from ..scene.features import features
from ..scene.model import NONE, Scene
from ..scene.pins import key_of, panel_keys, seen_in, split_key
from ..scene.truth import scored
from .tasks import Task, obstacle, task

_LOG = logging.getLogger(__name__)
_OUR_FAULT = "This failed through a fault in Volume Lab, not in your data. The log has details."


@dataclass(frozen=True, eq=False)
class Outcome:
    """One method's answer, in the scene's class ids.

    Attributes
    ----------
    model : fitted estimator
    task : Task
        What it was fitted on.
    predicted : ndarray of shape (n,)
        A class id, or ``NONE`` for no evidence. In a multi-label scene, (n, columns) of 0 and 1.
    mistakes : ndarray of shape (n,)
        The unlabelled points that differ from their truth; unknown classes are matched first.
    error : float or None
        Their share of the unlabelled points whose truth is known, if there are any.
    """

    model: Any
    task: Task
    predicted: NDArray[np.int16]
    mistakes: NDArray[np.bool_]
    error: float | None

    @property
    def class_ids(self) -> NDArray[np.int16]:
        """The scene's class for each of the model's columns."""
        return self.task.class_ids

    @cached_property
    def probabilities(self) -> NDArray[np.float64]:
        return self.model.label_distributions_

    @property
    def has_probabilities(self) -> bool:
        """Whether they are at hand. Scaling them to ``accuracy_`` can take further fits."""
        return "probabilities" in vars(self)

    @cached_property
    def suspect_rows(self) -> NDArray[np.intp]:
        return np.setdiff1d(self.model.suspect_labels_, self.model.conflicts_)

    @cached_property
    def response(self) -> NDArray[np.float64]:
        return self.model.response_

    @property
    def confidence(self) -> NDArray[np.float64]:
        return self.model.confidence_


@dataclass(frozen=True, eq=False)
class Results:
    """What became of a scene: ``blocked`` as a whole, or an outcome or a failure by key.

    ``waiting`` lists the keys that are still to be fitted. ``spare`` holds outcomes of earlier
    scenes, which a later call may find unaffected.
    """

    scene: Scene
    workspace: Workspace | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    blocked: str | None = None
    waiting: list[str] = field(default_factory=list)
    spare: dict[str, Outcome] = field(default_factory=dict)


def solve(
    scene: Scene,
    methods: Iterable[str] | None = None,
    workspace: Workspace | None = None,
    previous: Results | None = None,
    most_fits: float = inf,
) -> Results:
    """Fit methods to a scene.

    Parameters
    ----------
    methods : keys, optional
        Names from ``METHODS``, or pinned panels' keys (see `scene.pins`). By default MAVR, whose ρ
        the page plots, and the scene's panels.
    workspace : Workspace, optional
        Of ``features(scene)``, to reuse its stages.
    previous : Results, optional
        Outcomes that the change since then does not affect are taken from it.
    most_fits : int, optional
        Fit only this many, in order, and leave the others ``waiting``.
    """
    if blocked := obstacle(scene):
        return Results(scene, blocked=blocked)
    names = list(("MAVR", *panel_keys(scene)) if methods is None else methods)
    results = Results(scene, workspace or Workspace(features(scene)))
    if previous and _comparable(previous, results):
        results.spare.update(previous.spare | previous.outcomes)
    failed = previous.failures if previous and previous.scene is scene else {}
    wanted = (key for name in names for key in (seed_giver(scene, name), name) if key)
    for key in dict.fromkeys(wanted):
        if key in failed:
            results.failures[key] = failed[key]
        elif seed_giver(scene, key) in results.waiting:
            results.waiting.append(key)
        elif key in results.spare and _task(results, key).same_as(results.spare[key].task):
            results.outcomes[key] = results.spare.pop(key)
        elif most_fits < 1:
            results.waiting.append(key)
        else:
            most_fits -= 1
            results.spare.pop(key, None)
            _fit(results, key)
    return results


def _comparable(previous: Results, results: Results) -> bool:
    """Say whether equal tasks give equal outcomes in both."""
    return (
        previous.workspace is results.workspace
        and previous.scene.truth is results.scene.truth
        and previous.scene.classes == results.scene.classes
    )


def _task(results: Results, key: str) -> Task:
    method, panel = split_key(key)
    giver = results.outcomes.get(seed_giver(results.scene, key) or "")
    return task(seen_in(results.scene, panel), method, giver.model.seeds_ if giver else None)


def _fit(results: Results, key: str) -> None:
    try:
        results.outcomes[key] = _outcome(results, _task(results, key))
    except (InputError, ConvergenceError) as error:
        results.failures[key] = str(error)
    except (ValueError, ArithmeticError):
        # The other methods may still succeed. What a progress callback raises passes through.
        _LOG.exception("%s failed", key)
        results.failures[key] = _OUR_FAULT


def seeds(results: Results, key: str) -> list[tuple[int, int]]:
    """Return the row and class of each seed that the method was given or chose."""
    scene = results.scene
    seeded = results.outcomes.get(seed_giver(scene, key) or key)
    rows = getattr(seeded and seeded.model, "seeds_", ())
    return [(row, item.id) for row, item in zip(rows, scene.unknown, strict=False) if row >= 0]


def suspects(results: Results, key: str) -> NDArray[np.intp]:
    """Return the user's labels that the others outweigh. Those that share a point are left out."""
    if results.scene.marks is not None:
        return np.empty(0, dtype=np.intp)
    rows = results.outcomes[key].suspect_rows
    return rows[results.scene.labelled[rows]]


def seed_giver(scene: Scene, key: str) -> str | None:
    """Return the key of the MAVR whose seeds this result gets as labels, if it gets any."""
    method, panel = split_key(key)
    settings = seen_in(scene, panel).settings
    sharing = settings.share_seeds and settings.seeding and scene.unknown and scene.marks is None
    if method == "MAVR" or not sharing:
        return None
    return "MAVR" if panel is None else key_of(scene, panel, "MAVR")


def _outcome(results: Results, asked: Task) -> Outcome:
    scene = results.scene
    unfitted = asked.estimator
    model = type(unfitted)(**vars(unfitted))
    if scene.marks is not None and not get_tags(model).classifier_tags.multi_label:
        model = EachLabel(model)
    model.fit(results.workspace, asked.y)
    if scene.marks is not None:
        nothing = np.zeros(len(scene.points), dtype=bool)
        return Outcome(model, asked, model.transduction_.astype(np.int16), nothing, None)
    predicted = np.append(asked.class_ids, np.int16(NONE))[model.transduction_]
    return Outcome(model, asked, predicted, *scored(scene, predicted))

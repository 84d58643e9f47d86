"""Solving a scene with the methods in its panels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..solver.scoring import mistakes
from ..solver.workspace import Workspace
from .scene.model import NONE, Scene
from .tasks import Task, features, obstacle, task

__all__ = ["Outcome", "Results", "Task", "features", "solve", "task"]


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

    @property
    def probabilities(self) -> NDArray[np.float64]:
        return self.model.label_distributions_

    @property
    def confidence(self) -> NDArray[np.float64]:
        return self.model.confidence_


@dataclass(frozen=True, eq=False)
class Results:
    """What became of a scene: ``blocked`` as a whole, or an outcome or a failure by method."""

    scene: Scene
    workspace: Workspace | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    blocked: str | None = None


def solve(
    scene: Scene,
    methods: Iterable[str] | None = None,
    workspace: Workspace | None = None,
    previous: Results | None = None,
) -> Results:
    """Fit methods to a scene.

    Parameters
    ----------
    methods : names from ``METHODS``, optional
        By default MAVR, whose ρ the page plots, and the methods in the scene's panels.
    workspace : Workspace, optional
        Of ``features(scene)``, to reuse its stages.
    previous : Results, optional
        Outcomes that the change since then does not affect are taken from it.
    """
    if blocked := obstacle(scene):
        return Results(scene, blocked=blocked)
    names = list(("MAVR", *scene.settings.panels) if methods is None else methods)
    sharing = scene.settings.share_seeds and scene.settings.seeding and bool(scene.unknown)
    results = Results(scene, workspace or Workspace(features(scene)))
    comparable = (
        previous is not None
        and previous.workspace is results.workspace
        and previous.scene.truth is scene.truth
        and previous.scene.classes == scene.classes
    )
    earlier = previous.outcomes if previous and comparable else {}
    for name in dict.fromkeys(["MAVR", *names] if sharing else names):
        leader = results.outcomes.get("MAVR") if sharing and scene.marks is None else None
        try:
            asked = task(scene, name, leader.model.seeds_ if leader else None)
            if name in earlier and asked.same_as(earlier[name].task):
                results.outcomes[name] = earlier[name]
            else:
                results.outcomes[name] = _outcome(results, asked)
        except ValueError as error:
            results.failures[name] = str(error)
    return results


def _outcome(results: Results, asked: Task) -> Outcome:
    scene = results.scene
    unfitted = asked.estimator
    model = type(unfitted)(**vars(unfitted)).fit(results.workspace, asked.y)
    if scene.marks is not None:
        nothing = np.zeros(len(scene.points), dtype=bool)
        return Outcome(model, asked, model.transduction_.astype(np.int16), nothing, None)
    predicted = np.append(asked.class_ids, np.int16(NONE))[model.transduction_]
    truth = np.where(scene.labelled, NONE, scene.truth)
    # A class that the user added has no true group of its own: it is matched like an unknown one.
    wrong = mistakes(predicted, truth, [item.id for item in scene.known if item.id in scene.truth])
    scored = np.count_nonzero(truth != NONE)
    return Outcome(model, asked, predicted, wrong, float(wrong.sum() / scored) if scored else None)

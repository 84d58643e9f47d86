"""Giving a scene as many unknown classes as it seems to have."""

from dataclasses import replace

import numpy as np
from scipy.linalg import block_diag

from ....solver.graphs.workspace import Workspace
from ....solver.suggestions import suggest_unknown_count
from ...scene.classes import new_class
from ...scene.model import Scene, SceneError
from ..solving import solve


def with_suggested_unknown(
    scene: Scene, limit: int, workspace: Workspace | None = None
) -> tuple[Scene, str]:
    """Add the suggested number of unknown classes, up to ``limit`` classes in all, and say why.

    Raises
    ------
    SceneError
        If the scene cannot be solved, or has several labels a row.
    """
    if scene.marks is not None or not scene.labelled.any():
        raise SceneError("Counting the unknown classes needs some labels, and one class a row.")
    results = solve(scene, ["MAVR"], workspace)
    if "MAVR" not in results.outcomes:
        raise SceneError(results.blocked or results.failures["MAVR"])
    suggestion, classes = suggest_unknown_count(results.outcomes["MAVR"].model), list(scene.classes)
    count = min(suggestion.count, limit - len(classes))
    for _ in range(count):
        classes.append(new_class(classes, known=False))
    P = block_diag(scene.P, np.eye(count)) if count else scene.P
    return replace(scene, classes=tuple(classes), P=P), suggestion.reason

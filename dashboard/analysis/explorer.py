"""Sweeping one or two entries of P, to see what each value does to MAVR's result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..scene.edits import apply_edit
from ..scene.model import Scene, SceneClass, SceneError
from .solving import Outcome, Results, solve

Entry = tuple[int, int]

#: Values tried for each entry, by the number of entries.
_STEPS = {1: 19, 2: 7}


@dataclass(frozen=True, eq=False)
class Sweep:
    """MAVR's result at each of m valid settings of the swept entries.

    Attributes
    ----------
    entries : tuple of (SceneClass, SceneClass)
    current : ndarray of shape (len(entries),)
        The entries' values in the scene.
    values : ndarray of shape (m, len(entries))
    rho : ndarray of shape (m,)
    classes : tuple of SceneClass
    sizes : ndarray of shape (m, len(classes))
    errors : ndarray of shape (m,), or None where no truth is known
    """

    entries: tuple[tuple[SceneClass, SceneClass], ...]
    current: NDArray[np.float64]
    values: NDArray[np.float64]
    rho: NDArray[np.float64]
    classes: tuple[SceneClass, ...]
    sizes: NDArray[np.int64]
    errors: NDArray[np.float64] | None


def sweep(results: Results, entries: Sequence[Entry]) -> Sweep:
    """Solve the scene over a grid of values, leaving out each P that is not positive definite.

    Parameters
    ----------
    results : Results
        Its workspace is reused, so only the small root search is repeated.
    entries : one or two pairs of class ids
    """
    scene = results.scene
    if "MAVR" not in results.outcomes:
        raise SceneError("The explorer needs a scene that MAVR can solve.")
    # P is symmetric, so an entry and its mirror image are one.
    distinct = list({frozenset(entry): entry for entry in entries}.values())
    if len(distinct) not in _STEPS:
        raise SceneError("Choose one or two entries of P to sweep.")
    cells = [(scene.position(first), scene.position(second)) for first, second in distinct]
    grid = product(*(_values(scene, cell, _STEPS[len(cells)]) for cell in cells))
    rows = [(values, *row) for values in grid if (row := _trial(results, distinct, values))]
    values, rho, sizes, errors = ([row[field] for row in rows] for field in range(4))
    return Sweep(
        entries=tuple((scene.classes[row], scene.classes[column]) for row, column in cells),
        current=np.array([scene.P[cell] for cell in cells]),
        values=np.array(values).reshape(len(rows), len(cells)),
        rho=np.array(rho),
        classes=scene.classes,
        sizes=np.array(sizes, dtype=np.int64).reshape(len(rows), len(scene.classes)),
        errors=None if results.outcomes["MAVR"].error is None else np.array(errors),
    )


def _values(scene: Scene, cell: Entry, steps: int) -> list[float]:
    row, column = cell
    if row == column:
        typical = float(np.median(np.delete(scene.P.diagonal(), row))) if len(scene.P) > 1 else 1.0
        values = typical * np.geomspace(0.25, 4, steps)
    else:
        limit = np.sqrt(scene.P[row, row] * scene.P[column, column])
        values = limit * np.linspace(-0.9, 0.9, steps).round(6)
    return [float(f"{value:.3g}") + 0.0 for value in values]


def _trial(
    results: Results, entries: list[Entry], values: tuple[float, ...]
) -> tuple[float, list[int], float | None] | None:
    """Return ρ, the class sizes and the error, or None if this P cannot be used."""
    changes = [(*entry, value) for entry, value in zip(entries, values, strict=True)]
    try:
        scene = apply_edit(results.scene, {"op": "entries", "entries": changes})
    except SceneError:
        return None
    outcome = solve(scene, ["MAVR"], results.workspace).outcomes.get("MAVR")
    if outcome is None:
        return None
    return float(outcome.model.rho_), _sizes(scene, outcome), outcome.error


def _sizes(scene: Scene, outcome: Outcome) -> list[int]:
    if scene.marks is None:
        return [int(np.count_nonzero(outcome.predicted == item.id)) for item in scene.classes]
    counts = dict(zip(outcome.class_ids.tolist(), outcome.predicted.sum(axis=0), strict=True))
    return [int(counts.get(item.id, 0)) for item in scene.classes]

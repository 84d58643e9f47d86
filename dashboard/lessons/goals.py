"""What a step asks the reader to bring about, and whether the page shows it now."""

from collections.abc import Callable
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from ...solver.estimators.methods import METHODS
from ...solver.relations import presets_for
from ..analysis.solving import Results, solve
from ..scene.classes import class_named
from ..scene.edits.classes import Name
from ..scene.look import Look
from ..scene.model import Scene, SceneError
from ..scene.packing import Record
from ..scene.settings import Settings

#: The settings that have a control of their own.
SETTINGS = tuple(name for name in Settings.model_fields if name not in ("panels", "standardise"))
CONTROLS = (*SETTINGS, "P", "presets", "chart", "classes", "tools", "reveal", "compare", "undo")
_CONTROL_OF = {"preset": "presets", "pins": "compare"}


def _entry(results: Results, look: Look, first: str, second: str) -> float:
    scene = results.scene
    row, column = (scene.position(class_named(scene, name).id) for name in (first, second))
    return float(scene.P[row, column])


def _preset(results: Results, look: Look) -> str | None:
    P = results.scene.P
    return next((name for name, M in presets_for(len(P)).items() if np.array_equal(M, P)), None)


def _error(results: Results, look: Look, method: str) -> float | None:
    outcome = solve(results.scene, [method], results.workspace, results).outcomes.get(method)
    return None if outcome is None else outcome.error


def _labels(results: Results, look: Look, name: str | None = None) -> int:
    scene = results.scene
    if name is None:
        return int(scene.labelled.sum())
    class_id = class_named(scene, name).id
    if scene.marks is None:
        return int(np.sum(scene.labels == class_id))
    return int(np.sum(scene.marks[:, scene.position(class_id)] > 0))


def _selected(results: Results, look: Look) -> str:
    return results.scene.classes[results.scene.position(look.focus)].name


#: For each thing that a goal can watch: how many names ``of`` may hold, and how it is read.
READINGS: dict[str, tuple[tuple[int, ...], Callable[..., Any]]] = {
    "P": ((2,), _entry),
    "preset": ((0,), _preset),
    "error": ((1,), _error),
    "labels": ((0, 1), _labels),
    "known": ((0,), lambda results, look: len(results.scene.known)),
    "unknown": ((0,), lambda results, look: len(results.scene.unknown)),
    "pins": ((0,), lambda results, look: sum(map(bool, results.scene.pins))),
    "selected": ((0,), _selected),
    "chart": ((0,), lambda results, look: look.chart),
    "figure": ((1,), lambda results, look, name: look.figure.get(name)),
}
_WORDED = {"preset", "selected", "chart", "mode", "graph", "metric", "label_weighting", "loss"}


class Goal(Record):
    """One thing to watch, and the value or the range that earns a tick."""

    text: Name
    watch: str
    of: list[Name] = Field(default=[], max_length=2)
    equals: Annotated[bool | float | str | None, Field(alias="is")] = None
    at_least: float | None = None
    at_most: float | None = None
    #: The control to point at, where that is not the one that is watched.
    control: str | None = None

    @field_validator("watch")
    @classmethod
    def _be_watchable(cls, watch: str) -> str:
        if watch not in (*READINGS, *SETTINGS):
            raise ValueError(f"Choose from {', '.join([*READINGS, *SETTINGS])}")
        return watch

    @model_validator(mode="after")
    def _be_complete(self) -> Self:
        counts = READINGS[self.watch][0] if self.watch in READINGS else (0,)
        if len(self.of) not in counts:
            raise ValueError(
                f"The watched {self.watch} takes {' or '.join(map(str, counts))} names in “of”"
            )
        if (self.equals is None) == (self.at_least is None and self.at_most is None):
            raise ValueError("Give either “is”, or at_least or at_most")
        if (self.watch in _WORDED) != isinstance(self.equals, str):
            raise ValueError(
                f"The watched {self.watch} is {'' if self.watch in _WORDED else 'not '}a word"
            )
        if self.control not in (None, *CONTROLS):
            raise ValueError(f"The control must be one of {', '.join(CONTROLS)}")
        return self

    @property
    def pointed_at(self) -> str | None:
        """The control with which the goal is met, if there is one."""
        return self.control or (
            self.watch if self.watch in CONTROLS else _CONTROL_OF.get(self.watch)
        )

    def check(self, scene: Scene) -> None:
        """Refuse a goal that names what the step's scene does not have."""
        if self.watch == "error" and self.of[0] not in METHODS:
            raise SceneError(f"“of” must name one of {', '.join(METHODS)}")
        if self.watch == "preset" and self.equals not in (presets := presets_for(len(scene.P))):
            raise SceneError(f"the preset must be one of {', '.join(presets)}")
        self.class_ids(scene)

    def class_ids(self, scene: Scene) -> list[int]:
        """Return the classes that the goal is about."""
        names = {"P": self.of, "labels": self.of, "selected": [str(self.equals)]}
        return [class_named(scene, name).id for name in names.get(self.watch, [])]

    def met(self, results: Results, look: Look) -> bool:
        try:
            if self.watch in READINGS:
                value = READINGS[self.watch][1](results, look, *self.of)
            else:
                value = getattr(results.scene.settings, self.watch)
        except SceneError:  # The reader has renamed or removed its class.
            return False
        if value is None or self.equals is not None:
            return value is not None and value == self.equals
        return (self.at_least is None or value >= self.at_least) and (
            self.at_most is None or value <= self.at_most
        )

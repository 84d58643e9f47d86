"""Edits for a lecture: pinning panels to compare them, and playing a setting."""

from typing import Annotated, Literal

from pydantic import Field

from ..model import Pin, Scene, SceneError
from ..pins import with_pin
from ..sweeps import Target, value_at
from .base import Edit
from .parameters import SetEntries, SetSettings

Panel = Annotated[int, Field(ge=0, le=3)]


class SetPin(Edit):
    """Make a panel keep the present settings and P, or follow the controls again."""

    op: Literal["pin"]
    panel: Panel
    on: bool = True

    def apply(self, scene: Scene) -> Scene:
        if self.on == (scene.pins[self.panel] is not None):
            return scene
        return with_pin(scene, self.panel, Pin(scene.settings, scene.P) if self.on else None)


class Compare(Edit):
    """Pin a copy of a panel in the nearest one that is free, so that a change shows beside it."""

    op: Literal["compare"]
    #: By default, the first panel that follows the controls.
    panel: Panel | None = None

    def apply(self, scene: Scene) -> Scene:
        free = [panel for panel, pin in enumerate(scene.pins) if pin is None]
        if len(free) < 2:
            raise SceneError("No panel is free for a copy. Unpin one first.")
        source = free.pop(free.index(self.panel) if self.panel in free else 0)
        methods = scene.settings.panels
        target = min(free, key=lambda panel: (methods[panel] == "MAVR", abs(panel - source)))
        return with_pin(scene, target, Pin(scene.settings, scene.P), methods[source])


class Play(Edit):
    """Put a setting or an entry of P at one place along its path."""

    op: Literal["play"]
    target: Target
    share: float = Field(ge=0, le=1)

    def apply(self, scene: Scene) -> Scene:
        value = value_at(scene, self.target, self.share)
        if isinstance(self.target, tuple):
            return SetEntries(op="entries", entries=[(*self.target, value)]).apply(scene)
        return SetSettings(op="settings", values={self.target: value}).apply(scene)

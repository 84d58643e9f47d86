"""Panels that keep their own settings and P, while the others follow the controls.

A *key* names one result of a scene: a method, as in ``LGC``, or a method under a pinned panel's
settings, as in ``LGC (panel 2)``.
"""

from dataclasses import replace
from typing import Any

from .model import NO_PINS, Pin, Scene


def key_of(scene: Scene, panel: int, method: str | None = None) -> str:
    """Return the key of a panel's result, or of another method's under that panel's settings."""
    method = method or scene.settings.panels[panel]
    return method if scene.pins[panel] is None else f"{method} (panel {panel + 1})"


def panel_keys(scene: Scene) -> list[str]:
    """Return the key of each of the four panels."""
    return [key_of(scene, panel) for panel in range(len(scene.pins))]


def split_key(key: str) -> tuple[str, int | None]:
    """Return a key's method, and its pinned panel if it has one."""
    method, _, number = key.partition(" (panel ")
    return method, int(number[0]) - 1 if number else None


def seen_in(scene: Scene, panel: int | None) -> Scene:
    """Return the scene as a panel solves it: under its own settings and P, if it is pinned."""
    pin = None if panel is None else scene.pins[panel]
    if pin is None:
        return scene
    # These two describe the page and the points, which all panels share.
    shared = scene.settings.model_dump(include={"panels", "standardise"})
    return replace(scene, settings=pin.settings.model_copy(update=shared), P=pin.P, pins=NO_PINS)


def with_pin(scene: Scene, panel: int, pin: Pin | None, method: str | None = None) -> Scene:
    """Return the scene with one panel pinned or let go, and perhaps showing another method."""
    pins, panels = list(scene.pins), list(scene.settings.panels)
    pins[panel], panels[panel] = pin, method or panels[panel]
    settings = scene.settings.model_copy(update={"panels": tuple(panels)})
    return replace(scene, pins=tuple(pins), settings=settings)


def set_everywhere(scene: Scene, **values: Any) -> Scene:
    """Return the scene with these settings in the controls and in every pinned panel."""
    pins = (pin and Pin(pin.settings.model_copy(update=values), pin.P) for pin in scene.pins)
    return replace(scene, settings=scene.settings.model_copy(update=values), pins=tuple(pins))

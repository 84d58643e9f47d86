"""Saying how a panel differs from those that it is compared with."""

from typing import Any

import numpy as np

from ...solver.estimators.methods import METHODS
from ...solver.relations import presets_for
from ..scene.gallery import in_mode
from ..scene.model import Scene
from ..scene.pins import seen_in, split_key
from ..scene.sweeps import Target

_SUBSCRIPTS = str.maketrans("12345", "₁₂₃₄₅")
#: A setting's words: one for each of its choices, or a pattern for its number.
_WORDS: dict[str, str | dict[Any, str]] = {
    "mode": {"robust": "Robust", "published": "As published"},
    "gamma": "γ {}",
    "tau_factor": "τ {} √l",
    "balance": "γ′ {}",
    "graph": {"knn": "self-tuning graph", "local": "local scaling", "gaussian": "Gaussian graph"},
    "n_neighbors": "k {}",
    "sigma": "σ {}",
    "metric": {"euclidean": "Euclidean", "cosine": "cosine"},
    "constrained": {True: "constraint", False: "no constraint"},
    "label_weighting": {"balanced": "balanced labels", "none": "equal labels"},
    "seeding": {True: "seeds", False: "no seeds"},
    "share_seeds": {True: "MAVR's seeds", False: "not MAVR's seeds"},
    "n_prototypes": "size {}",
    "loss": {"l2": "squared loss", "hinge": "hinge loss"},
}


def difference(scene: Scene, key: str) -> str:
    """Return what a pinned result has that the controls have not, or the other way about.

    Only what the method takes counts. Without a difference, the text is empty.
    """
    method, panel = split_key(key)
    own = seen_in(scene, panel)
    pinned = [seen_in(scene, index) for index, pin in enumerate(scene.pins) if pin]
    others = pinned if panel is None else [scene]
    if not others:
        return ""
    # A mode's name stands for its preset, so the other panels are read as if in this one's mode.
    mode = own.settings.mode
    rivals = [each.settings for each in others]
    alike = [each if each.mode == mode else in_mode(each, mode) for each in rivals]
    words = [
        _setting(own, name)
        for name in _WORDS
        if _matters(name, method, own)
        and any(
            getattr(each, name) != getattr(own.settings, name)
            for each in (rivals if name == "mode" else alike)
        )
    ]
    changed = np.any([own.P != other.P for other in others], axis=0)
    if changed.any() and "P" in METHODS[method].parameters:
        words.append(_matrix(own, changed))
    return " · ".join(words)


def title_of(scene: Scene, key: str) -> str:
    """Return a result's method with its `difference`, as in "MAVR · P₃"."""
    return " · ".join(filter(None, (split_key(key)[0], difference(scene, key))))


def reading(scene: Scene, target: Target) -> str:
    """Return a setting or an entry of P with its value, as in "γ 99"."""
    if isinstance(target, str):
        return _setting(scene, target)
    value = scene.P[scene.position(target[0]), scene.position(target[1])]
    return f"{entry_name(scene, target)} {_number(value)}"


def entry_name(scene: Scene, entry: tuple[int, int]) -> str:
    row, column = sorted(map(scene.position, entry))
    return f"P[{scene.classes[row].name}, {scene.classes[column].name}]"


def _matters(name: str, method: str, scene: Scene) -> bool:
    taken = METHODS[method].parameters
    if name in ("sigma", "n_neighbors") and (name == "sigma") != (
        scene.settings.graph == "gaussian"
    ):
        return False
    if name == "share_seeds":
        return "seeding" not in taken
    return name == "mode" or name in taken


def _setting(scene: Scene, name: str) -> str:
    words, value = _WORDS[name], getattr(scene.settings, name)
    if isinstance(words, dict):
        return words[value]
    return words.format("auto" if value is None else _number(value))


def _matrix(scene: Scene, changed: np.ndarray) -> str:
    for name, preset in presets_for(len(scene.P)).items():
        if np.array_equal(preset, scene.P):
            return "P = I" if name == "I" else name.translate(_SUBSCRIPTS)
    ids = [item.id for item in scene.classes]
    entries = [(ids[row], ids[column]) for row, column in np.argwhere(np.triu(changed))]
    return (
        " · ".join(reading(scene, entry) for entry in entries) if len(entries) < 3 else "edited P"
    )


def _number(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.10g}".replace("-", "−")

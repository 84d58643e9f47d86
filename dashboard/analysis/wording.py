"""Text as the page and its figures show it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ..scene.model import Scene, SceneClass

#: The solver names parameters as a script would. These are the controls that set them.
_CONTROLS = {
    'graph="knn"': "“Self-tuning neighbours” under Settings → Graph",
    'graph="local"': "the “Local scaling” graph",
    'graph="gaussian"': "the “Gaussian” graph",
    'Raise C2, or use loss="l2"': "use “Squared” under Settings → PVM's loss",
    "gamma": "γ",
    "tau": "τ",
    "tau_factor": "τ",
    "sigma": "σ",
    "n_neighbors": "k",
    "n_prototypes": "PVM's size",
}
_PARAMETER = re.compile(rf"\b({'|'.join(map(re.escape, _CONTROLS))})(?!\w)")


def in_page_words(message: str) -> str:
    """Return a message of the solver's, naming controls in place of parameters.

    >>> in_page_words('graph="local" is too slow. Try a smaller gamma.')
    'The “Local scaling” graph is too slow. Try a smaller γ.'
    """
    text = _PARAMETER.sub(lambda match: _CONTROLS[match[0]], message)
    return re.sub(r"(^|\. )(the|use)\b", lambda match: match[0].title(), text)


def one_line(text: str, length: int) -> str:
    """Fit text on one line, without the control characters that XML cannot hold."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= length else text[: length - 1] + "…"


def short_names(classes: Sequence[SceneClass], length: int) -> dict[int, str]:
    """Return a name for each class id, cut to about ``length`` and unlike all the others."""
    cut = {item.id: one_line(item.name, length) for item in classes}
    names = dict(cut)
    for item in classes:
        alike = [other.name for other in classes if cut[other.id] == cut[item.id]]
        if len(alike) > 1 and len(item.name) > length:
            shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))
            differs_at = min(len(list(shared)), len(item.name) - length // 2)
            names[item.id] = one_line(item.name, length // 2) + one_line(
                item.name[differs_at:], length // 2
            )
    uses = Counter(names.values())
    return {
        class_id: name if uses[name] == 1 else f"{name} ({place})"
        for place, (class_id, name) in enumerate(names.items(), 1)
    }


def named(scene: Scene, ids: Iterable[int]) -> str:
    """Return the classes' names, quoted, as they stand in a sentence."""
    return listed([f"“{scene.classes[scene.position(each)].name}”" for each in ids])


def listed(words: list[str]) -> str:
    *others, last = words if len(words) <= 4 else [*words[:3], f"{len(words) - 3} more"]
    return f"{', '.join(others)} and {last}" if others else last

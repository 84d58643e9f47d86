"""Which results a visitor is looking at, and so which are worth solving."""

from ..scene.look import Look
from ..scene.model import Scene
from ..scene.pins import panel_keys, split_key


def shown_panels(scene: Scene, look: Look) -> dict[int, str]:
    """Return the key of each panel that is on screen."""
    return {
        index: key for index, key in enumerate(panel_keys(scene)) if look.enlarged in (None, index)
    }


def needed_keys(scene: Scene, look: Look) -> list[str]:
    """Return what the page needs, in the order to solve it: MAVR's panel first."""
    if look.discover:
        return ["MAVR"]
    keys = list(shown_panels(scene, look).values())
    if "disagreement" in look.overlays:
        keys = panel_keys(scene)
    if "novelty" in look.overlays:
        keys.append("MAVR")
    # A panel that follows the controls comes before a pinned one.
    keys.sort(key=lambda key: (key != "MAVR", split_key(key)[1] is not None))
    # The chart and the suggestions are MAVR's, whether or not it has a panel.
    return list(dict.fromkeys([*keys, "MAVR"]))

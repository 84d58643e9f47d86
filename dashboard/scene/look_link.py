"""The zoom and the overlays in a link, after its scene: ``#scene=<token>&show=edges&panel=2``."""

from typing import Any
from urllib.parse import parse_qsl

from .look import Look
from .model import Scene


def look_ending(look: Look, scene: Scene, epoch: int) -> str:
    """Return what follows a link's token; nothing, if the scene is seen as it would first open."""
    view = look.view if look.view and look.view.epoch == epoch else None
    one_class = "response" in look.overlays or scene.marks is not None
    parts = {
        "view": view and ",".join(repr(value) for value in (*view.centre, *view.span)),
        "show": ",".join(sorted(look.overlays)),
        "class": one_class and str(look.focus),
        "panel": look.enlarged is not None and look.enlarged + 1,
        "chart": look.chart != "g" and look.chart,
    }
    return "".join(f"&{name}={value}".replace("+", "") for name, value in parts.items() if value)


def look_in(token: str, epoch: int) -> dict[str, Any]:
    """Return the fields of `Look` that a link's ending sets. A damaged one sets none."""
    parts = dict(parse_qsl(token.partition("&")[2]))
    numbers = parts.get("view", "").split(",")
    try:
        given = {
            "view": {"centre": numbers[:2], "span": numbers[2:], "epoch": epoch}
            if "view" in parts
            else None,
            "overlays": parts["show"].split(",") if "show" in parts else (),
            "enlarged": int(parts["panel"]) - 1 if "panel" in parts else None,
            "chart": parts.get("chart", "g"),
        } | ({"focus": parts["class"]} if "class" in parts else {})
        return (
            Look.model_validate(given).model_dump(mode="json", include=set(given)) if parts else {}
        )
    except ValueError:
        return {}

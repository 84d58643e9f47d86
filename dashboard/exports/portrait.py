"""A portrait as HTML, for Discover and the report alike. The template escapes all users' text."""

import base64
import io
from functools import cache
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from numpy.typing import NDArray
from PIL import Image

from ..analysis.discovery.columns import Columns, readable
from ..analysis.discovery.portrait import Portrait

#: The box of a small plot.
_WIDTH, _HEIGHT = 120, 26
_VALUES = 12


@cache
def templates() -> Environment:
    """Return the templates of this folder."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"readable": readable, "outline": _outline, "percent": "{:.0%}".format}
    return environment


def portrait_html(columns: Columns, portrait: Portrait) -> str:
    """Draw examples, words, traits and make-up. ``data-`` attributes name rows and columns."""
    rows, text = portrait.examples, columns.named("words")[:1]
    quotes = columns.shown(text[0], rows) if text else [""] * len(rows)
    examples = [
        {"row": row, "id": name, "image": image_address(columns, row), "text": quote[:300]}
        for row, name, quote in zip(rows.tolist(), columns.ids(rows), quotes, strict=True)
    ]
    template = templates().get_template("portrait.html")
    return template.render(portrait=portrait, examples=examples, has_text=bool(text))


def row_card(columns: Columns, row: int, wanted: list[str]) -> dict[str, Any]:
    """Return one row's id, image, text and first values, with the ``wanted`` columns among them."""
    rows = np.array([row])
    names = [*columns.named("category", "name")[: _VALUES // 2], *wanted]
    if not (columns.image_shape or columns.named("words")):
        names += [*columns.named("number"), *columns.features]
    values = ((name, columns.shown(name, rows)[0]) for name in list(dict.fromkeys(names))[:_VALUES])
    return {
        "title": columns.title(row),
        "image": image_address(columns, row),
        "texts": [columns.shown(name, rows)[0][:2000] for name in columns.named("words")],
        "values": [(name, value[:200]) for name, value in values if value],
    }


def image_address(columns: Columns, row: int) -> str | None:
    """Return the row as a PNG in a data URL, dark on light, if its features are pixels."""
    if columns.image_shape is None:
        return None
    pixels = columns.scene.points[row].reshape(columns.image_shape)
    light = 255 * (pixels.max() - pixels) / (np.ptp(pixels) or 1)
    file = io.BytesIO()
    Image.fromarray(light.astype(np.uint8)).save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode("ascii")


def _outline(counts: NDArray[np.integer]) -> str:
    """Return the SVG path of a histogram that fills the box."""
    tops, step = _HEIGHT * (1 - 0.95 * counts / counts.max()), _WIDTH / len(counts)
    return f"M0 {_HEIGHT}" + "".join(f"V{top:.1f}h{step:g}" for top in tops) + f"V{_HEIGHT}z"

"""Play's sweep as a GIF, which every slide program shows."""

import io
from collections.abc import Iterator, Sequence
from typing import get_args

import numpy as np
from PIL import Image

from ..analysis.differences import entry_name, reading
from ..analysis.solving import Results, solve
from ..scene.edits import apply_edit
from ..scene.model import Scene
from ..scene.sweeps import Setting, Target
from .sheet import Sheet, ground_for, one_line, sheet
from .slides import frames

#: Each frame is a solve, and the visitor waits for all of them.
MAX_POINTS = 20_000
_FRAMES = 25
_FRAME_MS, _END_MS = 240, 1200
_NAMES = ("γ smoothness", "τ norm", "γ′ balance", "k neighbours", "σ width")


def targets(scene: Scene) -> dict[Target, str]:
    """Return what can be swept in a scene, with the name of each."""
    found: dict[Target, str] = dict(zip(get_args(Setting), _NAMES, strict=True))
    del found["n_neighbors" if scene.settings.graph == "gaussian" else "sigma"]
    ids = [item.id for item in scene.classes]
    entries = [(row, column) for count, row in enumerate(ids, 1) for column in ids[:count]]
    return found | {entry: entry_name(scene, entry) for entry in entries}


def regions_gif(results: Results, methods: Sequence[str], target: Target) -> bytes:
    """Return the methods' regions along a target's path, at 1280 × 720, in a loop."""
    slides = list(_slides(results, methods, target)) or [("", sheet(results, methods))]
    pictures = list(frames(slides))
    # One palette for all frames, so that what stays the same does not flicker.
    sample = Image.fromarray(np.vstack([picture[::3, ::3] for picture in pictures[::4]]))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        Image.fromarray(picture).quantize(palette=palette, dither=Image.Dither.NONE)
        for picture in pictures
    )
    lengths = [_END_MS if index in (0, len(rest)) else _FRAME_MS for index in range(len(pictures))]
    file = io.BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=lengths, loop=0)
    return file.getvalue()


def _slides(
    results: Results, methods: Sequence[str], target: Target
) -> Iterator[tuple[str, Sheet]]:
    """Yield a heading and a sheet for each value at which every method has an answer."""
    start, ground = results.scene, ground_for(results.scene, methods)
    for share in np.linspace(0, 1, _FRAMES).tolist():
        scene = apply_edit(start, {"op": "play", "target": target, "share": share})
        results = solve(scene, methods, results.workspace, results)
        if not results.outcomes.keys() >= set(methods):
            continue
        heading = one_line(reading(scene, target), 60)
        if "MAVR" in methods:
            heading += f"      MAVR's ρ {results.outcomes['MAVR'].model.rho_:.2g}".replace(
                " -", " −"
            )
        yield heading, sheet(results, methods, ground)

import io

import numpy as np
from PIL import Image, ImageSequence

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.exports import animation
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene


def test_the_following_panel_moves_and_the_pinned_one_stays(monkeypatch):
    monkeypatch.setattr(animation, "_FRAMES", 3)
    scene = apply_edit(first_scene(), {"op": "compare"})
    assert animation.targets(scene)[2, 0] == "P[A, unknown 1]"
    content = animation.regions_gif(solve(scene), ["MAVR", "MAVR (panel 2)"], (2, 0))
    gif = Image.open(io.BytesIO(content))
    first, _, last = (np.array(each.convert("RGB"), int) for each in ImageSequence.Iterator(gif))
    assert (gif.size, gif.info["loop"]) == ((1280, 720), 0)
    changed = abs(first - last).max(axis=2)[200:520] > 10
    assert changed[:, :620].mean() > 0.05 and not changed[:, 660:].any()

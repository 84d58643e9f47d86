import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.figures.ellipse import ellipse_figure
from volumelab.dashboard.figures.lessons import scene_figure
from volumelab.dashboard.lessons.volumes import ellipse
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.importing import example_scene

from .student import Seen, step

NAMES = ["volumes", "stability", "accuracy", "nystrom", "landscape", "losses"]
START = step("bounds", 2)
FEW = generated_scene("moons", 10)
#: What a reader may turn a step's scene into.
SCENES = {
    "relabelled": START.click((0, 0), "A").scene,
    "class removed": START.edit("remove_class", class_id=2).scene,
    "other panels": START.set(panels=["LGC"] * 4, n_prototypes=1).scene,
    "unknown class": generated_scene("row", 40, unknown=1),
    "one class": generated_scene("moons", 20, unknown=1),
    "table": example_scene("iris"),
    "one place": replace(FEW, points=np.zeros((10, 2))),
}


def assert_drawable(drawing):
    sent = json.loads(json.dumps(drawing.figure, allow_nan=False).replace("transparent", "white"))
    assert len(go.Figure(sent).data) >= 1
    assert "nan" not in drawing.text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_a_figure_follows_whatever_the_scene_becomes(name, scene):
    assert_drawable(scene_figure(name, solve(scene), START.scene))


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (blank_scene(), "Draw some points"),
        (generated_scene("moons", 1_001), "at most 1,000 points"),
        (Seen(FEW).edit("multilabel", on=True).scene, "one label for each"),
        (replace(FEW, labels=FEW.truth), "unlabelled points"),
    ],
    ids=["blank", "large", "multi-label", "all labelled"],
)
def test_a_scene_that_allows_no_figure_says_why(scene, message):
    with pytest.raises(ValueError, match=message):
        scene_figure("stability", solve(scene, ["MAVR"]), START.scene)


@pytest.mark.parametrize("w", [0.6, -0.6])
def test_v1_is_the_long_axis(w):
    notes = {
        note["text"]: note for note in ellipse_figure(ellipse(w)).figure["layout"]["annotations"]
    }
    assert np.hypot(notes["v₁"]["x"], notes["v₁"]["y"]) == pytest.approx(0.4**-0.5)


def test_the_ellipse_has_a_reading_for_each_direction():
    drawing = ellipse_figure(ellipse(0.6))
    assert_drawable(drawing)
    assert len(drawing.readings) == 360
    assert drawing.readings[225]["text"] == "V(h) = 0.40. h is in C₃, of volume 1.38."
    assert drawing.readings[90] == {
        "V": pytest.approx(1),
        "rim": pytest.approx([0, 1]),
        "text": "V(h) = 1.00. h is on a border.",
    }

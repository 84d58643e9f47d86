from dataclasses import replace

import numpy as np
import pytest

from volumelab.dashboard.analysis.framing import fitted_view, window_of
from volumelab.dashboard.analysis.regions import Ground
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.live.picture import Painter
from volumelab.dashboard.live.wire import pack
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene
from volumelab.dashboard.scene.importing import example_scene
from volumelab.dashboard.scene.look import Look
from volumelab.dashboard.scene.model import NONE


def ground_of(scene):
    return Ground(scene, window_of(fitted_view(scene.shown, 0), (480, 320)))


def cells_of(ground, points):
    centres = ground.window.centres()
    return np.array([abs(centres - point).max(axis=1).argmin() for point in points])


@pytest.mark.parametrize("scene", [generated_scene("touching", 150), example_scene("wine")])
def test_every_point_lies_in_a_region_of_its_own_class(scene):
    ground = ground_of(scene)
    cells = cells_of(ground, scene.shown)
    alone = np.bincount(cells)[cells] == 1
    for outcome in solve(scene).outcomes.values():
        shaded = ground.regions(outcome).class_ids[cells]
        assert np.array_equal(shaded[alone], outcome.predicted[alone])


def test_regions_are_the_models_own_predictions_and_fade_away_from_the_data():
    ground = ground_of(first_scene())
    outcome = solve(first_scene()).outcomes["MAVR"]
    shading = ground.regions(outcome)
    assert np.mean(shading.class_ids == outcome.model.predict(ground.window.centres())) > 0.999
    near, far = shading.strength[cells_of(ground, [[-4, 0], [-4, 3.4]])]
    assert near > 3 * far


def test_a_blob_that_no_label_reaches_is_grey():
    blob = np.random.default_rng(0).normal(size=(40, 2))
    scene = apply_edit(
        blank_scene(), {"op": "draw", "points": [*blob.tolist(), *(blob + 40).tolist()]}
    )
    scene = apply_edit(scene, {"op": "label", "at": blob[0].tolist(), "class_id": 1})
    ground = ground_of(scene)
    shading = ground.regions(solve(scene).outcomes["LGC"])
    assert shading.class_ids[cells_of(ground, [[0, 4], [40, 36]])].tolist() == [1, NONE]


@pytest.mark.parametrize("stray", [1e6, -1.7e308])
def test_a_stray_value_of_any_size_can_be_shown(stray):
    points = first_scene().points.copy()
    points[5, 0] = stray
    results = solve(replace(first_scene(), points=points))
    picture = Painter().paint(results, Look(), epoch=0)
    assert np.isfinite(picture["window"]).all()
    assert pack(picture)


@pytest.mark.parametrize("size", [4, 9, 200])
def test_regions_that_follow_edits_equal_fresh_ones(size):
    random = np.random.default_rng(size)
    points = random.normal(size=(size, 2))
    scene = apply_edit(blank_scene(), {"op": "draw", "points": points.tolist()})
    ground = ground_of(scene)
    for _ in range(30):
        at, other = scene.points[random.integers(len(scene.points), size=2)].tolist()
        edits = [
            {"op": "move", "at": at, "to": (at + random.normal(size=2) / 5).tolist()},
            {"op": "move", "at": at, "to": other},
            {"op": "draw", "points": [other, random.normal(size=2).tolist()]},
            {"op": "erase", "path": [at], "radius": 0.1},
        ]
        edited = apply_edit(scene, edits[random.integers(4)])
        scene = edited if len(edited.points) else scene
        ground, fresh = (Ground(scene, ground.window, earlier=each) for each in (ground, None))
        values = np.sin(3 * scene.points)
        np.testing.assert_allclose(ground.spread(values), fresh.spread(values), atol=1e-12)

import numpy as np
import pytest

from volumelab.dashboard.live.desks import Desk
from volumelab.dashboard.live.requests import Numbered
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.invariants import check_scene
from volumelab.datasets import GENERATORS

from .strategies import assert_same


def varying(scene, **changes):
    return {"op": "generate", **vars(scene.recipe), **changes}


def worked_on(name):
    scene = generated_scene(name, per_class=2)
    scene = apply_edit(scene, {"op": "draw", "points": [[50, 50], [51, 50]]})
    return apply_edit(scene, {"op": "label", "at": [51, 50], "class_id": 1})


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("change", [{"noise": 0.11}, {"size": 10}, {"size": 900}, {"seed": 4}])
def test_drawn_points_and_every_label_outlast_the_gallerys_controls(name, change):
    scene = worked_on(name)
    after = apply_edit(scene, varying(scene, **change))
    check_scene(after)
    assert after.points[-2:].tolist() == [[50, 50], [51, 50]]
    assert after.labels[-2:].tolist() == [-1, 1]
    assert len(after.points) >= after.recipe.size + 2
    pairs = [
        sorted(zip(s.labels[s.labelled], s.truth[s.labelled], strict=True)) for s in (scene, after)
    ]
    assert pairs[0] == pairs[1]


def test_noise_and_back_is_the_same_scene_with_erased_points_still_erased():
    scene = worked_on("moons")
    scene = apply_edit(scene, {"op": "erase", "path": [scene.points[0].tolist()], "radius": 0.3})
    noisy = apply_edit(scene, varying(scene, noise=0.3))
    assert len(noisy.points) == len(scene.points) < 300
    assert not np.array_equal(noisy.points, scene.points)
    assert_same(apply_edit(noisy, varying(scene)), scene)


def test_several_labels_for_one_point_are_carried_too():
    scene = apply_edit(worked_on("blobs"), {"op": "multilabel", "on": True})
    after = apply_edit(scene, varying(scene, size=100))
    assert after.marks.sum(axis=0).tolist() == scene.marks.sum(axis=0).tolist()


def test_dragging_the_size_down_and_back_changes_nothing():
    scene = worked_on("blobs")
    desk = Desk.of(scene)
    for size in (100, 10, 300):
        desk = desk.after(Numbered(number=1, gesture="drag", edit=varying(scene, size=size)))
    assert_same(desk.scene, scene)

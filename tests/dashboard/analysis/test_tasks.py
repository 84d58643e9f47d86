import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import generated_scene


def norm_of_response(scene, factor):
    scene = apply_edit(scene, {"op": "settings", "values": {"tau_factor": factor}})
    return np.linalg.norm(solve(scene, ["MAVR"]).outcomes["MAVR"].model.response_)


@pytest.mark.parametrize("multilabel", [False, True])
def test_the_norm_follows_its_slider_without_a_jump(multilabel):
    scene = generated_scene("corners", 80, unknown=1)
    if multilabel:
        at = scene.points[scene.labels == 0][0].tolist()
        scene = apply_edit(scene, {"op": "multilabel", "on": True})
        scene = apply_edit(scene, {"op": "label", "at": at, "class_id": 1})
    assert norm_of_response(scene, 1.1) == pytest.approx(1.1 * norm_of_response(scene, 1))

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import blank_scene, generated_scene
from volumelab.dashboard.scene.sweeps import Setting

SCENE = generated_scene("corners", 40)


def played(scene, target):
    """Return the scenes of a sweep in which each step starts from the last."""
    edits = ({"op": "play", "target": target, "share": share} for share in np.linspace(0, 1, 12))
    return [scene := apply_edit(scene, edit) for edit in edits]


@pytest.mark.parametrize("scene", [SCENE, blank_scene()])
@pytest.mark.parametrize("name", get_args(Setting))
def test_a_setting_rises_through_valid_values(scene, name):
    values = [getattr(each.settings, name) for each in played(scene, name)]
    assert values == sorted(values) and values[-1] >= 49 * values[0] > 0


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("entry", [(3, 1), (0, 2), (2, 2)])
def test_an_entry_rises_and_p_stays_positive_definite(seed, entry):
    root = np.random.default_rng(seed).normal(size=(4, 4))
    scene = replace(SCENE, P=root @ root.T + 0.05 * np.eye(4))
    path = [each.P for each in played(scene, entry)]
    assert all(np.linalg.eigvalsh(P)[0] > 0 for P in path)
    assert (np.diff([P[entry] for P in path]) > 0).all()
    if entry[0] != entry[1]:
        for end, other in (path[0], path[-1]), (path[-1], path[0]):
            assert np.linalg.eigvalsh(end + 0.05 * (end - other))[0] < 0


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("name", ["digits", "iris", "wine"])
def test_the_path_of_sigma_passes_the_automatic_width_in_any_number_of_dimensions(name, metric):
    scene = apply_edit(SCENE, {"op": "example", "name": name})
    scene = apply_edit(scene, {"op": "settings", "values": {"graph": "gaussian", "metric": metric}})
    first, *_, last = (each.settings.sigma for each in played(scene, "sigma"))
    assert first < solve(scene, ["LGC"]).outcomes["LGC"].model.sigma_ < last

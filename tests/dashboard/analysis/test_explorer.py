import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from volumelab.dashboard.analysis.explorer import sweep
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.figures.explorer import figure
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import blank_scene, first_scene
from volumelab.dashboard.scene.model import SceneError

ENTRIES = [[(2, 0)], [(2, 2)], [(2, 0), (2, 1)], [(2, 0), (2, 2)]]


@pytest.mark.parametrize("entries", ENTRIES, ids=str)
def test_a_click_on_the_plot_gives_the_result_that_it_showed(entries):
    swept = sweep(solve(first_scene()), entries)
    drawn = json.loads(json.dumps(figure(swept), allow_nan=False))
    assert go.Figure(drawn).data
    for trace in drawn["data"]:
        assert trace["customdata"] == swept.values.tolist()
        assert trace["x"] == swept.values[:, 0].tolist()
    for index in (0, len(swept.values) // 3, -1):
        values = drawn["data"][0]["customdata"][index]
        changes = [[*entry, value] for entry, value in zip(entries, values, strict=True)]
        scene = apply_edit(first_scene(), {"op": "entries", "entries": changes})
        outcome = solve(scene, ["MAVR"]).outcomes["MAVR"]
        assert swept.rho[index] == outcome.model.rho_
        assert swept.errors[index] == outcome.error
        assert swept.sizes[index].tolist() == np.bincount(outcome.predicted, minlength=3).tolist()


def test_exactly_the_invalid_matrices_are_left_out():
    values = sweep(solve(first_scene()), [(2, 0), (2, 1)]).values
    grid = [(a, b) for a in np.unique(values) for b in np.unique(values)]
    assert values.tolist() == [[a, b] for a, b in grid if a**2 + b**2 < 1]
    assert len(values) < len(grid)


def test_an_entry_and_its_mirror_image_are_one():
    assert sweep(solve(first_scene()), [(2, 0), (0, 2)]).values.shape[1] == 1


@pytest.mark.parametrize("entries", ENTRIES[::2], ids=str)
def test_no_truth_means_no_error_and_names_stay_text(entries):
    scene = replace(first_scene(), truth=np.full(300, -1, dtype=np.int16))
    scene = apply_edit(scene, {"op": "set_class", "class_id": 2, "name": "<a href=x>$y$"})
    drawn = json.dumps(figure(sweep(solve(scene), entries)))
    assert "&lt;a href" in drawn
    assert not any(text in drawn for text in ("error", "<a", "$"))


def test_a_multi_label_scene_counts_each_label():
    results = solve(apply_edit(first_scene(), {"op": "multilabel", "on": True}))
    swept = sweep(results, [(0, 1)])
    (sizes,) = swept.sizes[swept.values[:, 0] == 0]
    assert sizes.tolist() == [*results.outcomes["MAVR"].predicted.sum(axis=0)[:2], 0]


def test_what_cannot_be_swept_says_why():
    with pytest.raises(SceneError, match="can solve"):
        sweep(solve(blank_scene()), [(0, 1)])
    with pytest.raises(SceneError, match="one or two"):
        sweep(solve(first_scene()), [])
    with pytest.raises(SceneError, match="no longer exists"):
        sweep(solve(first_scene()), [(0, 7)])

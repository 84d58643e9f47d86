import re

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.figures.curves import secular_figure
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene


def read(text):
    text = re.sub("10(?=[⁻⁰¹²³⁴-⁹])", "1e", text)
    return float(text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))


@pytest.mark.parametrize("values", [{}, {"gamma": 1}, {"tau_factor": 30}, {"tau_factor": 0.1}])
def test_the_root_can_be_read_off_the_axis(values):
    scene = apply_edit(first_scene(), {"op": "settings", "values": values})
    model = solve(scene, ["MAVR"]).outcomes["MAVR"].model
    figure = secular_figure(model.secular_)
    axis, root = figure["layout"]["xaxis"], figure["data"][-1]
    ticks = {
        at: read(text) for at, text in zip(axis["tickvals"], axis["ticktext"], strict=True) if text
    }
    nearest = ticks[min(ticks, key=lambda at: abs(at - root["x"][0]))]
    assert 0.3 < nearest / model.rho_ < 3.3
    assert read(root["text"][0]) == pytest.approx(model.rho_, rel=0.01)
    assert np.diff(list(ticks)).min() > np.ptp(axis["range"]) / 10.5

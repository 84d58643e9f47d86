"""The explorer's figures make no more of a change than it is."""

from dataclasses import replace

import numpy as np

from volumelab.dashboard.analysis.explorer import sweep
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.figures.explorer import figure
from volumelab.dashboard.scene.gallery import first_scene


def steady(entries):
    swept = sweep(solve(first_scene(), ["MAVR"]), entries)
    return figure(replace(swept, rho=np.linspace(-0.25001, -0.25, len(swept.rho))))


def test_a_steady_rho_is_a_flat_line_and_a_map_of_one_colour():
    assert steady([(2, 0)])["layout"]["yaxis"]["rangemode"] == "tozero"
    maps = steady([(2, 0), (2, 1)])
    assert set(maps["data"][-1]["marker"]["color"]) == {-0.25}
    assert maps["layout"]["annotations"][-1]["text"] == "ρ<br>−0.25"

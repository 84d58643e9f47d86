"""Theorem 2's bracket on a ruler that stays still, so that the eye can see it shrink."""

import numpy as np

from ..analysis.palette import ACCENT, QUIET
from ..analysis.solving import Results
from .lesson_style import Drawing, axis, dots, frame, line

_LEFT, _RIGHT, _TOP = -1.1, 0.05, 3.0


def bracket_figure(results: Results) -> Drawing:
    """Draw g(ρ) left of its first pole, on linear axes that are the same for every scene."""
    secular = results.outcomes["MAVR"].model.secular_
    lower, upper = secular.bracket
    rhos = upper - np.geomspace(upper - _LEFT, 1e-9, 240)
    heights = np.minimum(secular.g(rhos) / secular.tau**2, 2 * _TOP)
    band = line([lower, lower, upper, upper], [-2, _TOP, _TOP, -2], ACCENT, width=0)
    traces = [
        band | {"fill": "toself", "fillcolor": "rgba(95,108,240,0.2)"},
        line([_LEFT, _RIGHT], [0, 0], QUIET, width=1),
        line(rhos, heights, ACCENT),
        dots([secular.rho], [0], ACCENT, size=10),
    ]
    across = axis("ρ", range=[_LEFT, _RIGHT], dtick=0.2)
    up = axis("g(ρ) / τ²", range=[-1.2, _TOP], dtick=1)
    text = f"The band is {upper - lower:.2g} wide, and ρ is {secular.rho:.2g}."
    return Drawing(frame(traces, across, up, 170), text.replace(" -", " −"))

"""The ρ curves: g(ρ) with its poles and root, and ρ against γ and against τ.

These are redrawn during a drag, so they are Plotly's plain dictionaries, which skip the checks
that make ``plotly.graph_objects`` slow.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..analysis.palette import ACCENT, CONTRAST, GRID, QUIET

Figure = dict[str, Any]

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_POLES = 4
#: As many numbers as fit along the axis of ρ.
_MOST_TEXTS = 10
#: g is drawn up to this multiple of τ².
_CEILING = 300.0


def _power(exponent: int, sign: int = 1) -> str:
    size = (
        f"{10.0**exponent:g}"
        if abs(exponent) < 3
        else "10" + f"{exponent}".translate(_SUPERSCRIPTS)
    )
    return size if sign > 0 else f"−{size}"


def _axis(title: str, **options: Any) -> Figure:
    plain = {"zeroline": False, "gridcolor": GRID, "fixedrange": True, "tickangle": 0}
    return {"title": {"text": title}, **plain, **options}


def _figure(traces: list[Figure], xaxis: Figure, yaxis: Figure) -> Figure:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    legend |= {
        "itemclick": False,
        "itemdoubleclick": False,
        "itemwidth": 30,
        "traceorder": "normal",
    }
    margin = {"l": 52, "r": 10, "t": 26, "b": 36}
    layout = {"xaxis": xaxis, "yaxis": yaxis, "legend": legend, "margin": margin}
    return {"data": traces, "layout": layout | {"showlegend": True, "hovermode": "closest"}}


def _line(name: str, x: Any, y: Any, legend: bool = False, **line: Any) -> Figure:
    data = {"name": name, "x": list(x), "y": list(y), "showlegend": legend}
    return {"type": "scatter", "mode": "lines", "line": line, "hoverinfo": "skip", **data}


def _marks(name: str, x: Any, y: Any, rho: Sequence[float], **marker: Any) -> Figure:
    data = {"name": name, "x": list(x), "y": list(y), "customdata": list(rho)}
    hover = f"{name}: ρ = %{{customdata:.4g}}<extra></extra>"
    return {"type": "scatter", "mode": "markers", "marker": marker, "hovertemplate": hover, **data}


def secular_figure(secular: Any, bavr_roots: Sequence[float] = ()) -> Figure:
    """Plot g(ρ) on axes that are linear near 0 and logarithmic beyond it.

    Parameters
    ----------
    secular : the ``secular_`` of a fitted MAVR
    bavr_roots : BAVR's ρ for each class
    """
    poles, (lower, upper) = secular.poles(_POLES), secular.bracket
    sizes = [abs(rho) for rho in (secular.rho, upper - lower, 1.0) if rho]
    unit = 10 ** np.floor(np.log10(min(sizes)) - 0.7)

    def place(rho: Any) -> Any:
        return np.arcsinh(np.asarray(rho, dtype=float) / unit).tolist()

    left = place(3 * min(lower, -1.0, *bavr_roots))
    right = max(place(1.5 * poles[-1]), -left / 2)
    near = np.add.outer(place(poles), np.outer([-1, 1], [0.05, 0.02, 5e-3, 1e-3, 1e-6])).ravel()
    x = np.sort(np.r_[np.linspace(left, right, 160), near, place([secular.rho])])
    height = np.arcsinh(np.minimum(secular.g(unit * np.sinh(x)) / secular.tau**2, 10 * _CEILING))
    bottom, top = -1.2, float(np.arcsinh(_CEILING))

    bracket = _line("bracket", np.repeat(place([lower, upper]), 2), [bottom, top, top, bottom])
    bracket |= {"fill": "toself", "fillcolor": "rgba(95,108,240,0.14)", "line": {"width": 0}}
    walls = [value for pole in place(poles) for value in (pole, pole, None)]
    traces = [
        bracket,
        _line("zero", [left, right], [0, 0], color=QUIET, width=1),
        _line("poles", walls, [bottom, top, None] * len(poles), color=QUIET, width=1, dash="dot"),
        _line("g", x.tolist(), np.nan_to_num(height, nan=top).tolist(), color=ACCENT, width=2),
        _marks("LGC", place([-1.0]), [0], [-1.0], color=QUIET, size=9, symbol="square"),
        _marks(
            "BAVR",
            place(bavr_roots),
            [0] * len(bavr_roots),
            bavr_roots,
            symbol="line-ns",
            size=15,
            line={"color": CONTRAST, "width": 2},
        ),
        _marks("MAVR", place([secular.rho]), [0], [secular.rho], color=ACCENT, size=10),
    ]
    traces[-1] |= {"mode": "markers+text", "textposition": "top left"}
    traces[-1] |= {"text": [f"{secular.rho:.3g}".replace("-", "−")]}
    ticks = _decades(unit, left, right, place(secular.rho))
    xaxis = _axis("ρ", range=[left, right], tickvals=list(ticks), ticktext=list(ticks.values()))
    levels = {
        "tickvals": np.arcsinh([-1, 0, 10, 100]).tolist(),
        "ticktext": ["−1", "0", "10", "100"],
    }
    return _figure(traces, xaxis, _axis("g(ρ) / τ²", range=[bottom, top], **levels))


def _decades(unit: float, left: float, right: float, root: float) -> dict[float, str]:
    """Return a tick at 0 and at each power of ten. Those nearest the root get their text first."""
    powers = {
        float(np.arcsinh(sign * 10.0**exponent / unit)): _power(exponent, sign)
        for exponent in range(round(np.log10(unit)) + 1, 40)
        for sign in (-1, 1)
    }
    ticks = {0.0: "0"}
    for at in sorted(powers, key=lambda at: abs(at - root)):
        if left <= at <= right:
            room = min(abs(at - other) for other, text in ticks.items() if text)
            ticks[at] = powers[at] if room > (right - left) / _MOST_TEXTS else ""
    return dict(sorted(ticks.items()))


def path_figure(
    title: str, values: Sequence[float], rhos: Sequence[float], now: tuple[float, float]
) -> Figure:
    """Plot MAVR's ρ against a parameter, with the present value and ρ, ``now``, marked.

    The axis of ρ is logarithmic and downward. A ρ of 0, the hard case, runs along its top.
    """
    sizes = abs(np.r_[rhos, now[1], 1.0])
    least = sizes[sizes > 0].min() / (100 if (sizes == 0).any() else 1)
    *path, marked, _ = (-np.log10(np.maximum(sizes, least))).tolist()
    low, high = min(*path, marked, 0) - 0.4, max(*path, marked, 0) + 0.4
    stride = 1 + int((high - low) / 5)
    levels = [level for level in range(int(low), int(high) + 1) if level % stride == 0]
    ticks = {
        level: _power(-level, -1) for level in levels if level < -np.log10(least) - 1 or sizes.all()
    }
    if not sizes.all():
        ticks[-np.log10(least)] = "0"
    curve = _line("MAVR", values, path, legend=True, color=ACCENT, width=2)
    curve |= {"customdata": list(rhos), "hoverinfo": "all"}
    curve["hovertemplate"] = "%{x:.3g}: ρ = %{customdata:.4g}<extra></extra>"
    traces = [
        curve,
        _line("LGC", [values[0], values[-1]], [0, 0], True, color=QUIET, width=1.5, dash="dash"),
        _marks("now", [now[0]], [marked], [now[1]], color=ACCENT, size=10),
    ]
    yaxis = _axis("ρ", range=[low, high], tickvals=list(ticks), ticktext=list(ticks.values()))
    return _figure(traces, _axis(title, type="log", exponentformat="power", dtick=2), yaxis)

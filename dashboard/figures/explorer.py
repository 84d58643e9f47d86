"""The P explorer's Plotly figure. Each point's ``customdata`` holds its values of the entries."""

from html import escape
from typing import Any

import numpy as np

from ..analysis import palette
from ..analysis.explorer import Sweep
from ..analysis.wording import short_names

Json = dict[str, Any]

_GRID = "rgba(128,136,150,0.22)"
_RHO, _ERROR = "#8a6fe8", "#d9482b"
_LONGEST_NAME, _MOST_CLASSES = 14, 9


def figure(sweep: Sweep) -> Json:
    """Return curves for one swept entry, or small maps for two, as a JSON-safe dict."""
    data, layout = _curves(sweep) if len(sweep.entries) == 1 else _maps(sweep)
    shared = {
        "customdata": sweep.values.tolist(),
        "text": _descriptions(sweep),
        "hoverinfo": "text",
    }
    return {
        "data": [{"type": "scatter", **shared, **trace} for trace in data],
        "layout": {"showlegend": False, "hovermode": "closest", "font": {"size": 10}, **layout},
    }


def _curves(sweep: Sweep) -> tuple[list[Json], Json]:
    sizes = [
        (sweep.sizes[:, column], palette.colour(item.id), palette.shape(item.id))
        for column in _changing(sweep)
        for item in [sweep.classes[column]]
    ]
    panels: dict[str, list[tuple[np.ndarray, str, str]]] = {"ρ": [(sweep.rho, _RHO, "circle")]}
    if sweep.errors is not None:
        panels["error %"] = [(100 * sweep.errors, _ERROR, "circle")]
    panels["points"] = sizes
    # The class sizes, at the top, get twice the height of the others.
    edges = np.append(np.arange(len(panels)), len(panels) + 1) / (len(panels) + 1)
    current = float(sweep.current[0])
    marker = {"type": "line", "yref": "paper", "x0": current, "x1": current, "y0": 0, "y1": 1}
    data: list[Json] = []
    layout: Json = {
        "margin": {"l": 52, "r": 8, "t": 4, "b": 34},
        "hoverdistance": 40,
        "xaxis": _axis(_entry_name(sweep, 0)),
        "shapes": [{**marker, "line": {"color": palette.NO_EVIDENCE, "width": 1.5, "dash": "dot"}}],
    }
    for index, (title, curves) in enumerate(panels.items()):
        suffix = _suffix(index)
        domain = [float(edges[index]), float(edges[index + 1]) - 0.04]
        layout[f"yaxis{suffix}"] = {
            **_axis(title),
            "domain": domain,
            "nticks": 3,
            "rangemode": "tozero",
        }
        data += [
            {
                "x": sweep.values[:, 0].tolist(),
                "y": values.tolist(),
                "yaxis": f"y{suffix}",
                "mode": "lines+markers",
                "line": {"color": colour, "width": 1.5},
                "marker": {"size": 5, "symbol": symbol},
            }
            for values, colour, symbol in curves
        ]
    return data, layout


def _maps(sweep: Sweep) -> tuple[list[Json], Json]:
    involved = [item for entry in sweep.entries for item in entry]
    watched = max(involved, key=lambda item: (not item.known, involved.count(item)))
    sizes = sweep.sizes[:, sweep.classes.index(watched)].astype(float)
    panels = {f"points in {_names(sweep)[watched.id]}": (sizes, palette.colour(watched.id))}
    if sweep.errors is not None:
        panels["error %"] = (100 * sweep.errors, _ERROR)
    # The colours span the values, so they must not show differences that the key cannot.
    panels["ρ"] = (np.array([float(f"{rho:.3g}") for rho in sweep.rho]), _RHO)
    data: list[Json] = []
    layout: Json = {
        "margin": {"l": 44, "r": 4, "t": 34, "b": 34},
        "yaxis": _value_axis(sweep, 1, _entry_name(sweep, 1)),
        "annotations": [],
    }
    for index, (title, (values, colour)) in enumerate(panels.items()):
        suffix, left, right = _suffix(index), index / len(panels), (index + 0.93) / len(panels)
        name = _entry_name(sweep, 0) if index == (len(panels) - 1) // 2 else ""
        layout[f"xaxis{suffix}"] = {**_value_axis(sweep, 0, name), "domain": [left, right]}
        place = {"xref": "paper", "yref": "paper", "x": (left + right) / 2, "y": 1}
        anchors = {"xanchor": "center", "yanchor": "bottom", "showarrow": False}
        layout["annotations"].append({"text": f"{title}<br>{_span(values)}", **place, **anchors})
        chosen = np.isclose(sweep.values, sweep.current).all(axis=1)
        marker = {
            "symbol": "square",
            "size": 11,
            "color": values.tolist(),
            "colorscale": [[0, _GRID], [1, colour]],
            "line": {"color": palette.NO_EVIDENCE, "width": (2.5 * chosen).tolist()},
        }
        x, y = sweep.values.T.tolist()
        data.append({"x": x, "y": y, "xaxis": f"x{suffix}", "mode": "markers", "marker": marker})
    return data, layout


def _span(values: np.ndarray) -> str:
    """Return the least and the greatest value, or the only one. Counts are written in full."""
    ends = np.unique([values.min(), values.max()]) if values.size else ()
    texts = (f"{end:,.0f}" if abs(end) >= 100 else f"{end:.3g}" for end in ends)
    return " to ".join(texts).replace("-", "−")


def _descriptions(sweep: Sweep) -> list[str]:
    texts, names, columns = [], _names(sweep), _changing(sweep)
    entries = [_entry_name(sweep, index) for index in range(len(sweep.entries))]
    for row, values in enumerate(sweep.values):
        lines = [f"{entry} = {value:g}" for entry, value in zip(entries, values, strict=True)]
        lines.append(f"ρ = {sweep.rho[row]:.3g}")
        if sweep.errors is not None:
            lines[-1] += f", error {sweep.errors[row]:.1%}"
        sizes = [f"{names[sweep.classes[each].id]}: {sweep.sizes[row, each]:,}" for each in columns]
        lines += [", ".join(sizes[start : start + 3]) for start in range(0, len(sizes), 3)]
        texts.append("<br>".join(lines))
    return texts


def _changing(sweep: Sweep) -> list[int]:
    """Return the columns of the classes to show: those whose sizes change most, if not all fit."""
    change = np.ptp(sweep.sizes, axis=0) if len(sweep.sizes) else np.zeros(len(sweep.classes))
    return sorted(np.argsort(-change, kind="stable")[:_MOST_CLASSES].tolist())


def _axis(title: str) -> Json:
    heading = {"text": title, "standoff": 4}
    return {"title": heading, "gridcolor": _GRID, "zeroline": False, "fixedrange": True}


def _value_axis(sweep: Sweep, index: int, title: str) -> Json:
    """Diagonal entries are swept in equal ratios."""
    first, second = sweep.entries[index]
    scale = {"type": "log", "dtick": float(np.log10(4))} if first == second else {"nticks": 4}
    return {**_axis(title), "showgrid": False, "tickformat": ".2~g", **scale}


def _suffix(index: int) -> str:
    return str(index + 1) if index else ""


def _entry_name(sweep: Sweep, index: int) -> str:
    names = _names(sweep)
    return "P[{}, {}]".format(*(names[item.id] for item in sweep.entries[index]))


def _names(sweep: Sweep) -> dict[int, str]:
    """Return names that are short, and that Plotly cannot take for markup or for TeX."""
    return {
        class_id: escape(name, quote=False).replace("$", "&#36;")
        for class_id, name in short_names(sweep.classes, _LONGEST_NAME).items()
    }

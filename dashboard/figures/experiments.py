"""The charts of the Experiments page. They set no background or text colour: the theme does."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..analysis.palette import COLOURS, NO_EVIDENCE, SHAPES
from ..scene.pins import split_key

#: A method keeps its look in every chart. The dashes tell apart curves that coincide.
_STYLES = {
    "MAVR": (0, "solid"),
    "BAVR": (1, "dot"),
    "LGC": (2, "dash"),
    "PVM": (3, "solid"),
    "PVM(1)": (3, "solid"),
    "PVM, robust": (3, "solid"),
    "PVM, as published": (0, "dash"),
    "PVM(2)": (0, "dot"),
    "Lap-RLS": (4, "dashdot"),
    "NYS-LGC": (5, "dash"),
    "NFI": (6, "dot"),
    "Laplace": (1, "longdash"),
    "Poisson": (2, "solid"),
}

#: Each factor's name on an axis, and whether the axis is logarithmic.
FACTORS = {
    "labels": ("Random labels", False),
    "noise": ("Noise", True),
    "l": ("Labels l", False),
    "n": ("Points n", False),
    "sigma": ("Graph's scale σ", True),
    "neighbours": ("Neighbours", False),
    "gamma": ("Smoothness γ", True),
    "tau": ("Norm τ", True),
    "labels per class": ("Labels per class", True),
    "prototypes": ("Prototypes", True),
}


def factor_figure(rows: pd.DataFrame) -> go.Figure:
    """Plot one factor's rows: mean error in a band of one standard error, or else time."""
    factor = rows["factor"].iloc[0]
    if factor == "labels":
        return _bars(rows)
    timed = rows["error"].isna().all() and "seconds" in rows
    title, logarithmic = FACTORS[factor]
    figure = _figure(title, "Seconds to fit" if timed else "Error")
    curves = rows.sort_values("value", kind="stable").groupby("method", sort=False)
    for turn, (method, curve) in enumerate(curves):
        x, y = curve["value"].to_numpy(), curve["seconds" if timed else "error"].to_numpy()
        spread = curve["stderr"].fillna(0).to_numpy()
        # The methods take turns to mark a long curve, so that one hidden under another still shows.
        marked = (np.arange(len(x)) % len(curves) == turn) | (len(x) < 10)
        marker = _marker(method, (7 * marked).tolist())
        figure.add_scatter(
            x=[*x, *x[::-1]],
            y=[*(y + spread), *(y - spread)[::-1]],
            mode="none",
            fill="toself",
            fillcolor=marker["color"],
            opacity=0.11,
            hoverinfo="skip",
            legendgroup=method,
            showlegend=False,
        )
        figure.add_scatter(
            x=x,
            y=y,
            name=method,
            legendgroup=method,
            mode="lines+markers",
            line={"color": marker["color"], "dash": _style(method)[1], "width": 2},
            marker=marker,
            customdata=spread,
            hovertemplate="%{y:.2f} s" if timed else "%{y:.1%} ± %{customdata:.1%}",
        )
    figure.update_layout(hovermode="x unified")
    figure.update_xaxes(hoverformat=".4~g")
    if logarithmic:
        figure.update_xaxes(_logarithmic(rows["value"]))
    return figure.update_yaxes(tickformat=None if timed else ".1~%")


def _bars(rows: pd.DataFrame) -> go.Figure:
    figure = _figure(f"With {rows['value'].iloc[0]:,.0f} random labels", "Error")
    figure.add_bar(
        x=rows["method"],
        y=rows["error"],
        error_y={"array": rows["stderr"].fillna(0), "color": NO_EVIDENCE, "thickness": 1.5},
        marker={"color": [_marker(name, 0)["color"] for name in rows["method"]], "cornerradius": 4},
        width=0.55,
        hovertemplate="%{x}: %{y:.1%}<extra></extra>",
        showlegend=False,
    )
    return figure.update_yaxes(tickformat=".1~%")


def against_slides_figure(table: pd.DataFrame) -> go.Figure:
    """Plot our error against the slides', a mark for each data set and method."""
    figure = _figure("Error in the slides (under the line, ours is lower)", "Error here", 380)
    top = 1.05 * table[["error", "slides_error"]].to_numpy().max()
    line = {"color": NO_EVIDENCE, "width": 1, "dash": "dot"}
    figure.add_shape(type="line", x0=0, y0=0, x1=top, y1=top, line=line, layer="below")
    for method, rows in table.groupby("method", sort=False):
        figure.add_scatter(
            x=rows["slides_error"],
            y=rows["error"],
            text=rows["value"],
            name=method,
            mode="markers",
            marker=_marker(method, 9),
            hovertemplate="%{text}: %{y:.1%} here, %{x:.1%} in the slides",
        )
    return figure.update_xaxes(tickformat=".0%", range=[0, top]).update_yaxes(tickformat=".0%")


def times_figure(table: pd.DataFrame) -> go.Figure:
    """Plot each method's time on each data set."""
    figure = _figure("", "Seconds to fit", 380)
    figure.update_xaxes(range=[-0.5, table["value"].nunique() - 0.5])
    for method, rows in table.groupby("method", sort=False):
        figure.add_scatter(
            x=rows["value"],
            y=rows["seconds"],
            name=method,
            mode="markers",
            marker=_marker(method, 9),
            hovertemplate="%{x}: %{y:.2g} s",
        )
    return figure.update_yaxes(_logarithmic(table["seconds"]))


def _logarithmic(values: pd.Series) -> dict[str, object]:
    low, high = np.log10([values.min(), values.max()])
    if high - low > 4:
        return {"type": "log", "dtick": 2, "exponentformat": "power"}
    decades = 10.0 ** np.arange(np.floor(low), high + 1)
    steps = (1, 2, 3, 5, 7) if high - low < 1 else (1, 2, 5) if high - low < 2.5 else (1,)
    ticks = np.outer(decades, steps).ravel().tolist()
    return {"type": "log", "tickvals": ticks, "ticktext": [f"{tick:g}" for tick in ticks]}


def waiting_figure() -> go.Figure:
    """Return empty axes with a hint. Showing them loads Plotly before the first results come."""
    figure = _figure("Factor", "Error")
    text = "Press <b>Run</b>. The charts fill in as the trials finish."
    figure.add_annotation(text=text, x=0.5, y=0.25, showarrow=False, font_size=15)
    figure.update_xaxes(range=[0, 1], showticklabels=False, ticks="")
    return figure.update_yaxes(range=[0, 0.5], dtick=0.1, tickformat=".0%")


def _style(key: str) -> tuple[int, str]:
    method, panel = split_key(key)
    return _STYLES[method] if panel is None else (3 + panel, "longdashdot")


def _marker(method: str, size: int | list[int]) -> dict[str, object]:
    index = _style(method)[0]
    look = {"color": COLOURS[index], "symbol": SHAPES[index], "opacity": 1, "line": {"width": 0}}
    return {**look, "size": size}


def _figure(x_title: str, y_title: str, height: int = 300) -> go.Figure:
    axis = {"fixedrange": True, "zeroline": False}
    return go.Figure(
        layout={
            "height": height,
            "margin": {"l": 8, "r": 12, "t": 30, "b": 8},
            "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": 11}},
            "showlegend": True,
            "xaxis": {"title": {"text": x_title, "standoff": 8}, "ticks": "outside", **axis},
            "yaxis": {"title": {"text": y_title, "standoff": 8}, "rangemode": "tozero", **axis},
        }
    )

"""Laying out an experiment's charts and tables."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from ..figures.experiments import against_slides_figure, factor_figure, times_figure, waiting_figure

_PER_ROW = 3


def show_results(table: pd.DataFrame) -> None:
    """Draw a chart for each factor, or the two tables beside the slides' figures."""
    if table.empty:
        _chart(waiting_figure(), "waiting")
        return
    if "slides_error" in table:
        _comparison(table)
        return
    factors = list(table.groupby("factor", sort=False))
    for start in range(0, len(factors), _PER_ROW):
        columns = st.columns(max(2, min(len(factors), _PER_ROW)))
        for column, (factor, rows) in zip(columns, factors[start:], strict=False):
            with column:
                _chart(factor_figure(rows), factor)
    st.caption(
        "Mean error on the unlabelled points, give or take one standard error. "
        "A point with no evidence counts as an error."
    )


def _comparison(table: pd.DataFrame) -> None:
    left, right = st.columns(2)
    with left:
        _chart(against_slides_figure(table), "errors")
    with right:
        _chart(times_figure(table), "times")
    errors = [f"{100 * row.error:.1f} ({100 * row.slides_error:.1f})" for row in table.itertuples()]
    times = [f"{row.seconds:.2g} ({row.slides_seconds:g})" for row in table.itertuples()]
    for title, cells in (("Error in %", errors), ("Seconds to fit", times)):
        st.markdown(f"**{title}**, with the slides' figure in brackets")
        grid = table.assign(cell=cells).pivot_table("cell", "value", "method", "first", sort=False)
        st.table(grid.fillna("–").rename_axis(index=None, columns=None), border="horizontal")


def _chart(figure: go.Figure, key: str) -> None:
    with st.container(border=True):
        st.plotly_chart(figure, key=f"chart-{key}", config={"displayModeBar": False})

"""The page that `page.py` compares with: four ``st.plotly_chart`` figures on the same solver."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from volumelab.dashboard.analysis import palette
from volumelab.dashboard.analysis.framing import fitted_view, window_of
from volumelab.dashboard.analysis.regions import Ground
from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.labelling import with_label

st.set_page_config(layout="wide")
state = st.session_state
if "results" not in state:
    scene = generated_scene("bar", int(st.query_params["size"]), unknown=1)
    state.results, state.revision = solve(scene), 0
    state.ground = Ground(scene, window_of(fitted_view(scene.points, 0), (510, 340)))


def label_selection(name):
    for point in state[name].selection.points:
        scene = with_label(state.results.scene, point["point_index"], 0)
        state.results = solve(scene, workspace=state.results.workspace, previous=state.results)
        state.revision += 1


window, points = state.ground.window, state.results.scene.points
colours = {"colorscale": [palette.colour(index) for index in range(-1, 3)], "showscale": False}
cells = [*st.columns(2), *st.columns(2)]
for cell, (name, outcome) in zip(cells, state.results.outcomes.items(), strict=True):
    classes = state.ground.regions(outcome).class_ids.astype(np.int8)
    regions = go.Heatmap(
        z=classes.reshape(window.rows, window.columns),
        x0=window.left,
        y0=window.top,
        dx=window.cell,
        dy=-window.cell,
        zmin=-1,
        zmax=2,
        opacity=0.3,
        hoverinfo="skip",
        **colours,
    )
    marker = {"color": outcome.predicted, "cmin": -1, "cmax": 2, **colours}
    cloud = go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker=marker)
    layout = {"height": 340, "margin": dict.fromkeys("lrtb", 0), "meta": state.revision}
    cell.plotly_chart(
        go.Figure([regions, cloud], layout),
        key=name,
        on_select=lambda name=name: label_selection(name),
        selection_mode="points",
    )

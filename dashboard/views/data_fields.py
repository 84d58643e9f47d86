"""The controls that a new table and the current data share: scaling, and the view of the points."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..scene.model import Scene
from ..scene.projecting import MAX_TSNE_POINTS, View, feature_names, view_of
from ..scene.source_columns import numeric_columns
from .data_choices import Choices

_COLUMNS = "Two columns"


def choose_scaling(place: DeltaGenerator, scene: Scene, choices: Choices) -> bool:
    """Ask whether to standardise."""
    hint = "Scale each feature to variance 1. Use it when the features have different units."
    control = choices.kept("standardise", scene.settings.standardise)
    return place.checkbox("Standardise", help=hint, **control)


def choose_view(place: DeltaGenerator, scene: Scene, choices: Choices) -> View:
    """Ask in ``place`` how to show the points, and below it for any axes."""
    features, current = feature_names(scene), view_of(scene)
    views = ["PCA", *(["t-SNE"] if len(scene.points) <= MAX_TSNE_POINTS else []), _COLUMNS]
    views = ["The two features", _COLUMNS] if len(features) == 2 else views
    chosen = choices.given.get("view", current if isinstance(current, str) else _COLUMNS)
    view = place.selectbox(
        "Show in two dimensions by",
        views,
        help="The methods use all the features; this only places the points. t-SNE separates "
        f"clusters best, but takes some seconds and is offered up to {MAX_TSNE_POINTS:,} rows.",
        **choices.control("view", chosen if chosen in views else views[0]),
    )
    if view != _COLUMNS:
        return view
    columns = numeric_columns(scene.source) if scene.source else []
    usual = features[:2] if isinstance(current, str) else current
    names = list(dict.fromkeys([*usual, *columns, *features]))
    axes = []
    for side, label, default in zip(st.columns(4), ["Across", "Up"], usual, strict=False):
        name = choices.given.get(label, default)
        control = choices.control(label, name if name in names else default)
        axes.append(side.selectbox(label, names, **control))
    return axes[0], axes[-1]

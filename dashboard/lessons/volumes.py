"""The large volume principle in numbers: for two points, and for labellings of a scene."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances_argmin

from ...solver import MAVR, volume
from ..analysis.solving import Results
from ..scene.features import features
from ..scene.model import NONE


@dataclass(frozen=True, eq=False)
class Ellipse:
    """The hypotheses with hᵀQh ≤ 1 for two points, where Q = [[1, −w], [−w, 1]].

    Attributes
    ----------
    rim : ndarray of shape (360, 2)
        Its boundary at each whole degree.
    approximation : ndarray of shape (360,)
        V(h) in those directions.
    areas : ndarray of shape (4,)
        The true volumes of the quadrants C₁ to C₄, anticlockwise from the top right.
    """

    rim: NDArray[np.float64]
    approximation: NDArray[np.float64]
    areas: NDArray[np.float64]


@lru_cache(maxsize=32)
def ellipse(similarity: float) -> Ellipse:
    """Return the hypothesis space of two points whose similarity w lies between −1 and 1."""
    Q = np.array([[1, -similarity], [-similarity, 1]])
    angles = np.radians(np.arange(360))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    approximation = np.array([volume(h, Q) for h in directions])
    # Q^½ maps the ellipse to the unit disc, and a quadrant to a sector of this angle.
    sectors = np.arccos([-similarity, similarity] * 2)
    areas = sectors / 2 / np.sqrt(1 - similarity**2)
    return Ellipse(directions / np.sqrt(approximation)[:, None], approximation, areas)


def labelling_volumes(results: Results) -> dict[str, float]:
    """Return V(H) for MAVR's labelling of a scene and for three rivals.

    With P = I, that is the share of the graph's weight that joins different classes.
    """
    outcome = results.outcomes["MAVR"]
    model, y, X = outcome.model, outcome.task.y, features(results.scene)
    rows = np.flatnonzero(y != NONE)
    found = model.response_.argmax(axis=1)
    labellings = {
        "All one class": np.zeros_like(found),
        "MAVR's": found,
        "Nearest label": y[rows][pairwise_distances_argmin(X, X[rows])],
        "Shuffled": np.random.default_rng(0).permutation(found),
    }
    Q = model.laplacian_
    return {
        name: max(volume(responses_of(classes, model), Q, model.P), 0.0)
        for name, classes in labellings.items()
    }


def responses_of(classes: NDArray[np.integer], model: MAVR) -> NDArray[np.float64]:
    """Return the H, of shape (n, c), whose row i is √dᵢ in the column ``classes[i]``."""
    return np.sqrt(model.affinity_.sum(axis=1))[:, None] * np.eye(len(model.classes_))[classes]

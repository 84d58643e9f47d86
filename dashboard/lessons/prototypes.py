"""What prototypes do to a scene: the kernel's error, the rebuilt landscape and the margins."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from ...solver import Workspace, nystrom_error
from ..analysis.solving import Outcome, Results, solve
from ..scene.features import features
from ..scene.model import NONE, SceneError

_COUNTS = (4, 8, 16, 32, 64)
_RANDOM_DRAWS = 3
#: The width of a prototype's bump, as a share of the usual gap between prototypes.
_WIDTH = 0.8


@dataclass(frozen=True, eq=False)
class Landscape:
    """One class's probability on the full graph, and as a sum of bumps on the prototypes.

    Attributes
    ----------
    across, heights : ndarray of shape (n,)
        Each point's first coordinate, and MAVR's probability there.
    section : ndarray of shape (s,)
        Places along a level line through the middle of the points.
    bumps : ndarray of shape (s, k)
        Each prototype's part of the sum along that line.
    error : float
        The root-mean-square gap between the sum and ``heights``, over all the points.
    """

    across: NDArray[np.float64]
    heights: NDArray[np.float64]
    section: NDArray[np.float64]
    bumps: NDArray[np.float64]
    error: float


def nystrom_errors(X: NDArray[np.float64]) -> dict[str, dict[int, float]]:
    """Return the kernel's relative error by the number of k-means and of random landmarks."""
    workspace = Workspace(X)
    counts = [count for count in _COUNTS if count < workspace.n_distinct]

    def mean_error(count: int, landmarks: str, draws: int) -> float:
        errors = [nystrom_error(workspace, count, landmarks, random_state=i) for i in range(draws)]
        return float(np.mean(errors))

    return {
        "k-means": {count: mean_error(count, "kmeans", 1) for count in counts},
        "random": {count: mean_error(count, "random", _RANDOM_DRAWS) for count in counts},
    }


def landscape(results: Results) -> Landscape:
    """Fit a Gaussian on each of PVM's prototypes to MAVR's first class, by least squares."""
    X, centres = features(results.scene), pvm(results).model.prototypes_
    heights = results.outcomes["MAVR"].probabilities[:, 0]
    gaps = np.sort(cdist(centres, centres))[:, 1:]
    width = _WIDTH * (np.median(gaps[:, 0]) if gaps.size else X.std()) or 1.0

    def kernel(places: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.exp(-cdist(places, centres, "sqeuclidean") / (2 * width**2))

    weights = np.linalg.lstsq(kernel(X), heights, rcond=1e-8)[0]
    line = np.tile(X.mean(axis=0), (80, 1))
    line[:, 0] = np.linspace(X[:, 0].min(), X[:, 0].max(), len(line))
    error = float(np.sqrt(np.mean((kernel(X) @ weights - heights) ** 2)))
    return Landscape(X[:, 0], heights, line[:, 0], kernel(line) * weights, error)


def margins(results: Results) -> NDArray[np.float64]:
    """Return PVM's y·f at each labelled point, for its own class against the rest."""
    outcome = pvm(results)
    rows = np.flatnonzero(outcome.task.y != NONE)
    return 2 * outcome.model.response_[rows, outcome.task.y[rows]] - 1


def pvm(results: Results) -> Outcome:
    """Return PVM's outcome, even if no panel shows it."""
    if "PVM" not in results.outcomes:
        results = solve(results.scene, ["PVM"], results.workspace)
    if "PVM" in results.failures:
        raise SceneError(results.failures["PVM"])
    return results.outcomes["PVM"]

"""A scene's points as the solver sees them."""

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import scale

from .model import Scene


def features(scene: Scene) -> NDArray[np.float64]:
    """Return the points, standardised if the scene says so.

    One-hot columns stay 0 and 1. Two categories then lie as far apart as two rows typically do in
    one standardised feature, however rare they are.
    """
    if not (scene.settings.standardise and len(scene.points)):
        return scene.points
    scaled = scale(scene.points)
    if scene.source is not None and scene.source.one_hot:
        kept = np.isin(scene.source.features, scene.source.one_hot)
        scaled[:, kept] = scene.points[:, kept]
    return scaled

import numpy as np
from scipy.spatial.distance import pdist

from volumelab.dashboard.analysis import palette
from volumelab.dashboard.scene.model import MAX_CLASSES, NONE


def test_every_class_has_its_own_colour_and_none_is_grey():
    rgb = np.array([list(bytes.fromhex(palette.colour(i)[1:])) for i in range(NONE, MAX_CLASSES)])
    assert pdist(rgb).min() > 15
    assert pdist(rgb[:25]).min() > 35
    assert np.ptp(rgb[1:], axis=1).min() > 30


def test_the_commands_further_classes_differ_by_shape():
    assert len({(palette.colour(i), palette.shape(i)) for i in range(700)}) == 700

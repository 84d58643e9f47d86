"""A file and a link as version 1 wrote them. Never regenerate them: all releases read them."""

from pathlib import Path

import numpy as np
import pandas as pd

from volumelab.dashboard.scene.link import from_link
from volumelab.dashboard.scene.model import Projection, Recipe, Scene, SceneClass, Source
from volumelab.dashboard.scene.settings import Settings
from volumelab.dashboard.scene.storage import from_file

from .strategies import assert_same

FIXTURES = Path(__file__).with_name("fixtures")
TABLE = pd.DataFrame(
    {
        "id": ["007", "=1+1", None, "é"],
        "x": [0.125, -2.5, 3.001, 9.0],
        "y": [1, 2, 3, 4],
        "z": np.float32([0.5, 0.25, -1, np.nan]),
    }
)
EVERY_FIELD = Scene(
    points=np.array([[0.125, 1, 0.5], [3.001, 3, -1], [-2.5, 2, 0.25], [7, 7, 7]]),
    labels=np.int16([4, -1, 1, 0]),
    truth=np.int16([4, 23, 1, -1]),
    classes=(SceneClass(4, "cat"), SceneClass(0, "名前 <b>"), SceneClass(1, "other", known=False)),
    P=np.array([[1, 0, 0.5], [0, 2, -1 / 3], [0.5, -1 / 3, 1]]),
    settings=Settings(
        mode="published",
        panels=("NFI", "Lap-RLS", "NYS-LGC", "MAVR"),
        standardise=True,
        graph="gaussian",
        n_neighbors=3,
        sigma=0.7,
        metric="cosine",
        gamma=12.5,
        tau_factor=2,
        balance=0.25,
        constrained=False,
        label_weighting="none",
        seeding=False,
        share_seeds=True,
        n_prototypes=2,
        loss="hinge",
    ),
    marks=np.int8([[1, -1, 0], [0, 0, 0], [0, 1, 1], [-1, 0, 0]]),
    projection=Projection(np.arange(8).reshape(4, 2) / 7, "t-SNE"),
    recipe=Recipe("moons", 10, 0.07, 5),
    source=Source("pets.csv", TABLE, ("x", "y", "z"), "id", (1, 3)),
    rows=np.int32([0, 2, 1, -1]),
)


def test_a_version_1_file_opens():
    assert_same(from_file((FIXTURES / "version-1.json").read_bytes()), EVERY_FIELD)


def test_a_version_1_link_opens():
    assert_same(from_link((FIXTURES / "version-1.link").read_text().strip()), EVERY_FIELD)

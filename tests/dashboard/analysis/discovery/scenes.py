"""A table of cells in three kinds, of which the last has no label."""

import numpy as np
import pandas as pd

from volumelab.dashboard.scene.loading import load_scene
from volumelab.dashboard.scene.projecting import projected

MARKUP = "<img src=x onerror=alert(1)>"
FEATURES = ["a", "b", "c"]


def cells(size=60):
    random, kind = np.random.default_rng(0), np.repeat([0, 1, 2], size)
    table = pd.DataFrame(
        random.normal(size=(len(kind), 3)) + 12 * np.eye(3)[kind], columns=FEATURES
    )
    places = np.arange(len(kind))
    return table.round(3).assign(
        id=[f"cell-{place}" for place in places],
        label=np.where((places % size < 6) & (kind < 2), np.array(["T", "B", ""])[kind], ""),
        CD79B=random.poisson(np.where(kind == 2, 9, 1)) / 10,
        noise=random.random(len(kind)).round(3),
        year=np.where(kind == 2, 2009, 2007 + places % 2),
        site=np.array(["north", "south", MARKUP])[places % 3],
        note=[
            f"the {['round', 'flat', 'spiky'][each]} cell number {place} {MARKUP}"
            for place, each in enumerate(kind)
        ],
    )


def scene_of(table, **options):
    options = {"label": "label", "id": "id", "features": FEATURES} | options
    scene, _ = load_scene(table, **options)
    return scene if scene.projection else projected(scene)

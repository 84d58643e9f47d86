"""Random scenes and random damage, for the tests of files, links and lessons."""

import copy
from dataclasses import fields

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from volumelab.dashboard.scene.model import (
    MAX_CLASSES,
    Pin,
    Projection,
    Recipe,
    Scene,
    SceneClass,
    Source,
)
from volumelab.dashboard.scene.settings import Settings
from volumelab.datasets import GENERATORS
from volumelab.solver.estimators.methods import METHODS


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


HOSTILE = ["<img src=x onerror=alert(1)>", "**a**", "=1+1", '"""\nimport os', "$x$", "名前 🙂"]
names = st.sampled_from(HOSTILE) | st.text(st.characters(codec="utf-8"), min_size=1, max_size=12)
finite = st.floats(allow_nan=False, allow_infinity=False)
rounded = st.integers(-(10**7), 10**7).map(lambda value: value / 1000)

any_settings = st.builds(
    Settings,
    mode=st.sampled_from(["robust", "published"]),
    panels=st.tuples(*[st.sampled_from(list(METHODS))] * 4),
    graph=st.sampled_from(["knn", "gaussian", "local"]),
    sigma=st.none() | st.floats(1e-9, 1e9),
    gamma=st.floats(1, 1e9),
    balance=st.floats(0, 100),
    seeding=st.booleans(),
    n_prototypes=st.none() | st.integers(1, 1000),
)
recipes = st.builds(
    Recipe, st.sampled_from(list(GENERATORS)), st.integers(10, 999), st.floats(0, 9), st.just(7)
)


def table_of_every_type(features, length):
    numbers = np.arange(length)
    return pd.DataFrame(
        {
            **dict.fromkeys(features, numbers / 3),
            "id": [f"{number:03d}" for number in numbers],
            "text": [[*HOSTILE, "", None][i % 8] for i in numbers],
            "count": 2**60 + numbers,
            "whole": numbers * 1.0,
            "even": numbers % 2 == 0,
            "odd": np.resize(np.float32([np.nan, np.inf, 0.1]), length),
        }
    )


@st.composite
def scenes(draw):
    count, width = draw(st.integers(0, 12)), draw(st.sampled_from([1, 2, 2, 4]))
    ids = draw(st.lists(st.integers(0, MAX_CLASSES - 1), min_size=1, max_size=5, unique=True))
    size = len(ids)
    titles = draw(st.lists(names, min_size=size, max_size=size, unique=True))
    known, groups = draw(st.integers(0, size)), draw(st.permutations([*ids, -1, -1]))
    root = draw(arrays(float, (size, size), elements=st.floats(-3, 3)))
    optional = {}
    if width != 2 or draw(st.booleans()):
        shown = draw(arrays(float, (count, 2), elements=finite))
        optional["projection"] = Projection(shown, draw(names))
    if draw(st.booleans()):
        optional["marks"] = draw(arrays(np.int8, (count, size), elements=st.integers(-1, 1)))
    if draw(st.booleans()):
        optional["skipped"] = draw(arrays(bool, count))
    if draw(st.booleans()):
        features = tuple(f"x{index}" for index in range(width))
        table = table_of_every_type(features, count + 2)
        extras = features[: draw(st.integers(0, 1))], ("count",), draw(st.sampled_from(".,"))
        optional["source"] = Source(
            draw(names), table, features, "id", (1, width), *extras, ("text",)
        )
        optional["rows"] = np.int32(draw(st.permutations(range(-1, count + 2)))[:count])
    return Scene(
        points=draw(
            arrays(float, (count, width), elements=draw(st.sampled_from([finite, rounded])))
        ),
        labels=draw(arrays(np.int16, count, elements=st.sampled_from([-1, *ids]))),
        truth=draw(arrays(np.int16, count, elements=st.integers(-1, MAX_CLASSES - 1))),
        classes=tuple(SceneClass(ids[i], titles[i], i < known, groups[i]) for i in range(size)),
        P=root @ root.T + np.eye(size) / 3,
        settings=draw(any_settings),
        pins=tuple(
            draw(st.none() | st.builds(Pin, any_settings, st.just(root.T @ root + np.eye(size))))
            for _ in range(4)
        ),
        recipe=draw(st.none() | recipes),
        **optional,
    )


def assert_same(found, expected):
    """Compare field by field, so that a field added to the scene and not to the format fails."""
    if isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(found, expected, strict=True)
    elif isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(found, expected, check_exact=True)
    elif isinstance(expected, Scene | Source | Projection | Pin):
        for field in fields(expected):
            assert_same(getattr(found, field.name), getattr(expected, field.name))
    elif isinstance(expected, tuple):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert found == expected


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([-2, -1, 0, 1, 2, 24, 70_000, 2**31 - 1, 10**400])
    | st.floats()
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=2),
    max_leaves=5,
)


@st.composite
def damaged(draw, document, values=json_values):
    """Return a copy of a document with one value, at any depth, replaced or removed."""
    parent = root = copy.deepcopy(document)
    while True:
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 3))):
            break
        parent = parent[key]
    if draw(st.integers(0, 4)):
        parent[key] = draw(values)
    else:
        del parent[key]
    return root

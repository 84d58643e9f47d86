import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from volumelab.dashboard.scene import link
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.link import from_link, to_link
from volumelab.dashboard.scene.model import SceneError, Source
from volumelab.dashboard.scene.packing import pack_bytes

from .strategies import assert_same, scenes, seeded

SCENE = generated_scene("moons", 40)
TOKEN = to_link(SCENE)


def drawing(size, decimals):
    points = np.random.default_rng(0).uniform(-5, 5, (size, 2)).round(decimals)
    return replace(generated_scene("blobs", size), points=points, recipe=None)


@seeded(60)
@given(scenes())
def test_a_link_restores_every_field(scene):
    token = to_link(scene)
    assert re.fullmatch(r"[\w-]+", token, re.ASCII)
    assert_same(from_link(token), scene)


@pytest.mark.parametrize(("decimals", "length"), [(3, 14_000), (17, 44_000)])
def test_two_thousand_points_fit(decimals, length):
    scene = drawing(2_000, decimals)
    token = to_link(scene)
    assert len(token) < length
    assert_same(from_link(token), scene)


def test_a_scene_that_packs_too_long_has_no_link():
    assert to_link(drawing(5_000, 17)) is None


def test_a_large_scene_is_refused_without_being_packed(monkeypatch):
    monkeypatch.delattr(link, "to_document")
    assert to_link(drawing(20_000, 3)) is None
    for table in pd.DataFrame(np.zeros((40, 2_000))), pd.DataFrame({"x": ["x" * 99_999] * 40}):
        assert to_link(replace(SCENE, source=Source("t", table, ()), rows=np.arange(40))) is None


@pytest.mark.parametrize(
    ("token", "message"),
    [
        ("", "cut short"),
        (TOKEN[:-10], "cut short"),
        ("é%", "cut short or altered"),
        ("A" * 64_001, "longer than 64,000"),
        (pack_bytes(b" " * 5_000_000), "unpacks to more than 4,000,000 bytes"),
        (pack_bytes(b'{"format": "volumelab-scene", "version": 3}'), "newer Volume Lab"),
    ],
    ids=["empty", "cut", "foreign", "long", "swelling", "newer"],
)
def test_a_bad_link_is_explained(token, message):
    with pytest.raises(SceneError, match=f"^This link cannot be opened: .*{message}"):
        from_link(token)


@seeded(200)
@given(st.integers(0, len(TOKEN)), st.integers(0, 3), st.text("AZaz09-_=% ", max_size=3))
def test_an_altered_link_never_gives_another_scene(start, removed, inserted):
    try:
        scene = from_link(TOKEN[:start] + inserted + TOKEN[start + removed :])
    except SceneError as error:
        assert "cut short or altered" in str(error)
    else:
        assert_same(scene, SCENE)

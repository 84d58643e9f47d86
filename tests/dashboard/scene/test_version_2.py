"""A file, a link and a lesson as version 2 wrote them. Never regenerate them."""

from dataclasses import replace

import numpy as np

from volumelab.dashboard.lessons.reading import read_lesson
from volumelab.dashboard.scene.link import from_link
from volumelab.dashboard.scene.look_link import look_in
from volumelab.dashboard.scene.model import Pin, SceneClass, Source
from volumelab.dashboard.scene.storage import from_file

from . import test_version_1 as earlier
from .strategies import assert_same
from .test_version_1 import FIXTURES

EVERY_FIELD = replace(
    earlier.EVERY_FIELD,
    labels=np.int16([99, -1, 1, 0]),
    truth=np.int16([4, 98, 1, -1]),
    classes=(
        SceneClass(99, "cat", group=4),
        SceneClass(0, "名前 <b>", group=-1),
        SceneClass(1, "other", known=False, group=98),
    ),
    settings=earlier.EVERY_FIELD.settings.model_copy(
        update={"panels": ("Laplace", "Poisson", "MAVR", "MAVR")}
    ),
    source=Source(
        "pets.csv",
        earlier.TABLE.assign(site=["a", "b", "a", "1,5"]),
        features=("x", "y", "site=a"),
        id_column="id",
        image_shape=(1, 3),
        one_hot=("site=a",),
        attached=("z",),
        answers=("site",),
        decimal=",",
    ),
    skipped=np.array([False, True, True, False]),
    pins=(
        None,
        None,
        Pin(earlier.EVERY_FIELD.settings.model_copy(update={"gamma": 7.0}), np.diag([1.0, 2, 3])),
        None,
    ),
)


def test_a_version_2_file_opens():
    assert_same(from_file((FIXTURES / "version-2.json").read_bytes()), EVERY_FIELD)


def test_a_version_2_link_opens_with_its_view():
    token = (FIXTURES / "version-2.link").read_text().strip()
    assert_same(from_link(token), EVERY_FIELD)
    look = look_in(token, epoch=3)
    assert look.pop("view") == {"centre": [0.5, -1], "span": [2, 1.5], "epoch": 3}
    assert sorted(look.pop("overlays")) == ["edges", "response"]
    assert look == {"focus": 99, "enlarged": 1, "chart": "gamma"}


def test_a_version_2_lesson_opens():
    first, drawn, linked, real = read_lesson((FIXTURES / "version-2.toml").read_bytes()).steps
    scene, record = first.scene, first.record
    assert scene.points.shape == (40, 5)
    assert [(item.name, item.known) for item in scene.classes] == [("x", True), ("y", False)]
    assert (scene.settings.gamma, scene.P[0, 1], scene.labelled.sum()) == (50, 0.2, 1)
    assert (scene.pins[1].settings.mode, scene.pins[1].P[0, 1]) == ("published", -0.4)
    assert (record.controls, record.figure, record.tool) == (["P", "gamma"], "bracket", "erase")
    entry, chart = record.goals
    assert (entry.of, entry.at_least, entry.at_most) == (["x", "y"], 0.3, 0.6)
    assert (entry.control, chart.equals) == ("P", "gamma")
    assert drawn.scene.marks.tolist() == [[-1, 0], [0, 0], [0, 0]]
    assert_same(linked.scene, EVERY_FIELD)
    assert [item.name for item in real.scene.classes] == ["setosa", "versicolor"]
    assert (real.record.discover, real.record.tool) == (True, "select")

"""What the Discover tab is sent, without a browser."""

import base64
import threading
from dataclasses import replace

import numpy as np
import pytest

from tests.dashboard.analysis.discovery.scenes import cells, scene_of
from volumelab.dashboard.live.discovery.atlas import Atlas
from volumelab.dashboard.live.discovery.tab import Discovery
from volumelab.dashboard.live.lab import Lab
from volumelab.dashboard.live.requests import Numbered
from volumelab.dashboard.live.wire import pack
from volumelab.dashboard.scene.edits.points import keeping
from volumelab.dashboard.scene.gallery import blank_scene, first_scene
from volumelab.dashboard.scene.look import Look
from volumelab.dashboard.scene.projecting import projected

HIDDEN = list(range(120, 180))


class Tab:
    """Keeps the latest of each part, as the canvas does."""

    def __init__(self, scene):
        self.lab, self.discovery, self.told = Lab(scene), Discovery(lambda: None), {}

    def ask(self, **inquiry):
        results = self.lab.worker.solve(self.lab.scene, ["MAVR"])
        news = self.discovery.paint(results, Look(discover=inquiry), self.lab.epoch)
        for step in self.discovery.steps:
            news |= step()
        pack(news)
        self.told |= news
        return news

    def edit(self, op, **fields):
        among = {"among": self.told["among"]} if "rows" in fields else {}
        edit = {"op": op, **fields, **among}
        self.lab.receive([Numbered(number=self.lab.numbers.get("", 0) + 1, edit=edit)])
        assert not self.lab.take_outbox()["refusal"]
        self.ask()

    @property
    def likely(self):
        return [group for group in self.told["findings"]["groups"] if group["likely"]]


@pytest.fixture
def tab():
    tab = Tab(scene_of(cells(), display=["a", "b"]))
    tab.ask()
    return tab


def test_naming_a_group_makes_it_a_class_and_undo_asks_again(tab):
    [group] = tab.likely
    assert sorted(group["rows"]) == HIDDEN and tab.told["table"]["rows"][0] == group["row"]
    tab.edit("name_rows", rows=[int(group["row"])], name="plasma", class_id=group["finder"])
    assert not tab.likely and tab.told["findings"]["sizes"] == {-1: 0, 0: 60, 1: 60, 2: 60}
    tab.edit("undo")
    assert [again["key"] for again in tab.likely] == [group["key"]]


def test_a_skipped_group_is_not_asked_about_until_it_is_brought_back(tab):
    tab.edit("skip_rows", rows=HIDDEN)
    assert not tab.likely and tab.told["findings"]["skipped"]
    tab.edit("unskip")
    assert len(tab.likely) == 1


def test_scrolling_sends_only_the_rows_in_sight(tab):
    tab.ask(listed="all", sort=":noise")
    news = tab.ask(listed="all", sort=":noise", start=60)
    assert not news.keys() & {"points", "colouring", "findings", "subject", "lit"}
    assert news["table"]["rows"] == cells()["noise"].argsort(kind="stable")[60:140].tolist()


def test_a_selection_is_portrayed_listed_and_lit(tab):
    bits = np.packbits(np.isin(np.arange(180), [3, 64, 179]), bitorder="little")
    news = tab.ask(selection=base64.b64encode(bits), row=64)
    assert news["subject"]["key"] == "selection" and news["lit"].tolist() == [3, 64, 179]
    assert (news["table"]["place"], news["row"]["title"]) == (1, "id cell-64")


@pytest.mark.parametrize(
    "edit",
    [
        {"op": "clear_labels"},
        {"op": "multilabel", "on": True},
        {"op": "blank"},
        {"op": "erase_rows", "rows": list(range(2, 180))},
        {"op": "label_rows", "rows": list(range(180)), "class_id": 0},
        {"op": "mode", "mode": "published"},
    ],
    ids=lambda edit: edit["op"],
)
def test_any_question_is_answered_after_the_scene_has_moved_on(tab, edit):
    tab.edit(**edit)
    stale = {"colour": ":year", "sort": ":note", "row": 170, "start": 900, "search": "1"}
    for listed in ("subject", "all", "next", "suspects"):
        tab.ask(listed=listed, tab="classes", opened="class 0", **stale)
        assert tab.told["table"]["total"] <= len(tab.lab.scene.points)


def finished(atlas, woken, scene):
    while (found := atlas.look_up(scene))[1]:
        assert woken.wait(60)
        woken.clear()
    return found[0]


def test_the_map_comes_in_the_background_and_outlives_erasing():
    scene, woken = scene_of(cells()), threading.Event()
    atlas = Atlas(woken.set)
    places = finished(atlas, woken, scene)
    assert places.shape == (180, 2) and not np.allclose(places, scene.shown)
    kept = np.arange(180) % 3 > 0
    np.testing.assert_array_equal(atlas.look_up(keeping(scene, kept))[0], places[kept])
    assert Atlas(woken.set).look_up(replace(scene))[0] is places


def test_only_pca_is_ever_replaced():
    own = projected(scene_of(cells()), ("noise", "CD79B"))
    for scene in (own, first_scene(), blank_scene()):
        assert Atlas(lambda: None).look_up(scene) == (None, None)

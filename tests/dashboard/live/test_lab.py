import gc
import weakref

import numpy as np
import pytest

from volumelab.dashboard.live import worker
from volumelab.dashboard.live.lab import Lab, find_lab
from volumelab.dashboard.live.requests import Hello, Numbered
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.link import to_link


def draws(*numbers):
    return [Numbered(number=n, edit={"op": "draw", "points": [[n, 9]]}) for n in numbers]


def greeted(**fields):
    lab = Lab()
    lab.greet(Hello(**{"client": "tab"} | fields))
    return lab


def test_an_edit_that_is_sent_again_applies_once():
    lab = greeted()
    lab.receive(draws(1, 2))
    lab.greet(Hello(client="tab"))
    lab.receive(draws(1, 2, 3))
    assert lab.scene.points[300:, 0].tolist() == [1, 2, 3]


def test_a_refused_edit_keeps_the_scene_and_offers_a_remedy():
    lab = greeted()
    lab.receive([Numbered(number=1, edit={"op": "entries", "entries": [[0, 1, 4]]})])
    assert lab.scene is first_scene()
    [remedy] = lab.take_outbox()["refusal"]["edits"]
    lab.receive([Numbered(number=2, edit=remedy)])
    assert lab.scene.P[0, 1] > 1


def test_a_reload_resumes_with_undo_but_another_link_wins():
    before = greeted()
    before.receive(draws(1))
    before.link = to_link(before.scene)
    reloaded = greeted(client="new page", previous=before.token, link=before.link)
    assert reloaded.history.undo().scene is first_scene()
    assert reloaded.acknowledged == 0
    other = greeted(previous=before.token, link=to_link(generated_scene("moons", 40)))
    assert len(other.scene.points) == 40


def test_a_damaged_link_is_reported_and_the_first_screen_shown():
    lab = greeted(link=to_link(first_scene())[:200])
    assert "link" in lab.take_outbox()["refusal"]["text"]
    assert lab.scene is first_scene()


def test_a_lab_is_freed_when_its_visitor_has_gone():
    lab = greeted()
    workspace, token = weakref.ref(lab.results().workspace), lab.token
    assert find_lab(token) is lab
    del lab
    gc.collect()
    assert find_lab(token) is None
    assert workspace() is None


def test_a_newer_edit_supersedes_stale_work(monkeypatch):
    monkeypatch.setattr(worker, "_GRACE_SECONDS", -1)
    lab = greeted()
    stale = lab.scene
    lab.receive(draws(1))
    with pytest.raises(worker.Superseded):
        lab.worker.solve(stale)
    assert np.size(lab.results().outcomes["MAVR"].predicted) == 301


def test_after_the_lessons_one_click_brings_back_the_visitors_scene():
    lab = greeted()
    lab.receive(draws(1))
    lab.aside = own = lab.scene
    for size in (20, 30):
        lab.replace(generated_scene("moons", size))
    lab.offer_aside()
    [remedy] = lab.take_outbox()["refusal"]["edits"]
    lab.receive([Numbered(number=2, edit=remedy)])
    assert lab.scene is own

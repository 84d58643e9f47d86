import gc
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from volumelab.dashboard.live import worker
from volumelab.dashboard.live.lab import Lab, find_lab
from volumelab.dashboard.live.requests import Hello, Numbered
from volumelab.dashboard.live.resuming import greet
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.link import to_link
from volumelab.dashboard.scene.storage import to_file


def draws(*numbers):
    return [Numbered(number=n, edit={"op": "draw", "points": [[n, 9]]}) for n in numbers]


def greeted(**fields):
    lab = Lab()
    greet(lab, Hello(**{"client": ""} | fields))
    return lab


def test_an_edit_that_is_sent_again_applies_once():
    lab = greeted()
    lab.receive(draws(1, 2))
    greet(lab, Hello(client=""))
    lab.receive(draws(1, 2, 3))
    assert lab.scene.points[300:, 0].tolist() == [1, 2, 3]


def test_a_refused_edit_keeps_the_scene_and_offers_a_remedy():
    lab = greeted()
    lab.receive([Numbered(number=1, edit={"op": "entries", "entries": [[0, 1, 4]]})])
    assert lab.scene is first_scene()
    [remedy] = lab.take_outbox()["refusal"]["edits"]
    lab.receive([Numbered(number=2, edit=remedy)])
    assert lab.scene.P[0, 1] > 1


def test_a_reload_resumes_from_the_earlier_lab_with_its_undo():
    before = greeted()
    before.receive(draws(1))
    reloaded = greeted(client="new page", previous=before.token, link=to_link(before.scene))
    assert reloaded.history.undo().scene is first_scene()
    assert reloaded.numbers["new page"] == 0


def test_a_new_lab_asks_for_the_browsers_copies_and_then_takes_the_later_edits():
    own, step = to_file(generated_scene("moons", 40)), to_file(generated_scene("moons", 20))
    copies = {"": {"size": len(own), "work": "w"}, "step": {"size": len(step), "work": "v"}}
    lab = Lab()
    lab.open_lesson("step", first_scene())
    assert not greet(lab, Hello(client="", copies=copies, linked=4))
    assert greet(lab, Hello(client="", copies=copies, linked=4, sent=True), own + step)
    lab.receive(draws(4, 5))
    assert len(lab.scene.points) == 21
    lab.leave_lesson()
    assert len(lab.scene.points) == 40


def test_a_damaged_copy_is_reported():
    lab = Lab()
    greet(lab, Hello(client="", copies={"": {"size": 2, "work": "w"}}, sent=True), b'{"')
    assert "kept in this browser cannot be opened" in lab.take_outbox()["refusal"]["text"]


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


def test_a_newer_edit_supersedes_stale_work():
    lab = greeted()
    stale = lab.scene
    lab.receive(draws(1))
    with pytest.raises(worker.Superseded):
        lab.worker.solve(stale)
    assert np.size(lab.results().outcomes["MAVR"].predicted) == 301


def test_lessons_never_touch_the_visitors_scene_or_its_undo():
    lab = greeted()
    lab.receive(draws(1))
    for size in (20, 30):
        assert lab.open_lesson(f"step {size}", generated_scene("moons", size))
    lab.receive(draws(2))
    lab.receive([late.model_copy(update={"desk": ""}) for late in draws(3)])
    assert not lab.open_lesson("step 30", first_scene())
    assert len(lab.scene.points) == 31
    lab.leave_lesson()
    assert lab.scene.points[300:, 0].tolist() == [1, 3]
    assert lab.history.undo().undo().scene is first_scene()


def test_during_a_drag_stale_work_is_finished():
    lab = greeted()
    stale, lab.worker.held = lab.scene, True
    lab.receive(draws(1))
    assert "MAVR" in lab.worker.solve(stale, ["MAVR"]).outcomes


def test_during_a_drag_work_that_has_only_just_begun_gives_way(monkeypatch):
    lab, clock = greeted(), SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr(worker, "time", clock)
    stale, lab.worker.held = lab.scene, True
    lab.worker.take_up()
    lab.receive(draws(1))
    with pytest.raises(worker.Superseded):
        lab.worker.solve(stale, ["MAVR"])
    clock.monotonic = lambda: 100.02
    assert "MAVR" in lab.worker.solve(stale, ["MAVR"]).outcomes


def test_two_pages_on_one_lab_number_their_edits_apart():
    lab = greeted(client="frame")
    greet(lab, Hello(client="tab"))
    lab.receive(draws(1, 2), "frame")
    lab.receive(draws(1), "tab")
    greet(lab, Hello(client="frame"))
    lab.receive(draws(1, 2, 3), "frame")
    assert lab.scene.points[300:, 0].tolist() == [1, 2, 1, 3]


def test_undo_and_redo_return_to_each_scenes_own_work():
    lab, works = greeted(), []
    blank, draw = {"op": "blank"}, {"op": "draw", "points": [[0, 0]]}
    edits = [blank, draw, blank, {"op": "undo"}, {"op": "redo"}, draw]
    for number, edit in enumerate(edits, 1):
        lab.receive([Numbered(number=number, edit=edit)])
        works.append(lab.desks[""].work)
    assert [work.edited for work in works] == [False, True] * 3
    assert works[1] == works[3] and works[1].name != works[5].name

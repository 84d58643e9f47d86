from dataclasses import replace

import numpy as np
import pandas as pd

from volumelab.dashboard.scene import history
from volumelab.dashboard.scene.gallery import blank_scene
from volumelab.dashboard.scene.history import History
from volumelab.dashboard.scene.model import Source


def scenes(count, size=1):
    return [replace(blank_scene(), points=np.zeros((size, 2))) for _ in range(count)]


def test_a_gesture_undoes_as_one_step():
    start, early, late, other = scenes(4)
    steps = History(start).record(early, "drag").record(late, "drag").record(other)
    assert steps.undo().scene is late
    assert steps.undo().undo().scene is start
    assert steps.undo().undo().undo().redo().redo().redo().scene is other


def test_an_edit_after_undo_starts_a_new_step_and_ends_redo():
    start, first, second = scenes(3)
    steps = History(start).record(first, "drag").undo().record(second, "drag")
    assert not steps.future
    assert steps.undo().scene is start


def test_the_history_is_bounded_in_steps_and_in_bytes(monkeypatch):
    steps = History(blank_scene())
    for scene in scenes(history.MAX_STEPS + 50):
        steps = steps.record(scene)
    assert len(steps.past) == history.MAX_STEPS
    monkeypatch.setattr(history, "MAX_BYTES", 50_000)
    for scene in scenes(10, size=1000):
        steps = steps.record(scene)
    assert len(steps.past) == 50_000 // 16_000


def test_imported_tables_count_towards_the_bound_but_only_once(monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 350_000)
    steps = History(blank_scene())
    for scene in scenes(10):
        table = pd.DataFrame({"text": ["x" * 100_000]})
        steps = steps.record(replace(scene, source=Source("t.csv", table, ())))
    assert len(steps.past) == 3
    for scene in scenes(10):
        steps = steps.record(replace(scene, source=steps.scene.source))
    assert len(steps.past) == 13

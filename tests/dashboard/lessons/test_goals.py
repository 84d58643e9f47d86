import pytest

from volumelab.dashboard.lessons.goals import Goal
from volumelab.dashboard.lessons.reading import BUILTIN, builtin_lesson
from volumelab.dashboard.scene.look import Look

from .student import Seen, step


@pytest.mark.parametrize("name", BUILTIN)
def test_every_step_has_a_goal_that_is_not_met_at_the_start(name):
    for each in builtin_lesson(name).steps:
        look = Look(focus=each.scene.classes[0].id, chart=each.record.chart)
        assert not each.record.goals[0].met(Seen(each.scene).results, look), each.record.title


@pytest.mark.parametrize(
    ("goal", "edit", "look"),
    [
        (
            {"watch": "gamma", "at_least": 3, "at_most": 5},
            ("settings", {"values": {"gamma": 4}}),
            {},
        ),
        ({"watch": "mode", "is": "robust"}, ("mode", {"mode": "robust"}), {}),
        ({"watch": "P", "of": ["D", "A"], "is": 0.5}, ("entries", {"entries": [(0, 3, 0.5)]}), {}),
        ({"watch": "preset", "is": "P2"}, ("preset", {"name": "P2"}), {}),
        ({"watch": "error", "of": ["MAVR"], "at_most": 0}, ("preset", {"name": "P3"}), {}),
        ({"watch": "error", "of": ["NFI"], "at_least": 0.4}, ("remove_class", {"class_id": 0}), {}),
        ({"watch": "labels", "of": ["B"], "is": 3}, ("reveal", {"per_class": 2}), {}),
        ({"watch": "known", "is": 4}, ("add_class", {}), {}),
        ({"watch": "unknown", "is": 2}, ("add_class", {"known": False}), {}),
        ({"watch": "pins", "is": 1}, ("compare", {}), {}),
        ({"watch": "selected", "is": "C"}, None, {"focus": 2}),
        ({"watch": "chart", "is": "tau"}, None, {"chart": "tau"}),
        ({"watch": "figure", "of": ["w"], "at_most": 0}, None, {"figure": {"w": -0.1}}),
    ],
)
def test_a_goal_is_met_only_after_its_change(goal, edit, look):
    goal, seen = Goal.model_validate({"text": "This"} | goal), step("unknown", 1)
    after = seen.edit(edit[0], **edit[1]) if edit else seen
    assert not goal.met(seen.results, Look())
    assert goal.met(after.results, Look(**look))


def test_a_goal_about_a_class_that_has_gone_is_not_met():
    goal = Goal(text="None of B", watch="labels", of=["B"], at_most=0)
    assert not goal.met(step("unknown", 1).edit("remove_class", class_id=1).results, Look())

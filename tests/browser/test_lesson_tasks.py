"""A reader does what each step of each lesson says, and gets every tick."""

import re
from math import log

import pytest
from playwright.sync_api import expect

from volumelab.dashboard.lessons.reading import BUILTIN, builtin_lesson

from .hands import Hand


def gamma(value):
    return "slide", "γ smoothness", log(value, 1e9)


def reveal_until_done(hand):
    task = hand.page.get_by_test_id("task")
    for _ in range(30):
        hand.press("Reveal")
        if task.get_attribute("data-done") == "true":
            break


def name_group(hand):
    hand.page.get_by_test_id("cards").get_by_role("textbox").fill(
        f"new {hand.stage.number('labelled')}"
    )
    hand.stage.button("Name it").click()


def give_to_a_class(hand):
    hand.stage.button("Part of").click()
    hand.page.get_by_role("dialog", name="Part of").get_by_role("button").first.click()


def unlabel_the_suspect(hand):
    hand.stage.button("Suspect labels").click()
    hand.stage.settle().page.get_by_role("cell", name="42", exact=True).click()
    hand.page.get_by_test_id("row").get_by_role("button", name="Unlabel").click()


def skip_to_low_flavanoids(hand):
    while not hand.page.locator("[data-column=flavanoids]", has_text="low").count():
        hand.stage.button("Skip").click()
        hand.stage.settle()


#: For each lesson, each step's actions: a method of `Hand` with its arguments, or a function.
ACTIONS = {
    "spreading": [
        [("press", "B"), *[("point", (0.5, -0.25), "LGC")] * 2],
        [gamma(1)],
        [("slide", "σ width", 0.5)],
        [("slide", "k neighbours", 9 / 49)],
        [reveal_until_done],
    ],
    "volume": [
        [("nudge", "Similarity w", -190)],
        [("turn", 1, 1), ("turn", -1, 1)],
        [("slide", "σ width", 0.82)],
        [("entry", "A", "B", 0.6), ("entry", "A", "B", -0.6)],
    ],
    "constraint": [
        [gamma(11_000)],
        [("slide", "τ norm", log(110, 1e9))],
        [("tick", "Keep MAVR's constraint")],
        [("entry", "A", "B", 0.8)],
        [("point", (-2.5, -0.2), "BAVR")],
    ],
    "unknown": [
        [("press", f"P{digit}") for digit in "₁₂₄₃"],
        [("entry", "C", "D", 0)],
        [
            ("slide", "γ′ balance", 0),
            ("press", "Undo"),
            ("entry", "A", "C", -0.6),
            ("entry", "A", "C", 0.6),
        ],
        [("press", "P₅")],
        [("tick", "Keep MAVR's constraint")],
        [("press", "Compare"), ("press", "P₃")],
    ],
    "failures": [
        [gamma(11_000)],
        [gamma(11_000)],
        [("tick", "Seed unknown classes")],
        [("press", "Robust"), ("tick", "Give the seeds to every method")],
    ],
    "multilabel": [
        [("press", "left"), ("press", "top")],
        [("point", (1, 1))],
        [("press", "pet"), ("entry", "furry", "pet", -0.5), ("entry", "furry", "pet", 0.5)],
    ],
    "bounds": [[("point", (-3, -2))], [("point", (-3, -2))], [gamma(1_100)]],
    "prototypes": [
        [("type", "PVM's size", 6)],
        [("type", "PVM's size", 16)],
        [("type", "PVM's size", 20)],
        [("choose", "PVM's loss", "Hinge")],
    ],
    "discover": [
        [name_group] * 2,
        [give_to_a_class] * 3,
        [unlabel_the_suspect],
        [skip_to_low_flavanoids, name_group],
    ],
}
SCREENS = {
    "mouse": {"viewport": {"width": 1280, "height": 720}},
    "touch": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
}


def arrive(hand, key, step):
    """Wait for a step, whose task, panels and figure must all be in view, and not yet done."""
    page, record = hand.page, step.record
    task = page.locator(f"[data-testid=task][data-step='{key}']")
    expect(task).to_contain_text(record.task)
    expect(hand.stage.root).to_have_attribute("data-step", key)
    figures = page.locator(".lesson-plot[data-drawn]")
    expect(figures).to_have_count(int(bool(record.figure)))
    assert hand.stage.settle().number("points") == len(step.scene.points)
    expect(task).to_have_attribute("data-done", "false")
    for part in (task, *figures.all(), *page.locator(".vl-wanted").all()):
        hand.box(part)
    for plot in page.locator(".vl-plot:visible").all():
        assert min(hand.box(plot)[1]) >= 64
    expect(page.locator(".katex")).to_have_count(int(bool(record.formula)))
    for formula in page.locator(".katex-display").all():
        assert formula.evaluate("node => node.scrollWidth <= node.clientWidth + 2")
    for name in re.findall("“(.*?)”", record.task):
        by_name = page.get_by_label(name).or_(hand.stage.root.get_by_text(name))
        expect(by_name.locator("visible=true").first).to_be_attached()
    return task


def perform(hand, actions):
    for action in actions:
        action(hand) if callable(action) else getattr(hand, action[0])(*action[1:])
        hand.stage.settle()


@pytest.mark.parametrize("screen", SCREENS)
def test_doing_what_each_step_says_earns_its_ticks(visit, screen):
    stage = visit(**SCREENS[screen]).open(query="?lesson=spreading&step=1")
    hand, page = Hand(stage, screen == "touch"), stage.page
    for name in BUILTIN:
        lesson = builtin_lesson(name)
        for key, step, actions in zip(lesson.keys, lesson.steps, ACTIONS[name], strict=True):
            print(name, step.record.title)
            task = arrive(hand, key, step)
            hand.named.clear()
            perform(hand, actions)
            assert all(f"“{each}”" in step.record.task for each in hand.named)
            expect(task.get_by_role("img", name="Done")).to_have_count(len(step.record.goals))
            hand.tap(page.get_by_role("button", name=re.compile("^(Next|Next lesson|Finish)$")))
    page.get_by_role("heading", name="Lessons").wait_for()
    page.reload()
    done = page.get_by_role("img", name=re.compile(r"^(\d+) of \1 steps done"))
    expect(done).to_have_count(len(BUILTIN))
    stage.button("Forget my progress").click()
    expect(done).to_have_count(0)

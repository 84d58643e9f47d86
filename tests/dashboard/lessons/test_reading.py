import json
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from volumelab.dashboard.lessons.reading import (
    BUILTIN,
    builtin_lesson,
    from_token,
    read_lesson,
    to_token,
)
from volumelab.dashboard.lessons.schema import FigureName
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.link import from_link, to_link
from volumelab.dashboard.scene.model import SceneError
from volumelab.dashboard.scene.packing import pack_bytes

from ..scene.strategies import assert_same, damaged, json_values, seeded

LINKED = generated_scene("blobs", 30, unknown=1)
SCENE = {
    "dataset": "row",
    "size": 30,
    "classes": ["left", "right", "between"],
    "unknown": ["left"],
    "labels": [{"at": [4, 0], "class": "right"}],
    "P": "P5",
    "settings": {"mode": "published", "gamma": 5},
}
STEP = {"title": "One", "text": "Words.", "try": "This.", "scene": "a", "formula": "x^2"}
GOAL = {"text": "Smooth", "watch": "gamma", "at_least": 50}
LESSON = {
    "format": "volumelab-lesson",
    "version": 1,
    "title": "Mine",
    "scenes": {
        "a": SCENE,
        "b": {"link": f"http://localhost:8501/?hide=tools#scene={to_link(LINKED)}"},
        "c": {"points": [[0, 0], [1, 1]], "multilabel": True, "P": [[2, 1], [1, 2]]},
    },
    "steps": [
        STEP,
        STEP | {"settings": {"mode": "robust", "balance": 2}, "overlays": ["edges"], "P": "I"},
        STEP | {"scene": "b", "enlarged": "LGC", "figure": "volumes"},
        STEP | {"scene": "c", "labels": [{"at": [9, 9], "class": "B", "has": False}]},
    ],
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def written(document):
    return "\n".join(f"{toml(key)} = {toml(value)}" for key, value in document.items()).encode()


def test_each_step_gets_the_scene_that_it_describes():
    first, second, third, fourth = (step.scene for step in read_lesson(written(LESSON)).steps)
    assert [(item.id, item.name, item.known) for item in first.classes] == [
        (1, "right", True),
        (2, "between", True),
        (0, "left", False),
    ]
    assert first.labels[((first.points - [4, 0]) ** 2).sum(axis=1).argmin()] == 1
    assert first.labelled.sum() == 1 and first.P[2].tolist() == [0.5, 0.5, 1]
    assert (first.settings.graph, first.settings.gamma) == ("local", 5)
    assert (second.settings.graph, second.settings.balance, second.P[2, 0]) == ("knn", 2, 0)
    assert second.points is first.points
    assert_same(third, LINKED)
    assert fourth.marks.tolist() == [[0, 0], [0, -1]] and fourth.P[0].tolist() == [2, 1]


def test_a_released_lesson_opens_with_every_control_and_no_goal():
    lesson = read_lesson((Path(__file__).parent / "fixtures" / "version-1.toml").read_bytes())
    assert [(step.record.goals, step.record.controls) for step in lesson.steps] == [([], None)] * 6
    assert lesson.steps[1].scene.P[3].tolist() == [0, 1, 1, 3]


def test_a_file_from_a_windows_editor_opens():
    content = builtin_lesson("volume").content.replace(b"\n", b"\r\n")
    assert read_lesson(b"\xef\xbb\xbf" + content).document == builtin_lesson("volume").document


def test_the_eight_lessons_fill_ninety_minutes_and_use_every_figure():
    documents = [builtin_lesson(name).document for name in BUILTIN]
    assert len(documents) >= 8 and sum(document.minutes for document in documents) >= 90
    used = {step.figure for document in documents for step in document.steps}
    assert used == {None, *get_args(FigureName)}


@pytest.mark.parametrize("name", BUILTIN)
def test_a_lesson_and_its_scenes_fit_in_links(name):
    lesson = builtin_lesson(name)
    assert from_token(to_token(lesson)).document == lesson.document
    for step in (step for step in lesson.steps if step.scene.source is None):
        assert_same(from_link(to_link(step.scene)), step.scene)


def test_a_long_lesson_has_no_link():
    scenes = LESSON["scenes"] | {"long": {"link": to_link(generated_scene("moons", 2_000))}}
    assert to_token(read_lesson(written(LESSON | {"scenes": scenes}))) is None


def test_the_example_in_the_docs_opens():
    page = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
    example = re.search("```toml\n(.*?)```", page, re.DOTALL)[1]
    assert len(read_lesson(example.encode()).steps) == len(tomllib.loads(example)["steps"])
    assert all(f"`{name}`" in page for name in (*BUILTIN, *get_args(FigureName)))


@pytest.mark.parametrize(
    ("scene", "step", "message"),
    [
        ({"dataset": "nothing"}, {}, "in the scene “a”, dataset must be one of bar"),
        ({"points": [[0, 0]]}, {}, "exactly one of"),
        ({"size": 10**6}, {}, r"scenes.a.size: input should be less"),
        ({"classes": ["left", "right", "right"]}, {}, "share a name"),
        ({"unknown": ["middle"]}, {}, "no class called “middle”"),
        ({}, {"scene": "z"}, "in step 1, there is no scene called “z”"),
        ({}, {"P": "P1"}, "P must be 3 rows of 3 numbers, or one of I, P5"),
        ({}, {"P": [[1, 0, 0], [0, 1], [0, 0, 1]]}, "P must be 3 rows"),
        ({}, {"P": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}, "not positive definite"),
        ({}, {"settings": {"gama": 3}}, "gama is misspelt"),
        ({}, {"settings": {"mode": "fast"}}, "mode: input should be 'robust' or 'published'"),
        ({}, {"labels": [{"at": [0, 0], "class": "right", "has": False}]}, "needs multilabel"),
        ({}, {"formula": "x$$ ![](picture.png)"}, "without dollar signs"),
        ({}, {"figure": "pie"}, "in step 1, figure: input should be"),
        ({}, {"title": ""}, "in step 1, title: "),
        ({}, {"overlays": ["edges", "pie"]}, r"in step 1, overlays \(item 2\): "),
        ({}, {"labels": [{"class": "right"}]}, "in step 1, in label 1, at is missing"),
        ({}, {"formula": r"\frac{a}{b"}, "in step 1, formula: its LaTeX is broken"),
        ({}, {"formula": r"\lamda"}, "LaTeX is broken. Unknown command"),
        ({}, {"formula": r"\left( \begin{matrix} a \right)"}, "LaTeX is broken"),
        ({}, {"controls": ["γ"]}, "in step 1, controls: choose from mode"),
        ({}, {"pins": [{"panel": 5}]}, "in step 1, in pin 1, panel: "),
        ({}, {"pins": [{"panel": 2, "P": [[0] * 3] * 3}]}, "panel 2's P is not positive"),
        ({}, {"goals": [GOAL, GOAL | {"watch": "gama"}]}, "in step 1, in goal 2, watch: choose"),
        ({}, {"goals": [GOAL | {"watch": "P"}]}, "in goal 1, the watched P takes 2 names"),
        ({}, {"goals": [GOAL | {"is": 2}]}, "in goal 1, give either"),
        ({}, {"goals": [GOAL | {"watch": "mode"}]}, "in goal 1, the watched mode is a word"),
        ({}, {"goals": [GOAL | {"watch": "labels", "of": ["up"]}]}, "goal 1, there is no class"),
        ({}, {"goals": [GOAL | {"watch": "error", "of": ["SVM"]}]}, "goal 1, “of” must name one"),
        ({}, {"enlarged": "NFI"}, "enlarged must be one of MAVR"),
    ],
)
def test_a_fault_is_named_with_its_place(scene, step, message):
    document = LESSON | {"scenes": {"a": SCENE | scene}, "steps": [STEP | step]}
    with pytest.raises(SceneError, match=f"^This lesson cannot be opened: .*{message}"):
        read_lesson(written(document))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'title = "a"\ntext = oops', "not TOML.*line 2"),
        (b"\xff\xfe", "not UTF-8"),
        (b"a = " + b"[" * 10_000, "not TOML"),
        (b" " * 1_000_001, "larger than 1 MB"),
        (written(LESSON | {"version": 3}), "newer Volume Lab"),
        (
            written(LESSON | {"scenes": {"a": {"link": "abc"}}}),
            "link cannot be opened: it has been",
        ),
    ],
    ids=["syntax", "encoding", "deep", "long", "newer", "link"],
)
def test_an_unreadable_file_is_explained(content, message):
    with pytest.raises(SceneError, match=message):
        read_lesson(content)


def test_a_token_that_swells_is_refused():
    with pytest.raises(SceneError, match="unpacks to more than 1,000,000 bytes"):
        from_token(pack_bytes(b" " * 2_000_000))


@st.composite
def altered_files(draw):
    content = written(LESSON)
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=3)) + content[start + draw(st.integers(0, 9)) :]
    )


@seeded(400)
@given(damaged(LESSON, json_values.filter(lambda v: v is not None)).map(written) | altered_files())
def test_a_damaged_lesson_is_refused_or_has_sound_scenes(content):
    try:
        lesson = read_lesson(content)
    except SceneError as error:
        assert str(error).startswith("This lesson cannot be opened")
    else:
        for step in lesson.steps:
            assert (
                to_link(step.scene) is None
                or from_link(to_link(step.scene)).classes == step.scene.classes
            )

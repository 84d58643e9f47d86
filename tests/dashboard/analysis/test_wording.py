import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.analysis.wording import in_page_words, short_names
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.model import SceneClass

LONG = "CD4-positive, alpha-beta memory T cell, "


def shortened(*names, length=32):
    return list(short_names([SceneClass(i, n, True) for i, n in enumerate(names)], length).values())


def test_the_refusal_of_a_dense_graph_names_the_menu():
    scene = generated_scene("blobs", 30_000, mode="published")
    text = in_page_words(solve(scene, ["MAVR"]).failures["MAVR"])
    assert "“Self-tuning neighbours” under Settings" in text and "=" not in text


def test_long_names_keep_the_part_that_tells_them_apart():
    first, second, short = shortened(LONG + "resting", LONG + "activated", "B cell")
    assert first.endswith("resting") and second.endswith("activated") and short == "B cell"
    assert max(len(first), len(second)) <= 32


@pytest.mark.parametrize(
    "names", [[LONG + "a" + LONG + "1", LONG + "a" + LONG + "2", LONG + "b"], ["a\nb", "a b"]]
)
def test_no_two_classes_get_one_name(names):
    assert len(set(shortened(*names))) == len(names)

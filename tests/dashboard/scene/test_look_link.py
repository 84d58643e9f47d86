import pytest

from volumelab.dashboard.scene.gallery import first_scene
from volumelab.dashboard.scene.link import from_link, to_link
from volumelab.dashboard.scene.look import Look, View
from volumelab.dashboard.scene.look_link import look_ending, look_in

from .strategies import assert_same

SCENE = first_scene()
VIEW = View(centre=(-1.5, 1e20), span=(0.1, 3e-9), epoch=4)


def test_a_link_restores_the_look_and_the_scene():
    look = Look(view=VIEW, overlays={"response", "edges"}, focus=2, enlarged=0, chart="tau")
    token = to_link(SCENE) + look_ending(look, SCENE, 4)
    assert Look(**look_in(token, 4)) == look
    assert_same(from_link(token), SCENE)


def test_the_usual_look_and_a_view_of_earlier_points_add_nothing():
    assert look_ending(Look(view=VIEW, focus=1, size=(99, 99)), SCENE, 5) == ""
    assert look_in(to_link(SCENE), 0) == {}


@pytest.mark.parametrize(
    "ending", ["view=1,2,3", "view=0,0,0,nan", "show=pie", "panel=5", "panel=x"]
)
def test_a_damaged_look_is_left_out(ending):
    assert look_in(f"token&{ending}", 0) == {}

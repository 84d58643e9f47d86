from pathlib import Path

import pytest

from volumelab.dashboard import scene as package
from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene
from volumelab.dashboard.scene.model import SceneError
from volumelab.dashboard.scene.wording import CONTROLS


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            {"op": "reveal", "per_class": 5000},
            "“Labels to reveal per class” must be at most 1,000.",
        ),
        (
            {"op": "settings", "values": {"n_prototypes": 2.5}},
            "“PVM's size” must be a whole number.",
        ),
        ({"op": "settings", "values": {"sigma": 0}}, "“σ width” must be more than 0."),
        ({"op": "set_class", "class_id": 0, "name": " "}, "A class's name cannot be empty."),
        ({"op": "entries", "entries": [[0, 1, 1e7]]}, "An entry of P must be at most 1,000,000."),
        ({"op": "entries", "entries": [[0, 1, None]]}, "An entry of P must be a number."),
    ],
)
def test_a_refusal_names_the_control_and_what_it_takes(edit, message):
    with pytest.raises(SceneError) as refusal:
        apply_edit(first_scene(), edit)
    assert str(refusal.value) == message


def test_every_name_is_one_that_the_canvas_shows():
    canvas = Path(package.__file__).parents[1] / "canvas"
    source = "".join(path.read_text("utf-8") for path in canvas.rglob("*.js"))
    assert not [name for name in CONTROLS.values() if f'"{name}' not in source]

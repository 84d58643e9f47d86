"""The command reaches what the page does, and speaks of its own flags."""

import argparse
from pathlib import Path

import numpy as np
import pytest

from volumelab.dashboard.cli import main
from volumelab.dashboard.cli.fit import add_arguments
from volumelab.dashboard.cli.fitting import load
from volumelab.dashboard.cli.progress import Progress
from volumelab.dashboard.cli.setting_flags import SETTING_FLAGS, with_flags
from volumelab.dashboard.scene.gallery import generated_scene
from volumelab.dashboard.scene.settings import Settings
from volumelab.dashboard.scene.storage import to_file
from volumelab.datasets.table import Limits

from .test_fit import FRAME, NAMES, folder  # noqa: F401


def loaded(words):
    add_arguments(parser := argparse.ArgumentParser())
    return load(parser.parse_args(words.split()), Limits(), Progress(quiet=True))[0]


def test_every_setting_has_a_flag():
    assert set(SETTING_FLAGS) == set(Settings.model_fields) - {"panels"}


def test_flags_overrule_the_mode_even_with_zero_and_no():
    scene = loaded(
        "pets.csv --mode published --balance 0 --neighbours 5 --no-constrained --seeding "
        "--standardize --P 1,-0.5;-0.5,2"
    )
    chosen = {"balance": 0, "n_neighbors": 5, "constrained": False, "seeding": True}
    assert dict(scene.settings).items() >= (chosen | {"gamma": 99, "standardise": True}).items()
    assert scene.P.tolist() == [[1, -0.5], [-0.5, 2]]


def test_standardising_a_saved_scene_forgets_a_width_in_the_old_units(tmp_path):
    scene = generated_scene("blobs", 30)
    content = to_file(scene).replace(b'"sigma": null', b'"sigma": 40')
    (tmp_path / "scene.json").write_bytes(content)
    assert loaded("scene.json --no-standardise").settings.sigma == 40
    assert loaded("scene.json --standardise").settings.sigma is None


def test_the_flags_of_columns_and_cells():
    table = FRAME.assign(pet=np.where(FRAME.pet == "", "later", FRAME.pet), a=FRAME.a * 1000)
    table.loc[2, "pet"], table.loc[3, "b"] = "-1", np.nan
    table.assign(kind=NAMES, c=0.5).to_csv("pets.csv", index=False)
    assert loaded("pets.csv --label pet").settings.standardise
    scene = loaded(
        "pets.csv --label pet --unlabelled later --keep-class -1 --fill-missing --ignore c "
        "--one-hot kind --display n a --no-standardise"
    )
    assert [item.name for item in scene.classes] == ["-1", "cat", "dog"]
    assert scene.source.features == ("b", "kind=cat", "kind=dog", "kind=fox")
    assert (len(scene.points), scene.settings.standardise) == (150, False)
    np.testing.assert_array_equal(scene.shown, table[["n", "a"]])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--neighbours 0", "--neighbours 0: it should be greater"),
        ("--gamma nan", "--gamma nan"),
        ("--P 1,2;2,1", "--P: That P is not positive definite"),
        ("--P 1,x", "--P takes rows"),
        ("--P 1", "each of the 2 classes"),
        ("--reveal 2", "--truth"),
        ("--display a pet", "no numbers"),
    ],
)
def test_a_bad_flag_is_named(capsys, flags, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["fit", "pets.csv", *flags.split()])
    assert cause in capsys.readouterr().err


def test_the_solvers_parameters_become_flags():
    message = 'The graph is dense. Use graph="knn", seeding=False or fewer n_prototypes.'
    expected = "The graph is dense. Use --graph knn, --no-seeding or fewer --prototypes."
    assert with_flags(message) == expected


def test_a_dash_for_the_output_is_standard_output(capfd):
    main(["fit", "pets.csv", "-q", "-o", "-"])
    assert "predicted" in capfd.readouterr().out
    assert not Path("-").exists()

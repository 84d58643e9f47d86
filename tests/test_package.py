"""The package's boundaries. `tests/installation.py` tries real installs, which takes minutes."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("solver", "datasets", "dashboard")


def test_the_wheel_holds_every_source_file_and_nothing_else(tmp_path):
    # Built from a copy, or setuptools would add whatever an earlier build had listed.
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, source]
    subprocess.run(build, check=True)
    [wheel] = tmp_path.glob("*.whl")
    shipped = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == {f"volumelab/{name}" for name in files}


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("solver", {"streamlit", "plotly", "volumelab.datasets", "volumelab.dashboard"}),
        ("datasets", {"streamlit", "plotly", "volumelab.solver", "volumelab.dashboard"}),
        ("dashboard.analysis.solving", {"streamlit"}),
    ],
)
def test_an_import_loads_nothing_above_it(module, absent):
    code = f"import sys, volumelab.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not absent.intersection(loaded)

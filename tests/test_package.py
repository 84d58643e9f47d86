"""The package's boundaries. `tests/installation.py` tries real installs, which takes minutes."""

import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def is_shipped(path):
    package = next(folder for folder in path.parents if (folder / "__init__.py").exists())
    name = ".".join(["volumelab", *package.relative_to(ROOT).parts])
    data = SETUPTOOLS["package-data"]
    patterns = ["*.py", *data["*"], *data.get(name, [])]
    inside = path.relative_to(package).as_posix()
    return name in SETUPTOOLS["packages"] and any(fnmatch(inside, pattern) for pattern in patterns)


def test_the_wheel_takes_every_source_file():
    paths = [
        path for folder in SETUPTOOLS["package-dir"].values() for path in (ROOT / folder).rglob("*")
    ]
    files = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
    assert [path for path in files if not is_shipped(path)] == []


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("solver", {"streamlit", "plotly", "volumelab.datasets", "volumelab.dashboard"}),
        ("datasets", {"streamlit", "plotly", "volumelab.solver", "volumelab.dashboard"}),
        ("dashboard.solving", {"streamlit"}),
    ],
)
def test_an_import_loads_nothing_above_it(module, absent):
    code = f"import sys, volumelab.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not absent.intersection(loaded)

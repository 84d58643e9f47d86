"""Prints each dependency's lower bound as a pin, for ``make lowest``."""

import re
import tomllib
from itertools import chain
from pathlib import Path


def lowest_versions(extras=False):
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    optional = project["optional-dependencies"].values() if extras else ()
    requirements = " ".join(chain(project["dependencies"], *optional))
    return [f"{name}=={low}" for name, low in re.findall(r"([\w.-]+)>=([\w.]+)", requirements)]


if __name__ == "__main__":
    print(*lowest_versions(extras=True), sep="\n")

"""The examples in the README, the docs and the docstrings run, and links lead somewhere."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: The examples that version 0.1 published. They are never edited: users' programs follow them.
RELEASED = sorted((ROOT / "tests/fixtures/examples-0.1").iterdir())
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def modules_with_examples():
    for package in ("solver", "datasets", "dashboard"):
        for module in pkgutil.walk_packages([str(ROOT / package)], f"volumelab.{package}."):
            source = ROOT.joinpath(*module.name.split(".")[1:])
            source = source / "__init__.py" if module.ispkg else source.with_suffix(".py")
            if ">>> " in source.read_text(encoding="utf-8"):
                yield module.name


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES + RELEASED if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for example in EXAMPLE.findall(page.read_text("utf-8")):
        exec(compile(example, page.name, "exec"), namespace)


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_docstring_examples_give_what_they_show(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

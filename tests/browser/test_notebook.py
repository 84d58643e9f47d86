"""`show` in a real notebook server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from volumelab.dashboard import show

CELLS = [
    """from tests.dashboard.analysis.discovery.scenes import FEATURES, cells
from volumelab.dashboard import show
table = cells().set_index("id")
page = show(table, label="label", features=FEATURES)""",
    """results = page.results()
assert results[table.columns].equals(table)
print("last", results.loc["cell-179", "predicted"], results["given_label"].count())""",
]


@pytest.fixture
def notebook(tmp_path):
    """Return the address of a notebook that holds ``CELLS``."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    document = {
        "cells": [blank | {"source": source} for source in CELLS],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (tmp_path / "cells.ipynb").write_text(json.dumps(document))
    folders = {
        f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")
    }
    path = os.pathsep.join([str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | folders | {"PYTHONPATH": path, "IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root", "--port=0"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            found = (
                re.search(r"(http://localhost:\d+)/tree(\S+)", line) for line in process.stderr
            )
            yield "{}/notebooks/cells.ipynb{}".format(*next(filter(None, found)).groups())
        finally:
            process.terminate()
            process.communicate()


def run(page, cell):
    """Run a cell. A notebook that is still starting ignores the keys, so they are repeated."""
    prompt = page.locator(".jp-InputPrompt").nth(cell)
    for _ in range(30):
        page.locator(".jp-InputArea-editor").nth(cell).click()
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(1000)
        if prompt.inner_text() != "[ ]:":
            return
    pytest.fail("The notebook did not run the cell.")


def test_a_class_named_in_the_notebook_comes_back_in_the_frame(browser, notebook):
    with browser.new_context(viewport={"width": 1280, "height": 1100}) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        # On a busy machine Jupyter can put a dialog of its own over the cells.
        page.add_locator_handler(
            page.locator("dialog.jp-Dialog"), lambda dialog: dialog.locator("button").last.click()
        )
        page.goto(notebook)
        expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_attached()
        run(page, 0)
        frame = page.frame_locator("iframe[title='Volume Lab']")
        frame.get_by_test_id("cards").get_by_label("Name of the new class").fill("plasma")
        frame.get_by_role("button", name="Name it").click()
        expect(frame.get_by_text("“plasma” now has 60 rows.")).to_be_visible()
        frame.get_by_role("button", name="Playground").click()
        expect(frame.get_by_test_id("panel-PVM")).to_have_attribute("aria-busy", "false")

        run(page, 1)
        expect(page.locator(".jp-OutputArea-output").last).to_contain_text("last plasma 13")
        expect(page.locator("[data-mime-type*=stderr]")).to_have_count(0)


def test_a_refusal_names_keywords_and_not_flags():
    with pytest.raises(ValueError, match=r"\(features=…\)"):
        show(pd.DataFrame({"a": [0.5, 1.5, 2], "label": ["u", "v", None]}))

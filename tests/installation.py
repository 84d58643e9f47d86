"""Installs the committed project outside the checkout, beside Hugging Face's ``datasets``, then
opens its page and runs ``volumelab fit``: ``python -m tests.installation [options]``.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from .browser.chromium import launch
from .browser.serving import Server
from .browser.stage import Stage
from .lowest import lowest_versions

ROOT = Path(__file__).parents[1]
TABLE = "x,y,label\n0,0,a\n0,1,\n1,0,\n9,9,b\n9,8,\n8,9,\n"


def install(folder, python, source, lowest):
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    pip, project = folder / "venv/bin/pip", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", folder, project], check=True)
        [project] = folder.glob("*.whl")
    others = lowest_versions() if lowest else []
    subprocess.run([pip, "install", "-q", project, "datasets", *others], check=True)


def check(folder):
    python, volumelab = folder / "venv/bin/python", folder / "venv/bin/volumelab"
    both = "import datasets, volumelab.datasets; assert datasets.load_dataset"
    subprocess.run([python, "-c", both], cwd=folder, check=True)
    (folder / "table.csv").write_text(TABLE)
    fit = [volumelab, "fit", "table.csv", "--label", "label"]
    rows = subprocess.check_output(fit, cwd=folder, text=True).splitlines()
    assert [row.split(",")[3].strip('"') for row in rows[1:]] == list("aaabbb"), rows

    expect.set_options(timeout=60_000)
    with Server([volumelab], cwd=folder) as server, sync_playwright() as playwright:
        stage = Stage(launch(playwright).new_page(), server.url).open()
        stage.button("Reveal").click()
        assert stage.settle().number("labelled") == 4
        assert "g" in stage.traces()
        stage.open(query="?lesson=volume&step=1")
        expect(stage.page.locator(".st-key-lesson .js-plotly-plot")).to_be_visible()
        assert "Traceback" not in server.log, server.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--source", choices=["wheel", "git"], default="wheel")
    parser.add_argument("--lowest", action="store_true", help="use each dependency's lower bound")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        install(Path(name), options.python, options.source, options.lowest)
        check(Path(name))
    print("The installed page and command work.")

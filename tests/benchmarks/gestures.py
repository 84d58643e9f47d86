"""The page's gestures beside another version's: ``python -m tests.benchmarks.gestures [BEFORE]``.

BEFORE is a folder that holds that version's source, or an interpreter that has it installed. Both
get the same touching blobs, with one label each and the last class unknown, in headless Chromium
at 1440 × 900. A time is a median, from the gesture's last edit to the frame that shows it solved.
A stroke or a move has ten steps. A rate counts the results painted in three seconds of a drag.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np
from playwright.sync_api import expect, sync_playwright

from ..browser.chromium import launch
from ..browser.serving import Server
from ..browser.stage import Stage

ROOT = Path(__file__).parents[2]
SERVE = "from volumelab.dashboard.cli import main; main()"
#: Listens inside the page. Older versions keep the canvas's modules in one folder.
PROBE = """async () => {
  const load = (folder, name) => import(`/volumelab/canvas/${folder}/${name}.js`)
    .catch(() => import(`/volumelab/canvas/${name}.js`));
  const [{ on, store }, queue, view] =
    await Promise.all([load("core", "store"), load("core", "queue"), load("plot", "view")]);
  window.probe = { send: queue.send, toPixels: view.toPixels, revisions: new Set() };
  on("edit", () => Object.assign(probe, { edited: performance.now(), first: 0, all: 0 }));
  on("painted", () => {
    const { acknowledged, revision, partial } = store.picture, { edited } = probe;
    probe.revisions.add(revision);
    if (queue.editsAfter(acknowledged ?? 0).length) return;
    setTimeout(() => {  // Fires once the frame is on screen.
      if (edited !== probe.edited) return;
      probe.first ||= performance.now() - edited;
      if (!partial) probe.all ||= performance.now() - edited;
      if (!partial) probe.done?.();
    });
  });
}"""
#: Moves the held pointer once a frame, as a mouse does. Playwright's own moves are slower.
DRAG = """async ([x, y]) => {
  const [target, began] = [document.elementFromPoint(x, y), performance.now()];
  const held = { bubbles: true, pointerId: 1, pointerType: "mouse", buttons: 1, clientX: x };
  let counted;
  for (let ms = 0; ms < 3300; ms = performance.now() - began) {
    if (ms > 300 && !counted) [counted, probe.revisions] = [performance.now(), new Set()];
    const clientY = y + 80 * (1 - Math.abs(((ms / 200 + 1) % 4) - 2));
    const frame = new Promise(requestAnimationFrame);  // Input comes before the page's painting.
    target.dispatchEvent(new PointerEvent("pointermove", { ...held, clientY }));
    await frame;
  }
  return (1000 * probe.revisions.size) / (performance.now() - counted);
}"""


def load(stage, size, classes):
    """Draw and label the blobs through the page's own edits, and return their points."""
    stage.open().page.evaluate(PROBE)
    columns, truth = min(classes, 5), np.arange(size) % classes
    centres = np.column_stack([truth % columns, truth // columns])
    noise = np.random.default_rng(1).normal(scale=0.2, size=(size, 2))
    points = (1.8 * (centres - centres.mean(axis=0) + noise)).round(5)
    added = [{"op": "add_class", "known": each < classes - 1} for each in range(2, classes)]
    drawn = [
        {"op": "draw", "points": points[truth == each].tolist(), "truth": each}
        for each in range(classes)
    ]
    labels = [
        {"op": "label", "at": points[each].tolist(), "class_id": each}
        for each in range(classes - 1)
    ]
    for edits in ([{"op": "blank"}, *added], drawn, labels):
        stage.page.evaluate("edits => edits.forEach(edit => probe.send(edit))", edits)
        stage.settle()
    stage.traces()
    return points


def on_screen(stage, point):
    box = stage.plot().bounding_box()
    return np.add(stage.page.evaluate("at => probe.toPixels(at)", [*point]), [box["x"], box["y"]])


def latency(stage, tool, points):
    """Return the milliseconds to the first panel and to all four, using a tool at each point."""
    stage.button(tool).click()
    times = []
    for point in points:
        place = on_screen(stage, point)
        stage.page.mouse.move(*place)
        stage.page.wait_for_timeout(300)
        if tool == "Label":
            stage.page.mouse.click(*place)
        else:
            stage.drag(place, place + np.array([50, 20]), steps=10)
        # Playwright's polling would take one of the cores.
        stage.page.evaluate("probe.all || new Promise(done => (probe.done = done))")
        stage.settle().traces()
        times.append(stage.page.evaluate("[probe.first, probe.all]"))
    return [median(column) for column in zip(*times, strict=True)]


def rate(stage, start):
    stage.page.mouse.move(*start)
    stage.page.mouse.down()
    painted = stage.page.evaluate(DRAG, [*start])
    stage.page.mouse.up()
    stage.button("Undo").click()
    stage.traces()
    return painted


def measure(stage, sizes):
    """Yield each row's name, its figure, and MAVR's error on the data before the gesture."""
    for size in sizes:
        points = load(stage, size, 20 if size >= 100_000 else 3)
        error = stage.panel().locator(".vl-error").inner_text().removeprefix("error ")
        if size <= 300:
            box = stage.cell("unknown 1", "A").bounding_box()
            cell = box["x"] + 20, box["y"] + 10
            yield f"Dragging P, {size} points (a second)", rate(stage, cell), error
            stage.button("Move").click()
            point = on_screen(stage, points[50])
            yield f"Dragging a point, {size} points (a second)", rate(stage, point), error
            continue
        gestures = {"A move": ("Move", points[30:45]), "A stroke": ("Draw", points[45:60])}
        if size >= 100_000:
            gestures = {"A label among 20 classes": ("Label", points[40:140:20])}
        for name, (tool, places) in gestures.items():
            first, every = latency(stage, tool, places)
            yield f"{name}, {size:,} points: first panel (ms)", first, error
            yield f"{name}, {size:,} points: all four (ms)", every, error


def run(browser, version, sizes):
    """Serve a folder or an interpreter's installed version, and measure it."""
    with tempfile.TemporaryDirectory() as links:
        if version.is_dir():
            Path(links, "volumelab").mkdir()
            for name in ("solver", "datasets", "dashboard"):
                Path(links, "volumelab", name).symlink_to(version / name)
        command = [sys.executable if version.is_dir() else version, "-c", SERVE]
        with patch.dict(os.environ, PYTHONPATH=links), Server(command, cwd=links) as server:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.on("dialog", lambda dialog: dialog.accept())
            rows = {name: rest for name, *rest in measure(Stage(page, server.url), sizes)}
            page.close()
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", nargs="?", type=Path)
    parser.add_argument("--sizes", nargs="+", type=int, default=[300, 2_000, 20_000, 100_000])
    options = parser.parse_args()
    expect.set_options(timeout=180_000)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        before = run(browser, options.before.absolute(), options.sizes) if options.before else {}
        now = run(browser, ROOT, options.sizes)
    print("| Work | Now | Before | Gain | MAVR's error, now and before |\n|---|--:|--:|--:|--:|")
    for name, (figure, error) in now.items():
        cells = f"| | {error}"
        if before:
            earlier, earlier_error = before[name]
            gain = earlier / figure if name.endswith("(ms)") else figure / earlier
            cells = f"{earlier:,.0f} | {gain:.1f}× | {error}, {earlier_error}"
        print(f"| {name} | {figure:,.0f} | {cells} |")


if __name__ == "__main__":
    main()

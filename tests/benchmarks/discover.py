"""Time what Discover's server does, in seconds of processor time on one thread.

python -m tests.benchmarks.discover [--rows 2000 250000] > docs/benchmarks/discover.csv
"""

import argparse
import sys
import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from volumelab.dashboard.live.discovery.tab import Discovery
from volumelab.dashboard.live.lab import Lab
from volumelab.dashboard.live.requests import Numbered
from volumelab.dashboard.live.wire import pack
from volumelab.dashboard.scene.embedding import neighbour_map
from volumelab.dashboard.scene.features import features
from volumelab.dashboard.scene.loading import load_scene
from volumelab.dashboard.scene.look import Look
from volumelab.dashboard.scene.projecting import projected
from volumelab.solver.description import describe

FEATURES = [f"x{index}" for index in range(20)]


def table(rows, classes):
    """Gaussian classes with three labels each but for the last, with an id, a batch and a text."""
    random, kind = np.random.default_rng(0), np.arange(rows) % classes
    X = 2 * random.normal(size=(classes, 20))[kind] + random.normal(size=(rows, 20))
    labelled = (np.arange(rows) < 3 * classes) & (kind < classes - 1)
    return pd.DataFrame(X, columns=FEATURES).assign(
        id=[f"row-{row}" for row in range(rows)],
        label=np.where(labelled, kind.astype(str), ""),
        batch=random.choice(list("abcd"), rows),
        note=[f"a note on topic{each} with word{row % 997}" for row, each in enumerate(kind)],
    )


def timed(work):
    start = time.process_time()
    work()
    return round(time.process_time() - start, 3)


def measure(rows, classes, mapping):
    # Display columns keep the map from being made beside the work that is timed.
    options = {"label": "label", "id": "id", "features": FEATURES, "display": FEATURES[:2]}
    scene, _ = load_scene(table(rows, classes), **options)
    lab, discovery, told = Lab(scene), Discovery(lambda: None), {}

    def send(news):
        told.update(news)
        pack(news)

    def paint(**inquiry):
        results = lab.worker.solve(lab.scene, ["MAVR"])
        send(discovery.paint(results, Look(discover=inquiry), lab.epoch))

    def follow(first=0, last=3):
        for step in discovery.steps[first:last]:
            send(step())

    def ask(**inquiry):
        return timed(lambda: (paint(**inquiry), follow()))

    times = {"rows": rows, "classes": classes, "first solve": timed(paint)}
    times["first question"] = timed(lambda: follow(0, 1))
    follow(1, 3)
    edit = {"op": "name_rows", "name": "new", "rows": [classes - 1], "among": told["among"]}
    lab.receive([Numbered(number=1, edit=edit)])
    times["answer"], times["next question"] = timed(paint), timed(lambda: follow(0, 1))
    times["table and gists"] = timed(lambda: follow(1, 3))
    times["open a class"] = ask(tab="classes", opened="class 0")
    ask(listed="all")
    times["scroll"] = ask(listed="all", start=rows // 2)
    times["sort numbers"] = ask(listed="all", sort="doubt")
    times["sort text"] = ask(listed="all", sort=":note")
    times["search"] = ask(listed="all", search="word12")
    times["to label next"] = ask(listed="next")
    times["colour"] = ask(listed="next", colour=":x5")
    times["colour by novelty"] = ask(listed="next", colour="novelty")
    times["describe()"] = timed(lambda: describe(scene.points, np.arange(0, rows, classes)))
    if mapping:
        times["map"] = timed(lambda: neighbour_map(features(scene), projected(scene).shown))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[2_000, 25_000, 250_000])
    parser.add_argument("--classes", type=int, nargs="+", default=[2, 20, 100])
    parser.add_argument("--no-map", action="store_true")
    arguments, found = parser.parse_args(), []
    with threadpool_limits(1):
        for rows in arguments.rows:
            for classes in arguments.classes:
                # The map does not depend on the labels, so one number of classes will do.
                found.append(measure(rows, classes, classes == 20 and not arguments.no_map))
                print(found[-1], file=sys.stderr)
    pd.DataFrame(found).to_csv(sys.stdout, index=False)


if __name__ == "__main__":
    main()

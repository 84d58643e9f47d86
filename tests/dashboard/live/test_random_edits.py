"""Any sequence of edits, with undo, leaves a valid scene whose picture is that of a fresh solve."""

from typing import get_args

import numpy as np
import pytest

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.live.details import Details
from volumelab.dashboard.live.inspection import describe_point
from volumelab.dashboard.live.lab import Lab
from volumelab.dashboard.live.picture import Painter
from volumelab.dashboard.live.requests import Numbered
from volumelab.dashboard.live.wire import pack
from volumelab.dashboard.scene.edits.rows import fingerprint
from volumelab.dashboard.scene.invariants import check_scene
from volumelab.dashboard.scene.link import to_link
from volumelab.dashboard.scene.look import Chart, Look, Overlay
from volumelab.datasets import GENERATORS
from volumelab.solver import METHODS


def random_edit(random, scene):
    def pick(*options):
        return options[random.integers(len(options))]

    def some_class():
        return pick(*scene.classes).id

    point = pick(*scene.shown.tolist(), [0.0, 0.0])
    nearby = (point + random.normal(size=(pick(1, 12), 2)) * pick(0, 0.3, 30)).tolist()
    setting = pick(
        {"gamma": 10 ** random.uniform(0, 9)},
        {"tau_factor": 10 ** random.uniform(-1, 8)},
        {"balance": pick(0, 1e-3, 1, 100)},
        {"graph": pick("knn", "local", "gaussian")},
        {"n_neighbors": pick(1, 4, 50), "sigma": pick(None, 0.03, 0.5, 5)},
        {"panels": [pick(*METHODS) for _ in range(4)]},
        {pick("constrained", "seeding", "share_seeds"): pick(True, False)},
        {"loss": pick("l2", "hinge"), "n_prototypes": pick(None, 1, 30)},
        {"metric": pick("euclidean", "euclidean", "cosine")},
    )
    replacing = pick(
        {"op": "generate", "name": pick(*GENERATORS), "size": pick(10, 60, 150, 500)},
        {"op": "example", "name": "iris"},
        {"op": "link", "token": to_link(scene)},
        {"op": "multilabel", "on": pick(True, False, False)},
        {"op": pick("blank", "clear_labels")},
    )
    return pick(
        {"op": "draw", "points": nearby, "truth": pick(None, some_class())},
        {"op": "erase", "path": nearby, "radius": 0.5},
        {"op": "move", "at": point, "to": nearby[0]},
        *[{"op": "label", "at": point, "class_id": some_class()}] * 3,
        {"op": "discover", "at": point, "class_id": some_class(), "name": pick("A", "x", "y")},
        {
            **pick(
                {"op": "label_rows", "class_id": pick(None, some_class())},
                {"op": "name_rows", "name": pick("A", "x"), "class_id": pick(None, some_class())},
                {"op": pick("skip_rows", "erase_rows")},
            ),
            "rows": random.integers(len(scene.points) + 1, size=pick(1, 9)).tolist(),
            "among": fingerprint(scene),
        },
        {"op": "reveal", "seed": int(random.integers(99))},
        {"op": "add_class", "known": pick(True, False)},
        {"op": "set_class", "class_id": some_class(), "known": pick(True, True, False)},
        {"op": "remove_class", "class_id": some_class()},
        {"op": "entries", "entries": [[some_class(), some_class(), random.uniform(-1, 1.5)]]},
        {"op": "preset", "name": pick("I", "P3", "P5")},
        {"op": "relate", "first": some_class(), "second": some_class(), "relation": "resembles"},
        *[{"op": "settings", "values": setting}] * 3,
        {"op": "mode", "mode": pick("robust", "published")},
        {"op": "pin", "panel": pick(0, 1, 2, 3), "on": pick(True, False)},
        {"op": "compare"},
        {"op": "play", "target": pick("gamma", "sigma", [some_class(), some_class()]), "share": 1},
        {"op": pick("undo", "undo", "redo")},
        replacing,
    )


def random_look(random, scene):
    return Look(
        size=(90, 60),
        overlays=[name for name in get_args(Overlay) if random.random() < 0.2],
        focus=random.choice(scene.classes).id,
        chart=random.choice(get_args(Chart), p=[0.5, 0.2, 0.2, 0.1]),
        counting=random.random() < 0.1,
        swept=[(scene.classes[-1].id, scene.classes[0].id)],
    )


def run(seed, steps):
    random, lab, painter, details = np.random.default_rng(seed), Lab(), Painter(), Details()
    look, shown = Look(size=(90, 60)), [None] * 4
    for number in range(1, steps + 1):
        lab.receive([Numbered(number=number, edit=random_edit(random, lab.scene))])
        check_scene(lab.scene)
        look = random_look(random, lab.scene) if random.random() < 0.3 else look
        results, fresh = lab.results(), solve(lab.scene)
        assert (results.blocked, results.failures) == (fresh.blocked, fresh.failures)
        # Scenes this small pass no limit, so only several labels for a point excuse a refusal.
        assert all("one label a row" in reason for reason in fresh.failures.values()), (
            fresh.failures
        )
        for name, outcome in fresh.outcomes.items():
            assert np.array_equal(results.outcomes[name].predicted, outcome.predicted), name
            assert results.outcomes[name].error == outcome.error
            assert np.isfinite(outcome.probabilities).all()

        picture = painter.paint(results, look, lab.epoch)
        shown = [new or old for new, old in zip(picture["panels"], shown, strict=True)]
        view = look.model_copy(update={"view": painter._fitted})
        assert pack({"panels": shown}) == pack(
            {"panels": Painter().paint(fresh, view, lab.epoch)["panels"]}
        )
        hover = [describe_point(results, point) for point in lab.scene.shown[:1].tolist()]
        pack(
            picture
            | details.chart(results, look, True)
            | details.notes(results, look)
            | {"hover": hover}
        )


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_never_raise_and_equal_a_fresh_solve(seed, caplog):
    run(seed, steps=60)
    assert "Traceback" not in caplog.text  # The page survives its own faults, and logs them.

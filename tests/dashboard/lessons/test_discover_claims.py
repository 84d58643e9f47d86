"""What the ninth lesson says, and with it the tutorial in ``docs/discover.md``."""

import numpy as np

from volumelab.dashboard.analysis.discovery.candidates import Findings
from volumelab.dashboard.analysis.discovery.columns import Columns
from volumelab.dashboard.analysis.discovery.portrait import portray
from volumelab.dashboard.scene.edits.rows import fingerprint

from .student import step


def first_group(seen):
    return Findings(seen.results.outcomes["MAVR"]).candidates(seen.scene)[0]


def answered(seen):
    """Name the first group after the true class of its most typical row."""
    row = int(first_group(seen).typical[0])
    name = str(seen.scene.truth[row])
    return seen.edit("name_rows", rows=[row], among=fingerprint(seen.scene), name=name)


def test_two_answers_name_the_two_missing_digits():
    start = step("discover", 1)
    end = answered(once := answered(start))
    assert sorted(end.ids.keys() - start.ids.keys()) == ["0", "6"]
    assert start.error() > 0.2 and once.error() > 0.06 > end.error()


def test_further_groups_are_known_digits():
    start = step("discover", 2)
    labelled = start.scene.labelled
    assert np.array_equal(start.scene.labels[labelled], start.scene.truth[labelled])
    end = answered(answered(answered(start)))
    assert end.ids == start.ids and end.scene.labelled.sum() == 29


def test_the_four_that_is_called_nine_is_among_a_few_suspects():
    seen = step("discover", 3)
    suspects, scene = seen.model().suspect_labels_, seen.scene
    [row] = np.flatnonzero(scene.labelled & (scene.labels != scene.truth))
    assert row in suspects and len(suspects) <= 4
    assert (seen.scene.truth[row], seen.scene.labels[row]) == (4, seen.ids["9"])


def test_the_first_group_of_wines_low_in_flavanoids_is_the_third_cultivar():
    seen = step("discover", 4)
    for _ in range(3):
        group = first_group(seen)
        leading = portray(Columns(seen.scene), group.rows).leading
        if any(item.name == "flavanoids" and item.separation < 0 for item in leading):
            break
        seen = seen.edit("skip_rows", rows=group.rows.tolist(), among=fingerprint(seen.scene))
    assert seen.error() > 0.2 > answered(seen).error()

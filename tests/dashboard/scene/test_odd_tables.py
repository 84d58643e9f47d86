"""Whatever a table holds, it gives a valid scene or a message."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from volumelab.dashboard.scene.invariants import check_scene
from volumelab.dashboard.scene.loading import load_scene
from volumelab.dashboard.scene.model import SceneError
from volumelab.dashboard.scene.projecting import projected, view_of
from volumelab.datasets.table import TableError

from ...datasets.tables import read

NAMES = [
    "",
    "x",
    "y",
    "id",
    "label",
    "truth",
    "year",
    "UMAP1",
    "UMAP2",
    "2011",
    "# a",
    "y_0",
    "y_1",
]
NUMBERS = ["0", "1", "-1", "2", "2012", "0.5", "1.25", "007", "1e99", "5%", "", "NA"]
OTHERS = ["a", "b", "a|b", "inf", "1,5", "[1 2]", "[1 2.5 3]", "[]", '"', "#", " ", "'-a", "\u200b"]
COLUMN = st.lists(st.sampled_from(NUMBERS), min_size=1, max_size=8) | st.lists(
    st.sampled_from(NUMBERS + OTHERS * 2), min_size=1, max_size=3
)


@pytest.mark.filterwarnings("ignore:Numerical issues")
@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(NAMES), COLUMN), min_size=1, max_size=6),
    st.integers(0, 12),
    st.sampled_from([",", ";", "\t", " ", "   "]),
    st.sampled_from([{}, {"fill_missing": True}, {"features": "*"}, {"reveal": 1, "unknown": 1}]),
)
def test_an_odd_table_gives_a_valid_scene_or_a_message(columns, count, separator, options):
    rows = [[name for name, _ in columns]]
    rows += [[cells[row % len(cells)] for _, cells in columns] for row in range(count)]
    try:
        scene, _ = load_scene(read("\n".join(map(separator.join, rows))), **options)
    except (TableError, SceneError):
        return
    check_scene(projected(scene, view_of(scene)))
    assert all(item.name for item in scene.classes)

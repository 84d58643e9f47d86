import numpy as np
import pytest

from volumelab.dashboard.analysis.discovery.candidates import Findings
from volumelab.dashboard.analysis.discovery.colouring import SHADES, colourable, colouring
from volumelab.dashboard.analysis.discovery.columns import Columns
from volumelab.dashboard.analysis.discovery.listing import Listing
from volumelab.dashboard.analysis.solving import solve

from .scenes import cells, scene_of

TABLE = cells()
TABLE.loc[[5, 70], "noise"] = np.nan
ROWS = np.arange(len(TABLE))


@pytest.fixture(scope="module")
def listing():
    scene = scene_of(TABLE)
    return Listing(Columns(scene), Findings(solve(scene, ["MAVR"]).outcomes["MAVR"]))


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("key", ["id", ":a", ":noise", ":year", ":site", ":note", "label"])
def test_rows_sort_as_pandas_sorts_them(listing, key, descending):
    column = TABLE[key.lstrip(":")].replace("", None)
    expected = column.sort_values(ascending=not descending, kind="stable").index
    assert listing.ordered(ROWS, key, descending).tolist() == expected.tolist()


def test_the_most_novel_rows_are_those_of_the_kind_without_a_label(listing):
    assert set(listing.ordered(ROWS, "novelty", True)[:60]) == set(range(120, 180))


@pytest.mark.parametrize(
    ("text", "rows"),
    [("CELL-17", [17, *range(170, 180)]), ("spiky", range(120, 180)), (".*", []), ("alert(", ROWS)],
)
def test_a_search_finds_plain_text_in_any_case(listing, text, rows):
    assert listing.matching(ROWS, text).tolist() == list(rows)


def test_a_column_that_takes_further_solves_is_shown_once_it_is_asked_for(listing):
    assert "confidence" not in listing.keys([], ("class", ""))
    assert "confidence" in listing.keys([], ("confidence", ""))


def test_every_column_on_offer_colours_the_map(listing):
    found = {key: colouring(listing, key) for key in colourable(listing)}
    assert all(key == colours.key for key, colours in found.items())
    year, noise = found[":year"], found[":noise"].codes
    assert [year.names[code] for code in year.codes] == TABLE["year"].astype(str).tolist()
    assert np.flatnonzero(noise < 0).tolist() == [5, 70] and noise.max() == SHADES - 1
    assert (np.diff(noise[TABLE["noise"].dropna().sort_values().index]) >= 0).all()
    assert colouring(listing, ":gone").key == "class"

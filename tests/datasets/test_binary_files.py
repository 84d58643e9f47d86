import datetime
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from volumelab.datasets.reading import read_table
from volumelab.datasets.table import Limits, TableError

from .tables import (
    HEADER,
    LABELS,
    POINTS,
    ROWS,
    as_npz,
    as_parquet,
    as_xlsx,
    assert_clean,
    read,
    saved,
    understood,
)

SHEET = [HEADER, *ROWS]
FILES = {
    "plain.xlsx": as_xlsx(data=SHEET),
    "capitals.XLSX": as_xlsx(data=SHEET),
    "no header.xlsx": as_xlsx(data=ROWS),
    "title.xlsx": as_xlsx(data=[["Survey"], ["Year", 2024], [], HEADER, *ROWS[:9], [], *ROWS[9:]]),
    "offset.xlsx": as_xlsx(data=[[], *([None, *row] for row in SHEET)]),
    "numbers as text.xlsx": as_xlsx(data=[list(map(str, row)) for row in SHEET]),
    "notes first.xlsx": as_xlsx(notes=[["Read", "me"]] * 50, data=SHEET, blank=[]),
    "plain.parquet": as_parquet(),
    "vectors.parquet": as_parquet(
        pd.DataFrame({"vector": list(POINTS), "label": pd.Categorical(LABELS)}, index=range(5, 35))
    ),
    "plain.npz": as_npz(X=POINTS, y=np.array(LABELS), classes=np.arange(2)),
    "big-endian.npz": as_npz(X=POINTS.astype(">f8"), label=np.array(LABELS)[:, None]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_file_gives_what_the_clean_csv_gives(name):
    assert_clean(FILES[name], name)


def test_a_workbook_keeps_ids_and_shows_whole_numbers_without_a_point():
    table = read(as_xlsx(data=[["id", "x", "y"], ["007", 3, 0.1]]), "a.xlsx")
    assert table.cells.to_pylist() == [{"id": "007", "x": "3", "y": "0.1"}]


def test_a_bad_cell_in_a_workbook_has_the_sheets_row_number():
    content = as_xlsx(data=[[], ["Title"], *SHEET, ["030", 1.5, "oops", 2.5]])
    with pytest.raises(TableError, match='Row 34, column "y"'):
        understood(content, "a.xlsx")


def test_other_sheets_are_named_and_can_be_chosen():
    content = as_xlsx(first=SHEET, second=SHEET[:4])
    assert '"second"' in read(content, "a.xlsx").notes[0]
    assert len(read(content, "a.xlsx", sheet="second").rows) == 3
    with pytest.raises(TableError, match='no sheet "third"'):
        read(content, "a.xlsx", sheet="third")


def test_parquet_cells_that_are_not_features_keep_their_values():
    frame = pd.DataFrame(
        {
            "big": pd.array([2**60 + 1, None], dtype="Int64"),
            "day": [datetime.date(2020, 1, 2)] * 2,
            "tags": [["a", "b"], []],
        }
    )
    row = read(as_parquet(frame), "a.parquet").cells.to_pylist()[0]
    assert row == {"big": str(2**60 + 1), "day": "2020-01-02", "tags": "a|b"}


def test_a_stack_of_images_keeps_its_shape():
    table = read(as_npz(X=np.arange(60).reshape(5, 3, 4)), "a.npz")
    assert table.hints.image_shape == (3, 4)
    assert table.cells["X_5"].to_pylist() == [5, 17, 29, 41, 53]


class Marker:
    """Leaves a file behind if it is ever unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_nothing_is_unpickled(tmp_path):
    content = as_npz(X=POINTS, y=np.array([Marker(tmp_path / "ran")] * 30))
    with pytest.raises(TableError, match='"y" holds Python objects'):
        read(content, "a.npz")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (as_npz(), "a.npz", "no array"),
        (as_npz(X=POINTS * 1j), "a.npz", "neither real numbers nor text"),
        (as_npz(X=np.where(POINTS[4, 1] == POINTS, np.inf, POINTS)), "a.npz", 'Row 5.*"X_1"'),
        (saved(lambda file: sparse.save_npz(file, sparse.csr_array(POINTS))), "a.npz", "sparse"),
        (
            as_parquet(pd.DataFrame({"v": [[1, 2], [0.5], [3, 4]]})),
            "a.parquet",
            'Row 2, column "v"',
        ),
        (as_xlsx(data=[]), "a.xlsx", "empty"),
        (b"PK\x03\x04", "a.xlsx", "cannot be read as xlsx"),
        (FILES["plain.xlsx"], "a.csv", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(content, name, cause):
    with pytest.raises(TableError, match=cause):
        understood(content, name)


def test_the_unpacked_size_is_limited():
    content = as_npz(X=np.zeros((1000, 100)))
    with pytest.raises(TableError, match="100,000 bytes"):
        read_table(content, "a.npz", limits=Limits(size=100_000))


@pytest.mark.parametrize("name", ["plain.xlsx", "vectors.parquet", "plain.npz"])
def test_damage_never_raises_anything_but_a_table_error(name):
    random, content = np.random.default_rng(0), np.frombuffer(FILES[name], np.uint8)
    for _ in range(60):
        damaged = content.copy()
        damaged[random.integers(len(content), size=2)] = random.integers(256, size=2)
        with suppress(TableError):
            read(damaged.tobytes(), name)
    with pytest.raises(TableError, match="cannot be read"):
        read(FILES[name][:-100], name)

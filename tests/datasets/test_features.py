import numpy as np
import pandas as pd
import pytest

from volumelab.datasets.features import read_features
from volumelab.datasets.table import TableError

from .tables import HEADER, POINTS, ROWS, as_csv, as_npz, as_parquet, as_xlsx, read, understood

GAPS = [0, 17]


def with_gaps(cell):
    return [
        HEADER,
        *([*row[:2], cell, *row[3:]] if n in GAPS else row for n, row in enumerate(ROWS)),
    ]


HOLED = POINTS.copy()
HOLED[GAPS, 1] = np.nan
VECTORS = [None if row in GAPS else POINTS[row].tolist() for row in range(30)]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        *((as_csv(with_gaps(cell)), "a.csv") for cell in ["", "NA", " n/a", "NaN", "?", ".", "-"]),
        (as_csv(with_gaps("#DIV/0!"), ";", lambda value: str(value).replace(".", ",")), "a.csv"),
        (as_xlsx(data=with_gaps("#N/A")), "a.xlsx"),
        (as_npz(X=HOLED), "a.npz"),
        (as_parquet(pd.DataFrame({"v": VECTORS})), "a.parquet"),
        (pd.DataFrame({"id": range(30), "v": VECTORS}).to_csv(index=False), "a.csv"),
    ],
    ids=lambda value: value[-9:] if isinstance(value, str) else "",
)
def test_rows_with_a_missing_value_are_left_out_or_filled_in(content, name):
    table = read(content, name)
    names = [column for column in table.names if column not in ("id", "label", "v")]
    features = read_features(table, names)
    np.testing.assert_array_equal(features.values, np.delete(POINTS, GAPS, axis=0))
    np.testing.assert_array_equal(features.rows, np.delete(np.arange(30), GAPS))
    assert "missing in 2 rows" in features.notes[0]
    filled = read_features(table, names, fill=True).values
    np.testing.assert_array_equal(
        filled[:, 1], np.nan_to_num(HOLED[:, 1], nan=np.nanmedian(HOLED[:, 1]))
    )


def test_a_table_with_no_complete_row_asks_to_fill_in():
    with pytest.raises(TableError, match="--fill-missing"):
        read_features(read("a,b,c\n1,2,\n,3,4\n5,,6\n"), ["a", "b", "c"])


def test_categories_are_one_hot():
    table = read("a,b,site\n1,2,west\n3,4,east\n5,6,NA\n7,8,west\n")
    features = read_features(table, ["site", "a"], ["site"])
    assert features.names == ("a", "site=east", "site=west")
    assert features.values.tolist() == [[1, 0, 1], [3, 1, 0], [7, 0, 1]]


def test_free_text_is_no_feature():
    table = read("a,b,text\n" + "".join(f"1,2,line {row}\n" for row in range(101)))
    with pytest.raises(TableError, match='"text" has 101 different values'):
        read_features(table, table.names, ["text"])


def test_totals_are_noticed_among_missing_values_and_above_a_note():
    rows = [*with_gaps(""), ["Total", *np.nansum(HOLED, axis=0).tolist(), ""], ["Source: a lab"]]
    with pytest.raises(TableError, match="Row 32 holds the totals"):
        read_features(read(as_csv(rows)), ["x", "y", "z"])


@pytest.mark.parametrize("cell", ["(1.5)", "1.5-", "<0.01"])
def test_a_column_of_mostly_decorated_numbers_is_reported_and_not_dropped(cell):
    with pytest.raises(TableError, match='Row 3, column "c"'):
        understood("a,b,c\n1,2,0.5\n" + f"3,4,{cell}\n" * 9)

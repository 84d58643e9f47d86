"""Text files as R, NumPy, pandas and people write them."""

import numpy as np
import pandas as pd
import pytest

from volumelab.datasets.columns import guess_columns
from volumelab.datasets.features import read_features
from volumelab.datasets.roles import Columns
from volumelab.datasets.table import TableError

from .tables import POINTS, as_npz, as_parquet, read, saved, understood

NAMES = ["a", "b", *[""] * 28]
FRAME = pd.DataFrame(POINTS, columns=["u", "v", "w"]).assign(label=[n or None for n in NAMES])
NAMED = FRAME.set_axis([f"c{row}" for row in range(30)])
LINES = FRAME.to_csv(index=False).splitlines(keepends=True)


def with_header(*names):
    return FRAME.set_axis([*names, "kind"], axis=1)


def numpy_text(**options):
    values = np.column_stack([POINTS, [0, 1, *[-1] * 28]])
    return saved(lambda file: np.savetxt(file, values, **options))


FORMS = {
    "R's write.table, tabs": NAMED.to_csv(sep="\t", index_label=False, na_rep="NA"),
    "R's write.table, quotes": NAMED.to_csv(sep=" ", index_label=False, na_rep="NA", quoting=2),
    "R's write.table, numbered": FRAME.to_csv(sep=" ", index_label=False, na_rep="NA"),
    "R's write.csv": NAMED.to_csv(na_rep="NA", quoting=2),
    "single spaces with blanks": FRAME[["u", "label", "v", "w"]].to_csv(sep=" ", index=False),
    "aligned": FRAME.to_string(index=False),
    "aligned with row names": NAMED.to_string(),
    "aligned with blank labels": FRAME.fillna("").to_string(index=False),
    "aligned under comments": "# made on 2 May, by hand\n# v 1 2 3 4\n" + FRAME.to_string(),
    "units": "".join([LINES[0], "cm,m/s,%,\n", *LINES[1:]]),
    "units with dashes": "".join([LINES[0], "[cm],-,(kg),-\n", *LINES[1:]]),
    "units after an empty row": "".join([LINES[0], "\ncm,cm,kg,text\n", *LINES[1:]]),
    "years": with_header(2011, 2012, 2013).to_csv(index=False),
    "falling years": with_header(2020, 2015, 2010).to_csv(index=False),
    "percentages": FRAME.assign(u=[f"{100 * u:.0f}%" for u in FRAME.u]).to_csv(index=False),
    "money": FRAME.assign(w=[f"${w:,}" for w in FRAME.w]).to_csv(index=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(form):
    points, labels = understood(FORMS[form])
    np.testing.assert_array_equal(points, POINTS)
    assert labels == NAMES


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"header": "u v w label"},
        {"header": "Made on 2 May, 2020 by a lab\nu v w label"},
        {"header": "a few words"},
        {"header": "u,v,w,label", "delimiter": ","},
        {"header": "u v w label", "fmt": "%12.2f"},
    ],
)
def test_what_numpy_saves(options):
    points, labels = understood(numpy_text(**options))
    np.testing.assert_array_equal(points, POINTS)
    assert [label and float(label) for label in labels] == [0, 1, *[""] * 28]
    assert ("label" in str(options)) == (read(numpy_text(**options)).names == list(FRAME))


def test_rs_row_names_are_the_id():
    table = read("x\ty\tlabel\nc1\t0.1\t0.2\ta\nc2\t0.2\t0.1\tNA\n")
    columns = guess_columns(table)
    assert table.cells[columns.id].to_pylist() == ["c1", "c2"]
    assert (columns.features, columns.labels) == (("x", "y"), ("label",))


@pytest.mark.parametrize(
    "text",
    [
        "Country,2011,2012,Region\nChad,1.5,2.5,Africa\nPeru,2.5,3.5,\n",
        "Country,2011,2012,Region\nChad,1500,2500,Africa\nPeru,2500,1800,\nFiji,2000,2100,\n",
        "400,410,420,430\n0.1,0.2,0.3,0.4\n0.5,0.3,0.2,0.2\n",
        "sample,401.2,403.9,411.5,oil\ns1,0.1,0.2,0.3,olive\ns2,0.5,0.3,0.2,\n",
        "well,0,5,10,15,strain\nA1,0.1,0.2,0.3,0.9,wt\nA2,0.5,0.3,0.2,0.1,\n",
    ],
)
def test_years_and_wavelengths_name_columns(text):
    assert read(text).names == text.splitlines()[0].split(",")


@pytest.mark.parametrize(
    "text",
    [
        "5.1,3.5,1.4,0.2,a\n4.9,3.0,1.4,0.2,\n7.0,3.2,4.7,1.4,b\n",
        "Chad,2011,2012,a\nPeru,2003,2004,\nFiji,2015,2016,b\n",
        "1,2,3,4,a\n2,2,1,4,\n4,1,3,1,b\n",
        "150,180,a\n160,210,\n170,190,b\n",
    ],
)
def test_a_first_row_of_data_that_happens_to_rise_is_data(text):
    assert len(read(text).rows) == 3


def test_a_first_row_with_nothing_but_missing_values_is_data():
    table = read("u\tv\tlabel\nc1\tNA\tNA\ta\nc2\t0.5\t1.5\tb\nc3\t1.5\t2.5\tNA\n")
    assert (table.names[1:], len(table.rows)) == (["u", "v", "label"], 3)


def test_a_blank_between_aligned_columns_moves_no_cell():
    with pytest.raises(TableError, match="Row 4 has a blank"):
        read(FRAME[["u", "label", "v", "w"]].fillna("").to_string(index=False))


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("distance", [1, 3])
def test_stray_quotes_never_merge_rows(separator, place, distance):
    rows = [["u", "v", "label"], *([f"{row}.5", "0.25", ""] for row in range(6))]
    texts = {0: "text", 2: '"so', 2 + distance: 'called"'}
    for index, row in enumerate(rows):
        row.insert(place, texts.get(index, "word"))
    with pytest.raises(TableError, match="Row 3 opens a quote"):
        read("".join(separator.join(row) + "\n" for row in rows))


def test_a_quoted_cell_may_still_hold_lines_and_commas():
    assert len(read('u,v,text\n1,2,"Dear all,\nwell, 1 thing"\n3,4,b\n').rows) == 2


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize(
    "write",
    [
        lambda row: str(row.tolist()),
        lambda row: str(tuple(row.tolist())),
        lambda row: str(list(row)),
        lambda row: np.array2string(row, max_line_width=14),
        lambda row: "{" + ",".join(map(str, row)) + "}",
        repr,
    ],
)
def test_a_cell_may_hold_a_vector(write, separator):
    frame = pd.DataFrame({"embedding": list(map(write, POINTS)), "label": NAMES})
    points, labels = understood(frame.to_csv(index=False, sep=separator))
    np.testing.assert_array_equal(points, POINTS)
    assert labels == NAMES


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("[0.1 0.2 ... 0.9]", "cut short"), ("[0.1 0.2]", "has 2 numbers"), ("[0.1 a 3]", '"a"')],
)
def test_a_damaged_vector_is_named(cell, cause):
    text = f"v,x,y,label\n[0.5 1 2],1,2,a\n{cell},3,5,\n[1 2 3.5],4,1,b\n"
    with pytest.raises(TableError, match=f'Row 3, column "v".*{cause}.*--ignore'):
        understood(text)
    assert guess_columns(read(text), ignore=["v"]) == Columns(("x", "y"), ("label",))


def test_lists_of_unequal_length_stop_only_an_import_that_uses_them():
    frame = pd.DataFrame({"x": [1, 4, 2], "y": [2, 0, 7], "peaks": [[0.5, 1], [0.1], [2, 3.5]]})
    table = read(as_parquet(frame), "table.parquet")
    with pytest.raises(TableError, match='Row 2, column "peaks"'):
        read_features(table, guess_columns(table).features)
    assert guess_columns(table, ignore=["peaks"]).features == ("x", "y")
    assert table.cells["peaks"].to_pylist() == ["0.5|1.0", "0.1", "2.0|3.5"]


def test_bytes_in_an_array_are_utf8():
    content = as_npz(X=POINTS, label=np.array([name.encode() for name in ["café", ""] * 15]))
    assert understood(content, "table.npz")[1][:2] == ["café", ""]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("table.xls", {}, "text, and not a workbook"),
        ("table.csv", {"separator": "tab"}, "one character"),
        ("table.csv", {"decimal": ";"}, "a point or a comma"),
    ],
)
def test_a_wrong_ending_or_option_is_named(name, options, cause):
    with pytest.raises(TableError, match=cause):
        read("x,y\n1,2\n", name, **options)


def test_bins_and_lists_of_classes_are_no_vectors():
    table = read('u,v,bin,tags\n1,2,"(0, 5]","[0, 2]"\n3,4,"(5, 9]",[1]\n')
    assert table.names == ["u", "v", "bin", "tags"]


@pytest.mark.parametrize("cell", ["<0.1", "inf"])
def test_a_first_row_out_of_range_is_no_row_of_units(cell):
    with pytest.raises(TableError, match='Row 2, column "x"'):
        understood(f"x,y,label\n{cell},{cell},a\n1,2,b\n3,4,\n")

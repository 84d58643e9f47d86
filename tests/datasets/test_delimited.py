import csv
import io
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from volumelab.datasets.features import read_features
from volumelab.datasets.reading import read_table
from volumelab.datasets.table import Limits, TableError

from .tables import HEADER, LABELS, POINTS, ROWS, as_csv, assert_clean, read, saved, understood

CLEAN = as_csv()
LINES = CLEAN.splitlines(keepends=True)


def comma(number):
    return str(number).replace(".", ",")


def grouped(thousands, decimal):
    return lambda number: f"{number:,}".translate({ord(","): thousands, ord("."): decimal})


FORMS = {
    "clean": CLEAN,
    "semicolons": as_csv(separator=";"),
    "tabs": as_csv(separator="\t"),
    "bars": as_csv(separator="|"),
    "decimal commas": as_csv(separator=";", number=comma),
    "quoted decimal commas": as_csv(number=comma),
    "decimal commas and no header": as_csv(ROWS, ";", comma),
    "decimal commas, tabs and no header": as_csv(ROWS, "\t", comma),
    "thousands commas": as_csv(number=grouped(",", ".")),
    "thousands points": as_csv(separator=";", number=grouped(".", ",")),
    "thousands spaces": as_csv(separator=";", number=grouped("\u00a0", ",")),
    "exponents": as_csv(number="{:.8E}".format),
    "typographic minus": CLEAN.replace("-", "−"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": as_csv(separator="\t").encode("utf-16"),
    "Excel's Western text": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "no header": as_csv(ROWS),
    "title": "Survey, 2024\n\n" + CLEAN,
    "title padded by Excel": "Survey,,,,\n,,,,\n" + CLEAN,
    "title on two lines": '"Survey\nof cafés",,,,\n' + CLEAN,
    "title and no header": "Survey, first run\n" + as_csv(ROWS),
    "comments": "# Exported: 2020-01-02\n# Source: a lab\n" + CLEAN,
    "separator line": "sep=;\n" + as_csv(separator=";"),
    "groups above the header": "Details,Values,,,\n" + CLEAN,
    "numbers as column names": as_csv([["id", "400", "450.5", "500", "label"], *ROWS]),
    "pandas' column names": as_csv([["", "0", "1", "2", "kind"], *ROWS]),
    "empty rows": "".join(["\n", *LINES[:5], "\n,,,,\n   \n", *LINES[5:], ",,,,\n\n"]),
    "blank labels left off": CLEAN.replace(",\n", "\n"),
    "an empty last column": CLEAN.replace("\n", ",\n"),
    "spaces around cells": as_csv(separator=";").replace(";", " ; "),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_what_the_clean_file_gives(form):
    assert_clean(FORMS[form])


def test_what_numpy_saves_as_text():
    table = read(saved(lambda file: np.savetxt(file, POINTS)))
    np.testing.assert_array_equal(read_features(table, table.names).values, POINTS)


def test_cells_are_kept_as_written():
    table = read("id,x,y\n007, 1.50,1e3\n008,2,3\n")
    assert table.cells.to_pylist()[0] == {"id": "007", "x": " 1.50", "y": "1e3"}


@pytest.mark.parametrize(
    ("form", "note"),
    [("title", '"Survey"'), ("no header", "row 1 is data"), ("Excel's Western text", "Western")],
)
def test_assumptions_are_reported(form, note):
    assert note in " ".join(read(FORMS[form]).notes)
    assert not read(CLEAN).notes


@pytest.mark.parametrize("cell", ["inf", "<0.1", "about 3", "(1.5)", "1e999"])
@pytest.mark.parametrize("row", [0, 17])
def test_a_bad_cell_is_named_by_its_row_in_the_file(cell, row):
    rows = [list(cells) for cells in ROWS]
    rows[row][2] = cell
    with pytest.raises(TableError, match=f'Row {row + 5}, column "y"') as caught:
        understood("A title\n\n" + as_csv([HEADER, [], *rows]))
    assert cell in str(caught.value)


def test_a_bad_first_row_is_not_mistaken_for_a_header_or_a_title():
    with pytest.raises(TableError, match='Row 1, column "column1"'):
        understood("oops,1.5,a\n2.5,3.5,\n4.5,1.5,b\n0.5,0.5,\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (LINES[0], "no rows"),
        ("x\n1\n2\n", "two columns"),
        (CLEAN + "030,1,5,2,3,a\n", "Row 32 has 6 cells"),
        (as_csv([HEADER, *ROWS, ["Total", *POINTS.sum(axis=0).tolist(), ""]]), "Row 32.*totals"),
        (CLEAN.replace("café", '"café'), "Row 2.*quot"),
        (CLEAN.replace('"b, c"', '"b, c'), "Row 4.*quot"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_what_cannot_be_read_names_its_cause(content, cause):
    with pytest.raises(TableError, match=cause):
        understood(content)


def test_an_ambiguous_number_is_not_guessed():
    text = "x;y;label\n1,234;7;a\n5;2,500;\n3;4;\n"
    with pytest.raises(TableError, match=r'Row 2, column "x": "1,234".*decimal'):
        understood(text)
    assert understood(text, decimal=",")[0][0, 0] == 1.234
    assert understood(text, decimal=".")[0][0, 0] == 1234


def test_options_overrule_the_reader():
    assert_clean("a,b,c,d,e,f\n" + CLEAN, header_row=2)
    assert len(read("0,1,2\n0.5,1.5,2.5\n", header_row=0).rows) == 2
    assert read("a:b\n1:2\n", separator=":").names == ["a", "b"]
    russian = CLEAN.replace("café", "кошка").encode("cp1251")
    assert understood(russian, encoding="cp1251")[1] == ["кошка", *LABELS[1:]]
    with pytest.raises(TableError, match="nonsense"):
        read(CLEAN, encoding="nonsense")


def test_repeated_and_missing_column_names_are_made_unique():
    assert read("x,x,,x_2\n1,2,3,4\n").names == ["x", "x_2", "column3", "x_2_2"]


@pytest.mark.parametrize("limit", [{"rows": 29}, {"columns": 4}, {"cells": 149}, {"size": 100}])
def test_limits(limit):
    read_table(CLEAN.encode(), "table.csv", limits=Limits(rows=30, columns=5, cells=150))
    with pytest.raises(TableError, match=f"limit of {next(iter(limit.values()))}"):
        read_table(CLEAN.encode(), "table.csv", limits=Limits(**limit))


TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from(',;\t"\n\0'))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(TEXTS, min_size=8, max_size=12), st.sampled_from(",;\t"), st.integers(2, 40))
def test_whatever_the_csv_module_writes_comes_back(texts, separator, width):
    values = np.random.default_rng(width).normal(size=(len(texts), width))
    rows = [[*map(repr, row), text] for row, text in zip(values.tolist(), texts, strict=True)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([[f"c{i}" for i in range(width + 1)], *rows])
    assert [list(row.values()) for row in read(file.getvalue()).cells.to_pylist()] == rows


@pytest.mark.parametrize("number", [str, comma])
def test_every_row_of_a_long_table_keeps_its_place(number):
    values = np.random.default_rng(0).normal(size=(40_000, 2)).round(4)
    text = "x;y\n" + "".join(f"{number(x)};{number(y)}\n" for x, y in values.tolist())
    table = read_table(text.encode(), "long.csv")
    np.testing.assert_array_equal(read_features(table, ["x", "y"]).values, values)

import io
import os
import shutil
import subprocess

import openpyxl
import pytest

from volumelab.datasets.table import TableError

from .tables import HEADER, ROWS, as_csv, as_xlsx, assert_clean, read, saved

SHEET = [HEADER, *([int(row[0]) + 604, *row[1:]] for row in ROWS)]


def edited(change, **sheets):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(**sheets)))
    change(book)
    return saved(book.save)


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(state):
    content = edited(
        lambda book: setattr(book["old"], "sheet_state", state), new=SHEET[:9], old=SHEET
    )
    assert len(read(content, "a.xlsx").rows) == 8
    assert len(read(content, "a.xlsx", sheet="old").rows) == 30


def test_ids_keep_the_zeros_that_their_format_shows():
    def pad(book):
        for cell in book["data"]["B"]:
            cell.number_format = "00000"

    content = edited(pad, data=[["Title"], *([None, *row] for row in SHEET)])
    assert read(content, "a.xlsx").cells["id"][0].as_py() == "00604"


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "XFD900"])
def test_a_stray_cell_far_away_is_named_before_the_sheet_is_loaded(place):
    content = edited(lambda book: book["data"].__setitem__(place, "x"), data=SHEET[:21])
    with pytest.raises(TableError, match="stray cell"):
        read(content, "a.xlsx")


@pytest.mark.skipif(
    not shutil.which("soffice") and "CI" not in os.environ, reason="needs LibreOffice"
)
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_saved_by_libreoffice_reads_as_its_csv(tmp_path, tmp_path_factory, ending):
    text = as_csv([[str(row[0]), *row[1:]] for row in SHEET]).replace(".0,", ",")
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()
    options = [f"-env:UserInstallation={profile}", "--headless", "--infilter=CSV:44,34,76,1,,1033"]
    command = ["soffice", *options, "--convert-to", ending, "a.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    content = (tmp_path / f"a.{ending}").read_bytes()
    assert_clean(content, f"a.{ending}")
    assert read(content, f"a.{ending}").cells.equals(read(text).cells)

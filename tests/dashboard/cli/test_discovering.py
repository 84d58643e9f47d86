"""``--unknown auto``, the rows to label next, ``--report``, and what ``open`` refuses."""

import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

from tests.dashboard.analysis.discovery.scenes import FEATURES, MARKUP, cells
from volumelab.dashboard.cli import main

FIT = ["fit", "cells.csv", "--label", "label", "--id", "id", "--features", *FEATURES]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells().replace({"label": {"T": MARKUP}}).to_csv("cells.csv", index=False)
    return tmp_path


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_auto_finds_the_class_that_has_no_label():
    main([*FIT, "--unknown", "auto", "-o", "out.csv"])
    expected = [MARKUP] * 60 + ["B"] * 60 + ["unknown 1"] * 60
    assert pd.read_csv("out.csv")["predicted"].tolist() == expected


def test_auto_adds_no_class_when_none_is_missing():
    cells()[:120].to_csv("cells.csv", index=False)
    main([*FIT, "--unknown", "auto", "-o", "out.csv"])
    assert set(pd.read_csv("out.csv")["predicted"]) == {"T", "B"}


def test_the_first_row_to_label_is_in_the_missing_class(capfd):
    main([*FIT, "-o", "out.csv"])
    notes = capfd.readouterr().err
    assert "1 group may be a class that nobody labelled" in notes
    assert int(re.search(r'Label next: "id" = "cell-(\d+)"', notes)[1]) >= 120


@pytest.mark.parametrize(
    ("flags", "heading"),
    [
        (["--unknown", "1"], "Classes found without labels"),
        ([], "Groups that may be new classes"),
        (["--method", "PVM"], "Known classes"),
    ],
)
def test_the_report_stands_alone_and_keeps_users_text_as_text(folder, flags, heading):
    main([*FIT, *flags, "--report", "report.html", "-o", "out.csv"])
    page = Page((folder / "report.html").read_text("utf-8"))
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"onerror", "src", "href"}
    assert MARKUP in page.text
    if "PVM" not in flags:
        found = page.text.partition(heading)[2].partition("Known classes")[0]
        assert all(word in found for word in ("60 rows", "spiky", "CD79B", "2009"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*FIT, "--report", "cells.csv"], "name it cells.html"),
        ([*FIT, "--report", "a.html", "-o", "a.html"], "a file each"),
        ([*FIT, "--report", "missing/a.html"], "existing folder"),
        ([*FIT, "--unknown", "some"], "not a whole number"),
        (["open", "absent.csv"], "No such file"),
        (["open", "cells.csv", "--label", "lable"], 'Did you mean "label"'),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(folder, capfd, words, cause):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert cause in capfd.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["cells.csv"]


def test_the_numbers_of_mingled_classes_do_not_cover_each_other_on_the_map(folder):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=["x", "y"])
    table.loc[200] = 30, 0
    table.assign(label=[*"abcde" * 40, "a"]).to_csv("mingled.csv", index=False)
    main(["fit", "mingled.csv", "--report", "report.html", "-o", "out.csv"])
    written = re.findall(
        r'<text x="(\S+)" y="(\S+)" dy', (folder / "report.html").read_text("utf-8")
    )
    assert len(written) > 1
    assert pdist(np.array(written, dtype=float)).min() >= 16

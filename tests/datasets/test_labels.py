import pytest

from volumelab.datasets.labels import read_classes, read_lists, read_ticks
from volumelab.datasets.markers import Markers
from volumelab.datasets.table import TableError

from .tables import read


def column(*cells, header="label"):
    return read(f"x,y,{header}\n" + "".join(f"0.5,1.5,{cell}\n" for cell in cells))


def test_blanks_and_their_stand_ins_are_unlabelled_and_reported():
    labels = read_classes(column("a", "", "-1", "?", "NA", " ", "-1.0", " a "), "label", 24)
    assert labels.names == ("a",)
    assert labels.values.tolist() == [0, -1, -1, -1, -1, -1, -1, 0]
    assert any('"-1" means unlabelled' in note for note in labels.notes)


@pytest.mark.parametrize(
    "names",
    [
        ("1", "2", "3", "4"),
        ("0", "1", "2", "5", "10"),
        ("007", "7"),
        ("**a**", "<img src=x onerror=alert(1)>", "=1+1", "none"),
    ],
)
def test_class_names_are_kept_in_an_order_that_ignores_the_rows(names):
    labels = read_classes(column(*reversed(names)), "label", 24)
    assert labels.names == names
    assert labels.values.tolist() == list(reversed(range(len(names))))


def test_a_whole_number_is_one_class_with_or_without_its_point():
    assert read_classes(column("3", "3.0", "3.5"), "label", 24).values.tolist() == [0, 0, 1]


def test_too_many_classes():
    with pytest.raises(TableError, match='"label" has 25 different values'):
        read_classes(column(*range(25)), "label", 24)


def test_a_list_says_which_classes_a_row_has_and_has_not():
    labels = read_lists(column("dog | cat", "dog", "", "?"), "label", "|", 24)
    assert labels.names == ("cat", "dog")
    assert labels.values.tolist() == [[1, 1], [-1, 1], [0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("cells", "marks"),
    [
        (["1,0", ",", "TRUE,", "0,0"], [[1, -1], [0, 0], [1, 0], [-1, -1]]),
        (["1,-1", "0,0", "1.0,0"], [[1, -1], [0, 0], [1, 0]]),
        (["1,0", "0,0", "1,1"], [[1, -1], [0, 0], [1, 1]]),
    ],
)
def test_one_column_for_each_class(cells, marks):
    assert read_ticks(column(*cells, header="a,b"), ["a", "b"]).values.tolist() == marks


def test_a_cell_that_is_no_tick_is_named():
    with pytest.raises(TableError, match='Row 3, column "b": "2"'):
        read_ticks(column("1,0", "0,2", header="a,b"), ["a", "b"])


@pytest.mark.parametrize(
    "marker",
    [
        *["-1.00", '"-1,0"', "-1.000000000000000000e+00", "−1", "-1.", "Unknown", "UNKNOWN"],
        *["unlabeled", "Unlabelled", "not labelled", "unassigned", "-", "—", "None", "(unknown)"],
        *["-01", "???", "<unk>", "<null>", "(blank)", "unknown?", "not available", "'-1'"],
    ],
)
def test_unlabelled_rows_are_known_by_value_and_reported(marker):
    labels = read_classes(column("0.00", marker, "1.00", marker), "label", 24)
    assert (labels.names, labels.values.tolist()) == (("0.00", "1.00"), [0, -1, 1, -1])
    assert "means unlabelled (2 of 4 rows)" in labels.notes[0]


def test_a_marker_can_be_named_or_exempted():
    table = column("1", "-1.0", "0.0", "Unknown", "")
    labels = read_classes(table, "label", 24, Markers(("0",), ("-1", "unknown")))
    assert (labels.names, labels.values.tolist()) == (("-1.0", "1", "Unknown"), [1, 0, -1, 2, -1])


@pytest.mark.parametrize("name", ["-ve", "-2", "-1.5", "-10", "unknown 1", "Na", "union"])
def test_what_only_resembles_a_marker_is_a_class(name):
    assert read_classes(column(name), "label", 24).names == (name,)


@pytest.mark.parametrize("other", ["red\u00a0oak", "red  oak", "red oak\u200b", "Red Oak"])
def test_names_that_look_alike_are_one_class_in_any_order(other):
    for cells in (other, "red oak", "red oak"), ("red oak", "red oak", other):
        assert read_classes(column(*cells), "label", 24).names == ("red oak",)


def test_letter_case_is_never_settled_in_silence():
    labels = read_classes(column("B", "b", "cat", "Cat"), "label", 24)
    assert labels.values.tolist() == [0, 1, 2, 2]
    assert '"Cat" and "cat" are one class' in labels.notes[0]
    assert '"B" and "b" are different classes' in labels.notes[1]


@pytest.mark.parametrize("other", ["T-cell", "t_cell", "Tcell", "T cell.", "\uff34 cell"])
def test_classes_that_may_be_slips_of_one_name_are_pointed_out(other):
    [note] = read_classes(column("T cell", other, "CD4", "CD4-", "1.1", "11"), "label", 24).notes
    assert note.count(" and ") == 1
    assert all(words in note for words in ('"T cell"', other, "are different classes"))


@pytest.mark.parametrize("quote", "\"'")
def test_quotes_that_are_not_those_of_csv_make_no_class(quote):
    cells = (f" {quote}{name}{quote}" for name in ("cat", "", "NA"))
    labels = read_classes(column(*cells, "cat"), "label", 24)
    assert (labels.names, labels.values.tolist()) == (("cat",), [0, -1, -1, 0])

import pytest

from volumelab.datasets.labels import read_classes, read_lists, read_ticks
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

"""Guesses that would change the result if they were wrong."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from volumelab.datasets.columns import full_labels_as_truth, guess_columns
from volumelab.datasets.frames import frame_table
from volumelab.datasets.roles import Columns

from .tables import as_npz, as_parquet, read
from .test_columns import CLASSES, RANDOM, A, B, guess

NAMES = np.array(["u", "v", "w"])[CLASSES]
SOME = np.where(np.arange(40) < 9, NAMES, "")
REMARKS = ["", "seen twice", *[""] * 30, "blurred", *[""] * 7]


def test_an_area_is_no_id():
    table = read("area,ecc,class\n87524,0.82,a\n75166,0.80,\n190856,0.80,b\n185928,0.68,\n")
    assert guess_columns(table) == Columns(("area", "ecc"), ("class",))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("area", RANDOM.permutation(10**5)[:40]),
        ("n_counts", np.sort(RANDOM.permutation(10**5)[:40])),
        ("depth_m", np.arange(40)),
        ("NO", RANDOM.integers(20, size=40)),
        ("key", RANDOM.integers(12, size=40)),
        ("target", A + B),
        ("class_size", RANDOM.integers(20, 30, size=40)),
        ("visits_per_year", CLASSES),
        ("children", CLASSES),
    ],
)
@pytest.mark.parametrize("place", [0, 2])
def test_a_measurement_is_neither_id_nor_label(name, values, place):
    columns = [("a", A), ("b", B)]
    columns.insert(place, (name, values))
    assert guess(dict(columns)) == Columns(tuple(dict(columns)))


@pytest.mark.parametrize("names", [("batch", "cell_type"), ("tissue", "mine"), ("group", "mine")])
@pytest.mark.parametrize("seed", range(4))
def test_nine_labels_in_five_thousand_rows_are_found_in_any_order(names, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(5000, 2)), columns=["a", "b"])
    frame[names[0]] = random.choice(["one", "two"], 5000)
    frame[names[1]] = random.permutation([*"TBN" * 3, *[""] * 4991])
    assert guess(frame) == Columns(("a", "b"), names[1:])


@pytest.mark.parametrize(
    ("pair", "role"),
    [
        ({"class": SOME, "age_class": NAMES[::-1]}, "labels"),
        ({"class": NAMES, "age_class": SOME[::-1]}, "labels"),
        ({"diagnosis": NAMES, "notes": REMARKS}, "labels"),
        ({"grade": SOME, "flagged": REMARKS}, "labels"),
        ({"id": np.arange(40) * 7, "batch_id": CLASSES}, "id"),
        ({"cell_id": np.arange(40) * 7, "batch_id": CLASSES}, "id"),
    ],
)
def test_the_first_of_a_pair_gets_the_role_wherever_it_stands(pair, role):
    first = next(iter(pair))
    for order in permutations(pair):
        columns = guess({"a": A, **{name: pair[name] for name in order}, "b": B})
        assert getattr(columns, role) in (first, (first,))
        assert columns.features == ("a", "b")


def test_thin_evidence_is_a_question():
    columns = guess({"a": A, "b": B, "colour": SOME, "shape": SOME[::-1]})
    assert (columns.labels, columns.candidates) == ((), ("colour", "shape"))
    assert '"colour" or "shape"' in columns.notes[0]


def test_a_few_copied_classes_are_the_labels_and_the_full_column_the_truth():
    columns = guess({"a": A, "b": B, "species": NAMES, "given": SOME})
    assert columns == Columns(("a", "b"), ("given",), "species")


@pytest.mark.parametrize("marker", ["Unknown", "unlabeled", "-"])
def test_a_column_with_a_marker_is_never_the_truth(marker):
    table = read(f"x,y,type\n0.1,0.2,B\n0.2,0.1,{marker}\n5.1,5.2,T\n5.2,5.1,{marker}\n")
    assert full_labels_as_truth(table, guess_columns(table)) == Columns(("x", "y"), ("type",))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", 2007 + CLASSES),
        ("collected", 2007 + CLASSES),
        ("Batch", CLASSES),
        ("plate_no", CLASSES),
        ("seurat_clusters", CLASSES),
        ("date", 20200101 + RANDOM.permutation(400)[:40]),
        ("weight", np.where(np.arange(40) < 9, A, np.nan)),
    ],
)
def test_years_batches_and_mostly_empty_columns_are_set_aside_with_a_note(name, values):
    frame = {"a": A, "b": B, name: values, "label": SOME}
    assert guess(frame).features == ("a", "b")
    assert f'"{name}"' in guess(frame).notes[0]
    assert guess(frame, features=["a", "b", name]).features == ("a", "b", name)


def test_a_feature_with_few_values_is_pointed_out():
    assert '"machine"' in guess({"a": A, "b": B, "machine": CLASSES, "label": SOME}).notes[0]


@pytest.mark.parametrize("axes", [("UMAP1", "UMAP2"), ("tSNE_1", "tSNE_2"), ("umap_x", "umap_y")])
def test_a_umap_only_places_the_points_unless_it_is_all_there_is(axes):
    picture = {axes[1]: A * 2, axes[0]: B * 2}
    assert guess({**picture, "a": A, "b": B}) == Columns(("a", "b"), display=axes)
    assert set(guess(picture).features) == set(axes)
    assert guess({"p": B, "q": A, "a": A, "b": B}, display=["q", "p"]).features == ("a", "b")


def test_counts_beside_a_long_embedding_are_set_aside():
    components = {f"PC_{index}": RANDOM.normal(size=40) for index in range(1, 21)}
    columns = guess({"nCount": RANDOM.integers(900, 9000, 40), **components})
    assert columns.features == tuple(components)


def test_text_and_categories_are_features_only_if_chosen():
    frame = pd.DataFrame({"a": A, "b": B, "site": NAMES, "code": pd.Categorical(CLASSES)})
    table = frame_table(frame.assign(label=SOME[::-1]))
    assert guess_columns(table).features == ("a", "b")
    chosen = guess_columns(table, ["label"], features=["*"])
    assert (chosen.features, chosen.one_hot) == (tuple(frame), ("site", "code"))
    assert guess_columns(table, one_hot=["site"], ignore=["b"]).features == ("a", "site")


def test_every_pixel_is_a_feature_though_the_first_is_mostly_minus_one():
    images = np.random.default_rng(0).integers(-1, 2, size=(3000, 16, 16))
    images[20:, 0, 0] = -1
    stack = read(as_npz(X=images), "digits.npz")
    flat = frame_table(pd.DataFrame(images.reshape(3000, -1)).add_prefix("pixel"))
    for table in (stack, flat):
        assert guess_columns(table) == Columns(tuple(table.names))
    assert stack.hints.image_shape == (16, 16)


def test_a_blank_column_is_left_alone():
    columns = guess({"a": A, "b": B, "notes": [""] * 40, "label": SOME})
    assert columns == Columns(("a", "b"), ("label",))


@pytest.mark.parametrize("name", ["group", "site", "cluster"])
def test_a_grouping_that_is_mostly_blank_holds_the_labels(name):
    assert guess({"a": A, "b": B, name: SOME}).labels == (name,)


def test_ticket_numbers_with_letters_among_them_are_text():
    tickets = [f"PC {row}" if row % 3 == 0 else str(1000 + 17 * row) for row in range(120)]
    columns = guess({"a": np.tile(A, 3), "Ticket": tickets, "b": np.tile(B, 3)})
    assert columns == Columns(("a", "b"))


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([*range(25), *range(15)]),
        pd.Index(np.arange(40) * 7919 % 1000, name="customer"),
        pd.MultiIndex.from_product([range(20), range(2)]),
        pd.period_range("2020-01", periods=40, freq="M"),
    ],
    ids=["concatenated", "named", "two levels", "months"],
)
def test_an_index_is_no_feature(index):
    frame = pd.DataFrame({"a": A, "b": B, "label": SOME}, index)
    tables = [frame_table(frame), read(as_parquet(frame), "table.parquet")]
    tables += [read(frame.to_csv())] * (index.names == [None])
    assert all(guess_columns(table).features == ("a", "b") for table in tables)


def test_months_and_bins_are_text():
    months = pd.period_range("2020-01", periods=40, freq="M")
    frame = pd.DataFrame({"a": A, "b": B, "when": months, "bin": pd.cut(CLASSES, [0, 1, 2])})
    cells = frame_table(frame).cells.slice(0, 2).to_pydict()
    assert (cells["when"], cells["bin"]) == (["2020-01", "2020-02"], [None, "(0, 1]"])


def test_a_mostly_empty_umap_does_not_place_the_points():
    few = np.where(np.arange(40) < 9, A, np.nan)
    assert guess({"a": A, "b": B, "UMAP1": few, "UMAP2": few}) == Columns(("a", "b"))


def test_the_last_of_unnamed_arrays_holds_the_labels():
    table = read(as_npz(arr_0=np.c_[A, B], arr_1=CLASSES - 1), "table.npz")
    assert guess_columns(table) == Columns(("arr_0_0", "arr_0_1"), ("arr_1",))

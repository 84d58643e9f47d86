import numpy as np
import pandas as pd
import pytest

from volumelab.datasets.columns import Columns, guess_columns
from volumelab.datasets.table import TableError

from .tables import read

RANDOM = np.random.default_rng(0)
A, B, C = RANDOM.normal(size=(3, 40))
CLASSES = np.arange(40) % 3
FEW = [0, 1, 2, *[None] * 37]


def guess(columns, **given):
    return guess_columns(read(pd.DataFrame(columns).to_csv(index=False)), **given)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id", RANDOM.integers(900, size=40)),
        ("SampleID", RANDOM.integers(10**6, size=40)),
        ("patient_no", np.arange(40).clip(1)),
        ("Unnamed: 0", RANDOM.permutation(90)[:40]),
        ("n", np.arange(1, 41)),
        ("shuffled", RANDOM.permutation(40)),
        ("filtered", np.sort(RANDOM.permutation(90)[:40])),
    ],
)
@pytest.mark.parametrize("place", [0, 2])
def test_an_id_is_never_a_feature(name, values, place):
    columns = [("a", A), ("b", B)]
    columns.insert(place, (name, values))
    assert guess(dict(columns)) == Columns(("a", "b"), id=name)


@pytest.mark.parametrize("name", ["id", "patient_no", "batch_id"])
def test_an_id_that_mostly_repeats_is_no_feature_and_names_no_row(name):
    assert guess({name: np.arange(40) // 4, "a": A, "b": B}) == Columns(("a", "b"))


def test_a_second_id_is_no_feature_either():
    assert guess({"": range(40), "id": range(7, 47), "a": A, "b": B}).features == ("a", "b")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("refractive index", C),
        ("acid", C),
        ("age", RANDOM.integers(18, 90, size=40)),
        ("x", np.arange(40)),
        ("y", CLASSES + 0.5),
        ("smoker", CLASSES % 2),
    ],
)
def test_measurements_stay_features(name, values):
    assert guess({name: values, "a": A, "b": B}).features == (name, "a", "b")


@pytest.mark.parametrize(
    ("others", "labels", "truth"),
    [
        ({"Label": FEW, "true_class": CLASSES}, ("Label",), "true_class"),
        ({"y": CLASSES}, ("y",), None),
        ({"kind": FEW, "note": ["ok"] * 40}, ("kind",), None),
        ({"species": ["u", "v"] * 20}, ("species",), None),
        ({"label": [None] * 40}, ("label",), None),
        ({"label_a": CLASSES % 2, "label_b": CLASSES // 2}, ("label_a", "label_b"), None),
        ({"u": [1, 0, 1, *FEW[3:]], "v": [0, 1, 1, *FEW[3:]]}, ("u", "v"), None),
    ],
)
def test_labels_and_truth_are_found(others, labels, truth):
    assert guess({"a": A, "b": B, **others}) == Columns(("a", "b"), labels, truth)


@pytest.mark.parametrize("name", ["class", "target", "truth", "true_label"])
def test_the_answers_never_leak_into_the_features(name):
    assert guess({"a": A, name: CLASSES, "b": B, "few": FEW}, labels=["few"]).features == ("a", "b")


def test_a_column_that_repeats_the_labels_is_the_truth_whatever_its_name():
    columns = {"a": A, "digit": CLASSES, "b": B, "label": [*CLASSES[:9], *[None] * 31]}
    assert guess(columns) == Columns(("a", "b"), ("label",), "digit")
    assert guess({**columns, "label": [0, 1, *[None] * 38]}).features == ("a", "digit", "b")


def test_earlier_results_are_not_features():
    results = {"predicted": CLASSES, "confidence": C, "novelty": C, "score_0": C}
    assert guess({"a": A, "b": B, "label": FEW, **results}) == Columns(("a", "b"), ("label",))
    own = {"score_maths": A, "score_art": B}
    assert guess({**own, "label": FEW, **results}).features == tuple(own)


def test_given_names_are_found_in_any_case_or_refused_with_a_hint():
    columns = {"a": A, "b": B, "Kind": FEW}
    assert guess(columns, labels=["kind"]).labels == ("Kind",)
    with pytest.raises(TableError, match=r'no column "Kinds"\. Did you mean "Kind"'):
        guess(columns, labels=["Kinds"])
    with pytest.raises(TableError, match='"a" cannot also be a feature'):
        guess(columns, id="a", features=["a", "b"]).check()


def test_lists_of_classes_are_told_from_names_with_a_bar():
    assert guess({"a": A, "b": B, "label": ["u|v", "u", "", ""] * 10}).split == "|"
    assert guess({"a": A, "b": B, "label": ["u|v", "w|z", "", ""] * 10}).split is None


def test_labels_that_were_added_before_an_export_are_pointed_out():
    table = {"a": A, "b": B, "label": FEW, "predicted": CLASSES, "confidence": C}
    assert not guess({**table, "given_label": FEW}).notes
    table["given_label"] = [*FEW[:-1], 3]
    assert '"given_label" (--label)' in guess(table).notes[0]
    resumed = guess(table, labels=["given_label"])
    assert resumed.features == ("a", "b")
    assert "(--label)" not in " ".join(resumed.notes)
    table = {"kind": [0, 1, 2, *[-1] * 37], **table}
    del table["label"]
    assert guess(table, labels=["given_label"]).features == ("a", "b")

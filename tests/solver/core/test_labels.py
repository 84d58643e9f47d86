"""The ways in which arrays say that a row has no label."""

import numpy as np
import pandas as pd
import pytest

from volumelab.datasets import generate
from volumelab.solver import MAVR, InputError

X, TRUTH = generate("blobs", 90)
HIDDEN = np.arange(90) % 15 != 0
NAMES = np.array(["a", "b", "c"])[TRUTH]


def with_marker(marker):
    return [marker if hidden else name for name, hidden in zip(NAMES.tolist(), HIDDEN, strict=True)]


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        (np.array(with_marker(np.nan)), NAMES),
        (np.array(with_marker(-1.0)), NAMES),
        (np.array(with_marker(None), dtype=str), NAMES),
        (np.array(with_marker(pd.NA), dtype=str), NAMES),
        (np.array(with_marker(""), dtype="S"), NAMES.astype("S")),
        (np.array(with_marker(np.nan)).astype("S"), NAMES.astype("S")),
        (np.ma.array(np.where(HIDDEN, "z", NAMES), mask=HIDDEN), NAMES),
        (list(np.ma.array(np.where(HIDDEN, "z", NAMES), mask=HIDDEN)), NAMES),
        (np.ma.array(np.where(HIDDEN, 7, TRUTH), mask=HIDDEN), TRUTH),
        (np.ma.array(np.where(HIDDEN, 7, TRUTH), mask=HIDDEN, dtype=np.uint8), TRUTH),
    ],
)
def test_markers_and_masked_labels_are_no_class(y, expected):
    model = MAVR().fit(X, y)
    assert model.classes_.tolist() == np.unique(expected).tolist()
    assert model.transduction_.tolist() == expected.tolist()


def test_masked_entries_of_several_labels_are_not_known():
    signs = np.where(np.eye(3)[TRUTH] > 0, 1, -1)
    mask = np.tile(HIDDEN[:, None], 3)
    masked = MAVR().fit(X, np.ma.array(np.where(mask, -signs, signs), mask=mask))
    np.testing.assert_array_equal(masked.response_, MAVR().fit(X, signs * ~mask).response_)


@pytest.mark.parametrize("kind", [np.uint8, np.uint16, np.uint64])
def test_minus_one_in_an_unsigned_array_is_refused(kind):
    with pytest.raises(InputError, match="unsigned"):
        MAVR().fit(X, np.where(HIDDEN, -1, TRUTH).astype(kind))
    assert MAVR().fit(X, TRUTH.astype(kind)).classes_.tolist() == [0, 1, 2]

import numpy as np
import pytest
from sklearn import model_selection

from volumelab.datasets import generate
from volumelab.solver import LGC, MAVR, InputError, cross_val_predict, cross_val_score

X, TRUTH = generate("blobs", 90)
NUMBERS = np.where((np.arange(90) % 6 == 0) & (TRUTH < 2), TRUTH, -1)
NAMES = np.array(["a", "b", None])[NUMBERS]


def test_predictions_and_probabilities_cover_unknown_classes():
    predicted = cross_val_predict(MAVR(n_unknown=1), X, NAMES)
    assert predicted.tolist() == np.array(["a", "b", "unknown 1"])[TRUTH].tolist()
    probabilities = cross_val_predict(MAVR(n_unknown=1), X, NUMBERS, method="predict_proba")
    np.testing.assert_array_equal(probabilities.argmax(axis=1), TRUTH)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)


def test_a_rows_own_label_is_hidden_from_it():
    y = np.where(np.arange(90) == 1, "b", NAMES)
    assert cross_val_predict(LGC(), X, y, cv=11)[1] == "a"
    rows = np.flatnonzero(y.astype(bool))
    alone = [
        LGC().fit(X, np.where(np.arange(90) == row, None, y)).transduction_[row] for row in rows
    ]
    assert cross_val_score(LGC(), X, y, cv=11).mean() == pytest.approx(np.mean(alone == y[rows]))


@pytest.mark.parametrize(
    ("model", "y"), [(MAVR(n_unknown=1), NUMBERS), (MAVR(n_unknown=1), TRUTH), (LGC(), NUMBERS)]
)
def test_scikit_learns_probabilities_are_refused_where_they_would_be_wrong(model, y):
    with pytest.raises(InputError, match=r"volumelab\.solver\.cross_val_predict"):
        model_selection.cross_val_predict(model, X, y, method="predict_proba")


def test_scikit_learns_functions_still_serve_where_they_are_right():
    probabilities = model_selection.cross_val_predict(LGC(), X, TRUTH, method="predict_proba")
    np.testing.assert_array_equal(probabilities.argmax(axis=1), TRUTH)
    blanks = np.array(["a", "b", ""])[NUMBERS]
    assert model_selection.cross_val_score(LGC(), X, blanks).tolist() == [1] * 5

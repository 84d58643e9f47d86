import numpy as np
import pytest

from volumelab.datasets import generate
from volumelab.solver import METHODS, EachLabel, InputError, make_estimator

X, TRUTH = generate("corners", 120)
HAS = np.column_stack([X[:, 1] > 0, X[:, 0] < 0])
ROWS = [np.flatnonzero(group == TRUTH)[0] for group in range(4)]
Y = np.zeros((120, 3), dtype=int)
Y[ROWS, :2] = 2 * HAS[ROWS] - 1


@pytest.mark.parametrize("name", METHODS)
def test_each_label_is_the_estimators_own_two_class_answer(name):
    model = EachLabel(make_estimator(name)).fit(X, Y)
    for column in range(2):
        y = np.where(Y[:, column] == 0, -1, Y[:, column] > 0)
        alone = make_estimator(name).fit(X, y)
        np.testing.assert_array_equal(model.transduction_[:, column], alone.transduction_ == 1)
        np.testing.assert_array_equal(
            model.predict(X + 0.1)[:, column], alone.predict(X + 0.1) == 1
        )
    assert not model.response_[:, 2].any() and not model.transduction_[:, 2].any()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", METHODS)
def test_a_label_that_no_row_is_said_to_lack_gives_no_warning(name):
    y = Y.copy()
    y[ROWS, 2] = 1
    assert EachLabel(make_estimator(name)).fit(X, y).transduction_[ROWS, 2].all()


def test_one_label_a_row_is_refused():
    with pytest.raises(InputError, match="a column for each label"):
        EachLabel(make_estimator("LGC")).fit(X, TRUTH)

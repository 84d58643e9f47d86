import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import roc_auc_score

from volumelab.solver.core.errors import InputError
from volumelab.solver.description import describe


@pytest.fixture
def counts():
    """Columns with many ties, zeros and both signs, and the rows to describe."""
    random = np.random.default_rng(0)
    X = random.integers(-2, 4, (200, 12)) * (random.random((200, 12)) < 0.4)
    X[:30, 7] += 5
    X[:30, 2] -= 1
    return X, np.arange(30)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.coo_matrix, pd.DataFrame])
def test_separation_is_twice_the_area_under_the_curve_less_one(counts, form):
    X, rows = counts
    chosen = np.isin(np.arange(len(X)), rows)
    features = describe(form(X), rows, count=None)
    assert [feature.name for feature in features[:2]] == [7, 2]
    for feature in features:
        column = X[:, feature.name]
        assert feature.separation == pytest.approx(2 * roc_auc_score(chosen, column) - 1)
        assert feature.inside == pytest.approx(column[chosen].mean())
        assert feature.outside == pytest.approx(column[~chosen].mean())
    assert describe(form(X), chosen, count=3) == features[:3]


def test_units_and_outliers_do_not_change_the_ranking(counts):
    X, rows = counts
    changed = np.exp(X * 5.0) * np.geomspace(1e-9, 1e9, 12)
    ranking = [(feature.name, feature.separation) for feature in describe(X, rows)]
    assert [(feature.name, feature.separation) for feature in describe(changed, rows)] == ranking


def test_a_frame_is_described_by_its_names_and_categories_whatever_its_index():
    frame = pd.DataFrame(
        {
            "mass": pd.array([9, 8, 1, None, 2, 3], dtype="Int64"),
            "island": ["Dream", "Dream", "Biscoe", "Biscoe", None, "Biscoe"],
            "notes": [None] * 6,
            "year": 2007,
        },
        index=[5, 4, 3, 2, 1, 0],
    )
    assert [(str(feature), feature.separation) for feature in describe(frame, [0, 1])] == [
        ("high island = Dream (1 against 0)", 1),
        ("high mass (8.5 against 2)", 0.75),
    ]


@pytest.mark.parametrize("rows", [[], [0, 1, 2], [3], [0.5], ["a"], [True, False], [[0], [1]]])
def test_rows_that_cannot_be_compared_are_refused(rows):
    with pytest.raises(InputError, match="rows must"):
        describe(np.eye(3), rows)


def test_a_series_is_one_column_and_a_column_of_lists_is_passed_over():
    frame = pd.DataFrame({"mass": [1, 2, 8, 9], "embedding": [[0.5, 1]] * 4})
    assert describe(frame, [2, 3]) == describe(frame["mass"], [2, 3])
    assert [feature.name for feature in describe(frame, [2, 3])] == ["mass"]


def test_a_mask_of_integers_is_not_taken_for_the_first_two_rows():
    with pytest.raises(InputError, match="booleans"):
        describe([[1], [2], [8], [9]], [0, 0, 1, 1])

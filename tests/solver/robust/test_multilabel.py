"""Several labels for one point."""

import numpy as np
import pytest

from volumelab.solver import LGC, MAVR

from ..oracles import P5, dense_optimum


def bars(n=300, count=24):
    """Two separate bars, on which the labels overlap, and a few rows marked 1 or −1."""
    X = np.random.default_rng(0).random((n, 2)) * [8, 1.5]
    X[::2, 1] += 10
    truth = np.c_[X[:, 0] < 5, X[:, 0] > 3, X[:, 1] > 5].astype(int)
    return X, truth, (2 * truth - 1) * (np.arange(n) < count)[:, None]


@pytest.mark.parametrize("threshold", [0.0, 0.01, [0.02, -0.01, 0]])
def test_a_preset_threshold_is_the_papers_rule(threshold):
    X, _, y = bars(100)
    y[0, 1] = 0
    model = MAVR(P=P5, gamma=99, threshold=threshold).fit(X, y)
    H, _ = dense_optimum(model.laplacian_, y, P5, 99, np.sqrt(24))
    np.testing.assert_allclose(model.response_, H, atol=1e-10)
    np.testing.assert_array_equal(model.transduction_, np.greater_equal(H, threshold))


@pytest.mark.parametrize("n", [300, 900])
@pytest.mark.parametrize("negatives", [True, False])
def test_learned_thresholds_recover_overlapping_labels(n, negatives):
    X, truth, y = bars(n)
    model = MAVR().fit(X, y if negatives else y.clip(0))
    assert np.mean(model.transduction_ == truth) > 0.92
    np.testing.assert_array_equal(model.transduction_, model.response_ >= model.threshold_)
    np.testing.assert_array_equal(model.predict(X), model.transduction_)
    np.testing.assert_array_equal(model.predict_proba(X) > 0.5, model.transduction_)
    assert model.score(X, truth) == np.mean((model.transduction_ == truth).all(axis=1))


def test_a_label_that_is_unmarked_in_a_component_has_no_evidence_there():
    X, _, y = bars(900)
    y[::2, 0] = 0
    model = MAVR().fit(X, y)
    assert (model.label_distributions_[::2, 0] == 0.5).all()
    assert not model.transduction_[::2, 0].any() and model.transduction_[::2, 2].all()


def test_faults_are_named():
    X, _, y = bars(60)
    with pytest.raises(ValueError, match="entries must be 1"):
        MAVR().fit(X, 2 * y)
    with pytest.raises(ValueError, match="no labels"):
        MAVR().fit(X, 0 * y)
    with pytest.raises(ValueError, match="3 numbers"):
        MAVR(threshold=[0, 1]).fit(X, y)
    with pytest.raises(ValueError, match="MAVR takes several"):
        LGC().fit(X, y)

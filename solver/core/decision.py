"""From scores to classes, probabilities and confidence.

A *belief* is a row of probabilities, or a row of zeros where there is no evidence. Beliefs can be
averaged, which is how the graph methods extend their result to new points.
"""

from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

#: Scores closer than this share of their size are equal but for rounding.
ROUNDING = 1e-11
#: The log odds of the best class against the next, at the median gap between them.
_SHARPNESS = 3.0
#: The least log odds of a real lead, so that it survives in the probabilities.
_LEAST_LEAD = 1e-6
#: Calibration chooses a power in this range, from at most so many rows.
_POWERS, _CALIBRATED_ROWS = (0.02, 4.0), 2000


class SingleLabelDecision:
    """Gives each row the class with the highest score, and the first of classes that tie.

    Parameters
    ----------
    scores : ndarray of shape (n, c)
        The fitted rows' scores. A row of zeros has no evidence.
    """

    def __init__(self, scores: np.ndarray) -> None:
        # Column-major, because reductions over a few columns are many times faster so.
        self.scores = np.asfortranarray(scores)
        self._unit: float | None = None

    @cached_property
    def fitted_beliefs(self) -> np.ndarray:
        return self.beliefs(self.scores)

    def beliefs(self, scores: np.ndarray) -> np.ndarray:
        """Return a softmax of the scores, in units of the fitted rows' median gap."""
        fitted, scores = scores is self.scores, np.asfortranarray(scores)
        odds, gaps = _deficits(scores)
        if self._unit is None:
            usual = gaps if fitted else _deficits(self.scores)[1]
            usual = usual[np.isfinite(usual)]
            self._unit = float(np.median(usual)) if usual.size else 1.0
        unit = np.minimum(self._unit / _SHARPNESS, gaps / _LEAST_LEAD)[:, None]
        np.minimum(odds, 50 * unit, out=odds)
        odds /= -unit
        np.exp(odds, out=odds)
        odds *= (scores.any(axis=1) / odds.sum(axis=1))[:, None]
        return odds

    def choose(self, beliefs: np.ndarray | None = None) -> np.ndarray:
        """Return each row's column, or -1; by default for the fitted rows."""
        scores = self.scores if beliefs is None else np.asfortranarray(beliefs)
        best = scores >= _tie_level(scores.max(axis=1))[:, None]
        codes = np.zeros(len(scores), dtype=int)
        for column in reversed(range(scores.shape[1])):
            np.putmask(codes, best[:, column], column)
        np.putmask(codes, ~scores.any(axis=1), -1)
        return codes

    def calibrate(self, beliefs: np.ndarray, accuracy: float | None) -> np.ndarray:
        """Raise beliefs to the power at which the fitted rows' best class averages ``accuracy``."""
        if accuracy is None:
            return beliefs
        fitted = self.fitted_beliefs[:: 1 + len(self.scores) // _CALIBRATED_ROWS]
        fitted = fitted[fitted.any(axis=1)]

        def excess(log_power: float) -> float:
            return float(_raised(fitted, np.exp(log_power)).max(axis=1).mean() - accuracy)

        low, high = np.log(_POWERS)
        if not fitted.size or excess(low) >= 0:
            return _raised(beliefs, _POWERS[0])
        return _raised(
            beliefs, np.exp(high if excess(high) <= 0 else brentq(excess, low, high, xtol=1e-9))
        )

    def probabilities(self, beliefs: np.ndarray) -> np.ndarray:
        """Share the missing evidence equally among the classes."""
        n_classes = beliefs.shape[1]
        missing = np.maximum(1 - beliefs @ np.ones(n_classes), 0) / n_classes
        probabilities = beliefs + missing[:, None]
        return np.minimum(probabilities, 1, out=probabilities)

    def confidence(self, beliefs: np.ndarray) -> np.ndarray:
        """Return the lead of the most probable class over the next."""
        return leads(beliefs) if beliefs.shape[1] > 1 else beliefs[:, 0]


class MultiLabelDecision:
    """Gives each row every label whose score is positive.

    Parameters
    ----------
    scores : ndarray of shape (n, c)
        The fitted rows' responses less the threshold. Zero means no evidence.
    """

    def __init__(self, scores: np.ndarray) -> None:
        self.scores = scores
        self.unit = float(np.median(abs(scores[scores != 0]))) if scores.any() else 1.0
        self.fitted_beliefs = self.beliefs(scores)

    def beliefs(self, scores: np.ndarray) -> np.ndarray:
        """Return each label's probability less one half."""
        size = np.clip(abs(scores), _LEAST_LEAD * self.unit, 10 * self.unit) / self.unit
        return expit(_SHARPNESS * np.sign(scores) * size) - 0.5

    def choose(self, beliefs: np.ndarray | None = None) -> np.ndarray:
        return (self.scores if beliefs is None else beliefs) > 0

    def calibrate(self, beliefs: np.ndarray, accuracy: float | None) -> np.ndarray:
        return beliefs

    def probabilities(self, beliefs: np.ndarray) -> np.ndarray:
        return beliefs + 0.5

    def confidence(self, beliefs: np.ndarray) -> np.ndarray:
        """Return the certainty of each row's least certain label."""
        return 2 * abs(beliefs).min(axis=1)


def leads(scores: np.ndarray) -> np.ndarray:
    """Return the gap between the two highest scores of each row."""
    best, second = np.full((2, len(scores)), -np.inf)
    for column in scores.T:
        np.maximum(second, np.minimum(best, column), out=second)
        np.maximum(best, column, out=best)
    return best - second


def _raised(beliefs: np.ndarray, power: float) -> np.ndarray:
    """Raise each row to ``power``, keeping its sum."""
    raised = beliefs**power
    raised *= (beliefs.sum(axis=1) / raised.sum(axis=1).clip(min=1e-300))[:, None]
    return raised


def _tie_level(best: np.ndarray) -> np.ndarray:
    return best - ROUNDING * abs(best)


def _deficits(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how far each score is behind its row's best, and the least of those in each row.

    A tie is exactly zero behind, and does not count as the least.
    """
    best, deficits = scores.max(axis=1), np.empty_like(scores)
    level, least = _tie_level(best), np.full(len(scores), np.inf)
    for column, behind in zip(scores.T, deficits.T, strict=True):
        tied = column >= level
        np.putmask(np.subtract(best, column, out=behind), tied, np.inf)
        np.minimum(least, behind, out=least)
        np.putmask(behind, tied, 0)
    return deficits, least

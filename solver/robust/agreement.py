"""How far a simple rule's choices agree with the classes, beyond chance."""

import numpy as np


def agreement(weights: np.ndarray, chosen: np.ndarray) -> float:
    """Return how much of ``weights`` is in each row's ``chosen`` column, from 0 at chance to 1."""
    share = weights[np.arange(len(weights)), chosen].sum() / weights.sum()
    chance = 1 / weights.shape[1]
    return max(share - chance, 0) / max(1 - chance, 0.5)

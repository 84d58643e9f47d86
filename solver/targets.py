"""The label matrix Y."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .seeding import choose_seeds


def label_matrix(
    graph: Any, codes: NDArray[np.intp], n_known: int, n_unknown: int, weighting: str, seeding: bool
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Return Y of shape (n, n_known + n_unknown), and each unknown class's seed row or −1."""
    seeds = np.full(n_unknown, -1, dtype=np.intp)
    if seeding and n_unknown:
        seeds = choose_seeds(graph, codes, n_known, n_unknown)
    codes = codes.copy()
    codes[seeds[seeds >= 0]] = n_known + np.flatnonzero(seeds >= 0)
    rows = np.flatnonzero(codes >= 0)
    Y = np.zeros((codes.size, n_known + n_unknown))
    Y[rows, codes[rows]] = 1.0
    if weighting == "balanced":
        Y /= np.maximum(Y.sum(axis=0), 1)
        Y[rows] /= np.sqrt(np.where(graph.degrees[rows] > 0, graph.degrees[rows], 1))[:, None]
        Y *= np.sqrt(rows.size) / np.linalg.norm(Y)
    return Y, seeds

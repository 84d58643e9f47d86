"""The slow modes of a graph's cells: the patterns that cost least to vary, given the labels."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from .cells import Cells


@dataclass(frozen=True)
class SlowModes:
    """Eigenpairs of the cells' Laplacian, with the cells of each known class tied together.

    Attributes
    ----------
    values : ndarray of shape (k,)
        Ascending. The zeros are components: the labelled ones first, then the others by size.
    vectors : ndarray of shape (m, k)
    supports : ndarray of shape (k,)
        About how many points each vector lives on.
    masses : ndarray of shape (m,)
        The weights under which the vectors are orthonormal.
    """

    values: np.ndarray
    vectors: np.ndarray
    supports: np.ndarray
    masses: np.ndarray


def least_class_size(n_points: int, n_classes: int) -> float:
    """Return the size under which a group of points counts as strays, and not as a class."""
    return min(max(10, n_points / 100), n_points / (3 * n_classes))


def slow_modes(cells: Cells, counts: np.ndarray, least_size: float) -> SlowModes:
    """Return the modes that live on at least ``least_size`` points, or on a labelled component.

    Parameters
    ----------
    counts : ndarray of shape (m, n_known)
        The number of labels of each class in each cell.
    """
    # Volume alone would make too little of the thin outskirts of clusters, and size too much.
    masses = np.sqrt(cells.volumes / cells.volumes.sum() * cells.sizes / cells.sizes.sum())
    labelled = counts.sum(axis=1) > 0
    members = np.eye(counts.shape[1])[counts.argmax(axis=1)] * labelled[:, None]
    ties = members / members.sum(axis=0).clip(min=1) @ members.T * masses.mean()
    W = cells.W / cells.volumes.sum() + ties
    np.fill_diagonal(W, 0)
    count, components = connected_components(W > 0, directed=False)
    roots = np.sqrt(masses)
    flat = np.eye(count)[components] * roots[:, None]
    flat /= np.linalg.norm(flat, axis=0)
    laplacian = (np.diag(W.sum(axis=1)) - W) / np.outer(roots, roots)
    # Lowered, the components' own modes cannot mix with others that are almost as slow.
    values, vectors = np.linalg.eigh(laplacian - flat @ flat.T)
    sizes = np.bincount(components, cells.sizes)
    sizes[components[labelled]] = np.inf
    order = np.argsort(-sizes, kind="stable")
    values[:count], vectors[:, :count] = 0, flat[:, order]
    supports = 1 / ((1 / cells.sizes) @ vectors**4)
    supports[:count] = sizes[order]
    kept = supports >= least_size
    return SlowModes(
        values[kept].clip(min=0), vectors[:, kept] / roots[:, None], supports[kept], masses
    )

import numpy as np
import pytest

from volumelab.solver.cells import Cells
from volumelab.solver.cuts import NormalisedCut


def chain(ties, n_known=1, sizes=None, small=0):
    W = np.diag(ties, 1) + np.diag(ties, -1)
    sizes = np.full(len(W), 20.0) if sizes is None else np.array(sizes, dtype=float)
    volumes = np.full(len(W), 50.0)
    cells = Cells(np.repeat(np.arange(len(W)), sizes.astype(int)), sizes, volumes, W)
    return NormalisedCut(cells, volumes / volumes.sum(), n_known, small, least=10)


def test_the_cost_is_each_groups_cut_over_its_volume():
    groups = np.array([0, 0, 0, 1, 2])
    assert chain([9, 9, 2, 3])(groups) == pytest.approx([2 / 150 + 8 / 50, 8 / 50])
    assert chain([9, 9, 2, 3], small=40)(groups) == pytest.approx([2 / 150 + 32 / 50, 32 / 50])


def test_merging_leaves_the_weakest_ties_cut():
    assert chain([9, 1, 9, 9, 1]).merge(np.arange(6), 3).tolist() == [0, 0, 1, 1, 1, 2]


def test_known_classes_are_never_merged():
    assert chain([9, 1, 1], n_known=2).merge(np.arange(4), 2).tolist()[:2] == [0, 1]


def test_strays_are_merged_however_weak_their_tie():
    cut = chain([1, 9, 1e-9], sizes=[20, 20, 20, 3])
    assert cut.merge(np.arange(4), 2).tolist() == [0, 1, 1, 1]

"""The prototype vector machine of Zhang, Kwok and Parvin (ICML 2009)."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..core.checks import check_choice, check_count, check_number
from ..core.errors import InputError
from ..core.labels import Labels
from ..graphs.coordinates import space_of
from ..graphs.distances import chunks
from ..graphs.workspace import Workspace
from ..kernels.expansion import Expansion
from ..kernels.functions import KERNELS, Kernel, polynomial_kernel
from ..kernels.hinge import solve_hinge
from ..kernels.prototypes import Prototypes, choose_prototypes
from ..kernels.reduced_graph import reduce_graph
from ..linalg.safe_cholesky import Definite
from .kernel_base import ExpansionClassifier

#: The default Gaussian width: see `overlap_width`.
OVERLAP = 0.2
#: The number of prototypes from which a row is rebuilt, when rows are normalised.
_NEAREST = 8


class PVM(ExpansionClassifier):
    """Graph regularisation through a few prototypes, in time and memory linear in the rows.

    The responses are F = Hf, where H holds the kernel between the rows and the reconstruction
    prototypes. The graph is K̃ = EW⁻¹Eᵀ, on the low-rank prototypes, and S is its Laplacian::

        minimise  tr(FᵀSF) + C₁ loss(F_l, Y_l) + C₂ ‖F_u‖²

    Parameters
    ----------
    n_prototypes : int, optional
        The number of reconstruction prototypes. By default a third of the rows, from 50 to 200.
        There are never more than distinct rows.
    loss : {"l2", "hinge"}
        The slides' PVM(1) and PVM(2). The hinge loss sets each class against the rest, and
        ``response_`` is (1 + F)/2, so that with either loss a label asks for 1 and 0.
    n_low_rank : int, optional
        The number of low-rank prototypes. By default the reconstruction prototypes serve as both.
    kernel : {"gaussian", "linear", "polynomial"}
        exp(−‖x − z‖² / 2h²), or 1 + ⟨x, z⟩/h² on centred rows, or that to the power ``degree``.
    bandwidth : float, optional
        h. By default, for the Gaussian, neighbouring prototypes just overlap; for the others, it
        is the radius of the data, so that no edge of the graph is negative.
    degree : int
    C1 : float, optional
        The weight of the loss. By default l/30 for l labels, from 1 to 100; 10 for the hinge loss.
    C2 : float
        The weight of the unlabelled rows' responses.
    laplacian : {"unnormalised", "normalised"}
        S is D̃ − K̃ over the mean degree, or I − D̃^-½ K̃ D̃^-½.
    normalise_rows : bool
        Scale each row of a Gaussian E and H to sum to 1, and keep the 8 largest values in a row
        of H. Not in the slides.
    class_mass : bool
        Scale each class's responses by their sum before comparing them. Not in the slides.
    denoise : bool
        Work along the principal axes that stand out from the noise, as the default graph does for
        rows of many features. Not in the slides.
    landmarks : {"kmeans", "random"}
        How prototypes are chosen.
    metric : {"euclidean", "cosine"}
    random_state : int, RandomState or None
        Seeds the choice of prototypes.

    Attributes
    ----------
    prototypes_ : ndarray of shape (k, d)
        The reconstruction prototypes; sparse if X is wide and sparse.
    low_rank_prototypes_ : ndarray of shape (m, d)
    bandwidth_, C1_ : float

    Examples
    --------
    >>> from volumelab.solver import PVM
    >>> PVM().fit([[0.0], [0.1], [5.0], [5.1]], [0, -1, 1, -1]).transduction_.tolist()
    [0, 0, 1, 1]
    """

    def __init__(
        self,
        n_prototypes: int | None = None,
        loss: str = "l2",
        *,
        n_low_rank: int | None = None,
        kernel: str = "gaussian",
        bandwidth: float | None = None,
        degree: int = 3,
        C1: float | None = None,
        C2: float = 1e-7,
        laplacian: str = "unnormalised",
        normalise_rows: bool = True,
        class_mass: bool = True,
        denoise: bool = True,
        landmarks: str = "kmeans",
        metric: str = "euclidean",
        random_state: Any = 0,
    ) -> None:
        self.n_prototypes = n_prototypes
        self.loss = loss
        self.n_low_rank = n_low_rank
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.degree = degree
        self.C1 = C1
        self.C2 = C2
        self.laplacian = laplacian
        self.normalise_rows = normalise_rows
        self.class_mass = class_mass
        self.denoise = denoise
        self.landmarks = landmarks
        self.metric = metric
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_count("n_low_rank", self.n_low_rank, optional=True)
        check_count("degree", self.degree)
        check_number("C1", self.C1, optional=True)
        check_number("C2", self.C2)
        check_choice("loss", self.loss, ("l2", "hinge"))
        check_choice("kernel", self.kernel, KERNELS)
        check_choice("laplacian", self.laplacian, ("unnormalised", "normalised"))
        check_choice("normalise_rows", self.normalise_rows, (True, False))
        check_choice("denoise", self.denoise, (True, False))
        check_choice("landmarks", self.landmarks, ("kmeans", "random"))

    def _expand(self, workspace: Workspace, labels: Labels) -> Expansion:
        self._check_parameters()
        self.C1_ = self.C1 or _default_weight(self.loss, len(labels.labelled))
        options = self.landmarks, self.metric, self._seed, self.denoise
        chosen, low_rank = (
            choose_prototypes(workspace, count, *options)
            for count in (self.n_prototypes, self.n_low_rank or self.n_prototypes)
        )
        self.prototypes_, self.low_rank_prototypes_ = chosen.original, low_rank.original
        key = (chosen, low_rank, self.kernel, self.bandwidth, self.degree, self.normalise_rows)
        E, H = workspace.stage(
            ("PVM expansions", *key), lambda: self._expansions(workspace, chosen, low_rank)
        )
        self._reduced = workspace.stage(
            ("PVM reduced", H, self.laplacian),
            lambda: reduce_graph(workspace, E, H, self.laplacian == "normalised"),
        )
        return H

    def _expansions(
        self, workspace: Workspace, chosen: Prototypes, low_rank: Prototypes
    ) -> tuple[Expansion, Expansion]:
        space = space_of(workspace, self.metric, self.denoise)
        kernel: Kernel
        if self.kernel == "gaussian":
            # The sparser set decides, because a narrower kernel would not join its prototypes.
            fewer = min(chosen, low_rank, key=lambda prototypes: prototypes.points.shape[0])
            kernel = self._gaussian(workspace, fewer, OVERLAP)
        else:
            degree = 1 if self.kernel == "linear" else self.degree
            width = self.bandwidth and self.bandwidth / space.unit
            kernel = polynomial_kernel(workspace, space, degree, width)
        normalised = self.normalise_rows and self.kernel == "gaussian"
        E = Expansion("PVM", space, low_rank.points, kernel, normalised)
        if chosen is low_rank and not normalised:
            return E, E
        return E, replace(E, centres=chosen.points, nearest=_NEAREST if normalised else None)

    def _regress(self, workspace: Workspace, rows: np.ndarray, Y: np.ndarray) -> np.ndarray:
        reduced = self._reduced
        gram, pull = np.zeros_like(reduced.gram), np.zeros((len(reduced.gram), Y.shape[1]))
        for at in chunks(len(rows), 16):
            H = self._expansion.dense_rows(workspace, rows[at])
            gram += H.T @ H
            pull += H.T @ Y[at]
        penalty = workspace.stage(
            ("PVM penalty", reduced, self.C2),
            lambda: Definite(reduced.smoothness + self.C2 * reduced.gram, reduced.gram.diagonal()),
        ).matrix
        system = Definite(penalty + (self.C1_ - self.C2) * gram)
        if self.loss == "l2":
            return system.solve(self.C1_ * pull)
        A = Definite(penalty - self.C2 * gram, system.matrix.diagonal())
        H, signs = self._expansion.dense_rows(workspace, rows), 2 * Y - 1
        if Y.shape[1] == 2:
            f = solve_hinge(A, H, signs[:, :1], self.C1_) * [1, -1]
        else:
            f = solve_hinge(A, H, signs, self.C1_)
        # The response to labels that are all 1 is 1 wherever labels reach, and 0 elsewhere.
        return (f + system.solve(self.C1_ * pull.sum(axis=1, keepdims=True))) / 2

    def _smoother(self, rows: np.ndarray) -> np.ndarray:
        if self.loss != "l2":
            raise InputError('Held-out responses have a closed form only for loss="l2".')
        return super()._smoother(rows)

    def _influence(self, smoother: np.ndarray) -> np.ndarray:
        return (1 - self.C2 / self.C1_) * smoother


def _default_weight(loss: str, n_labels: int) -> float:
    """Among few labels, a wrong one that is firmly held owns its surroundings; many add detail."""
    return float(np.clip(n_labels / 30, 1, 100)) if loss == "l2" else 10.0

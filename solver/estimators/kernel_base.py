"""What PVM and its baselines share: each learns a kernel expansion that also scores new rows."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from ..core.checks import check_choice, check_count, check_number
from ..core.errors import InputError
from ..core.labels import Labels
from ..core.threads import blas_threads_for
from ..graphs.coordinates import space_of
from ..graphs.workspace import Workspace
from ..kernels.expansion import Expansion
from ..kernels.functions import GaussianKernel, overlap_width
from ..kernels.prototypes import Prototypes
from .base import SemiSupervisedClassifier

#: A lead below this share of the scores is within the error of these ill-conditioned systems.
_TIE = 1e-7
#: Each class is expected to be as large as its labels suggest, after adding this many to each.
_PRIOR_LABELS = 10


class ExpansionClassifier(SemiSupervisedClassifier):
    """Base of the kernel methods. A subclass gives `_expand` and `_regress`.

    Attributes
    ----------
    bandwidth_ : float
        The kernel's width, in the units of X.
    """

    bandwidth: float | None
    metric: str
    class_mass: bool
    random_state: Any

    def _expand(self, workspace: Workspace, labels: Labels) -> Expansion:
        """Check the parameters, and return the expansion whose coefficients are learned."""
        raise NotImplementedError

    def _regress(self, workspace: Workspace, rows: np.ndarray, Y: np.ndarray) -> np.ndarray:
        """Return the coefficients, of shape (k, c), for targets ``Y`` at the labelled ``rows``."""
        raise NotImplementedError

    def _influence(self, smoother: np.ndarray) -> np.ndarray:
        """Return how much of each label's pull the fit absorbs at each labelled row."""
        return smoother

    def _solve(self, workspace: Workspace, labels: Labels) -> tuple[np.ndarray, np.ndarray]:
        check_number("bandwidth", self.bandwidth, optional=True)
        check_choice("class_mass", self.class_mass, (True, False))
        self._seed = self.random_state
        if self._seed is None or isinstance(self._seed, np.random.RandomState):
            self._seed = int(check_random_state(self._seed).randint(2**31))
        check_count("random_state", self._seed, zero=True)
        centres = getattr(self, "n_prototypes", len(workspace))
        check_count("n_prototypes", centres, optional=True)
        rows = labels.labelled
        Y = np.eye(len(labels.classes))[labels.codes[rows]]
        with blas_threads_for(centres or 0):
            self._expansion = self._expand(workspace, labels)
            self._coefficients = self._regress(workspace, rows, Y)
            response = self._expansion.evaluate(workspace, self._coefficients)
        self.bandwidth_ = self._expansion.kernel.width * self._expansion.space.unit
        self._scales = np.ones(Y.shape[1])
        if self.class_mass:
            masses = np.array([column.clip(min=0).sum() for column in response.T])
            prior = Y.sum(axis=0) + _PRIOR_LABELS
            self._scales = masses.sum() * prior / prior.sum() / np.where(masses > 0, masses, np.inf)
        return response, self._decisive(response)

    def _expected_accuracy(self) -> float | None:
        return self.accuracy_ if self._params["class_mass"] else None

    def _score_rows(self, query: Workspace) -> np.ndarray:
        return self._decisive(self._expansion.evaluate(query, self._coefficients))

    def _decisive(self, response: np.ndarray) -> np.ndarray:
        """Scale the responses, and clear the rows in which rounding would choose the class."""
        scores = response * self._scales
        best = scores.max(axis=1, keepdims=True)
        scores *= ((scores >= best - _TIE * abs(best)).sum(axis=1) == 1)[:, None]
        return scores

    def _gaussian(self, workspace: Workspace, among: Prototypes, overlap: float) -> GaussianKernel:
        """Return the kernel of the given bandwidth, or of one that suits the prototypes."""
        if self.bandwidth is not None:
            width = self.bandwidth / space_of(workspace, self.metric).unit
            return GaussianKernel(float(np.clip(width, 1e-50, 1e50)))
        return workspace.stage(
            ("bandwidth", among, overlap),
            lambda: GaussianKernel(overlap_width(among.points, overlap)),
            keep=4,
        )

    def held_out(self, folds: Any = None) -> np.ndarray:
        """Return the response that each labelled row would have without its label, with no refit.

        Parameters
        ----------
        folds : array-like of shape (l,), optional
            A number for each labelled row, in row order. Rows with the same number lose their
            labels together. By default each is left out alone.

        Returns
        -------
        ndarray of shape (l, c)
            In row order. Exact, for the same centres and before scaling by class mass.
        """
        check_is_fitted(self)
        rows = self._labels.labelled
        order = np.argsort(self._order[rows])
        folds = np.arange(len(rows)) if folds is None else np.asarray(folds)
        if folds.shape != rows.shape:
            raise InputError(f"folds must have one entry for each of the {len(rows)} labels.")
        Y = np.eye(len(self.classes_))[self._labels.codes[rows]]
        smoother = self._smoother(rows)
        influence = self._influence(smoother)
        response, unexplained = smoother @ Y, Y - influence @ Y
        for fold in np.unique(folds):
            at = order[folds == fold]
            block = np.ix_(at, at)
            pull = np.linalg.solve(np.eye(len(at)) - influence[block], unexplained[at])
            response[at] -= smoother[block] @ pull
        return response[order]

    def _smoother(self, rows: np.ndarray) -> np.ndarray:
        """Return the matrix, of shape (l, l), that maps the labels to their rows' responses."""
        coefficients = self._regress(self._workspace, rows, np.eye(len(rows)))
        return self._expansion.dense_rows(self._workspace, rows) @ coefficients

"""What a solution says about each point's class: rounding never picks one.

Far from every label the true response is smaller than the error of an eigenbasis or a Krylov
basis. Such *faint* points are solved again directly, or else left with no evidence.
"""

from functools import cached_property

import numpy as np

from .decision import ROUNDING, leads
from .direct import LEAST_RESPONSE, can_solve_directly, shifts, solve_directly, solve_faint_region
from .estimate import Estimate
from .regulariser import HUGE_ROWS

_EPSILON = np.finfo(float).eps
#: The largest error at a point is within this many times the root mean square error.
_PEAK_ERROR = 10
#: A response this many times the largest error can serve as the boundary of a direct solve.
_TRUSTED = 100
#: Limits on the total size of several factorisations.
_AFFORDABLE_POINTS, _AFFORDABLE_ENTRIES = 10_000, 5e7


class Evidence:
    """The scores of an estimate, as rows.

    Attributes
    ----------
    H : ndarray of shape (c, n)
    scores : ndarray of shape (c, n)
        H, less a part common to the classes at a point unless the problem is multi-label. Classes
        that cannot be told apart have equal scores, and a point with no evidence has zeros.
    faint : ndarray of indices
        The points that have no evidence only because the estimate is too coarse.
    """

    def __init__(self, estimate: Estimate) -> None:
        self._estimate, problem = estimate, estimate.problem
        self.H, reached = estimate.H, self._reached()
        if not estimate.root.hard_case.any():  # The free part obeys neither of these.
            problem.equalise(self.H)
            self.H *= reached
        repeats = [column for group in problem.tied for column in group[1:]]
        self._distinct = [column for column in range(len(self.H)) if column not in repeats]
        self._compared = len(self._distinct) > 1 and not problem.multi_label
        contrast, rounding = self._contrast()
        self._support = self._labelled_columns() if problem.multi_label else reached[None]
        self.scores = (problem.equalise(contrast) if self._compared else self.H) * self._support
        self._noise = noise = rounding + _PEAK_ERROR * estimate.error / np.sqrt(len(reached))
        margins = self._margins(self.scores)
        self.faint = np.flatnonzero((margins <= noise) & reached)
        if self.faint.size and estimate.error:
            # On a boundary between classes the margin is small too, but not at the neighbours.
            Q, close = estimate.regulariser.Q, self.faint
            few = len(close) < len(margins) / 8
            around = abs(Q[close]) @ margins if few else (abs(Q) @ margins)[close]
            # At a large shift, though, the response itself falls by that factor along each edge.
            shift = max(shifts(problem, estimate.root.rho).max(), 0)
            fall = estimate.regulariser.norm + _TRUSTED * shift
            clear = (around > noise * fall) & (margins[close] > rounding)
            self.faint = close[~clear]
        self.scores[:, self.faint] *= not self._compared and abs(self.scores[:, self.faint]) > noise
        if self.faint.size and self._compared and estimate.regulariser.is_large:
            self._settle_uncontested(rounding)

    @cached_property
    def residual(self) -> float:
        """The true residual of H."""
        return self._estimate.residual

    def resolve_directly(self, goal: float) -> None:
        """Solve for the faint points at the estimate's ρ, if that can be done.

        H takes the new values too, as long as its residual stays under ``goal``.
        """
        estimate, faint = self._estimate, self.faint
        regulariser, problem, rho = estimate.regulariser, estimate.problem, estimate.root.rho
        if not (faint.size and can_solve_directly(regulariser, problem, rho)):
            return
        region, n_shifts = self._region(), len(np.unique(shifts(problem, rho)))
        if not region.size or (n_shifts > 1 and n_shifts * len(region) > self._allowance()):
            return
        if len(region) == self.H.shape[1]:
            H, sizes = solve_directly(regulariser, problem, rho, problem.targets)
        else:
            H, sizes = solve_faint_region(regulariser, problem, rho, self.H, region)
            faint = faint[np.isin(faint, region)]
        at = np.searchsorted(region, faint)
        self._accept(faint, H[:, at], sizes[:, at])
        # At a tiny shift the direct solve is the less accurate one where the response is large.
        for columns, values in ((region, H), (faint, H[:, at])):
            candidate = self.H.copy()
            candidate[:, columns] = values
            if problem.constrained:
                rows = candidate.reshape(len(problem.mixes), -1)
                rows *= problem.tau / np.linalg.norm(rows, axis=1, keepdims=True)
            residual = problem.misfit(regulariser.Q, candidate, rho)
            if estimate.meets(goal, candidate, residual):
                self.H, self.residual = candidate, residual
                break

    def _region(self) -> np.ndarray:
        """Return the points to solve for: where it saves time, just those with a small response."""
        regulariser, n = self._estimate.regulariser, self.H.shape[1]
        if regulariser.is_small or self._estimate.problem.is_separate or not self._compared:
            return np.arange(n)
        limits = np.full(n, _TRUSTED * self._noise * (1 if regulariser.is_large else _TRUSTED))
        limits[self.faint] *= _TRUSTED  # These lie on a boundary between classes.
        small = (abs(self.H).max(axis=0) < limits) & self._support[0]
        return (
            np.flatnonzero(small)
            if regulariser.is_large or small[self.faint].all()
            else np.arange(n)
        )

    def _allowance(self) -> float:
        """Return how many points may be factored in all, if several factorisations are needed."""
        estimate, n = self._estimate, self.H.shape[1]
        # P is dragged and swept, so on a huge graph it must cost much less than a first fit.
        if n > HUGE_ROWS and not estimate.problem.is_separate:
            return _AFFORDABLE_POINTS
        return _AFFORDABLE_ENTRIES * n / estimate.regulariser.Q.size

    def _accept(self, faint: np.ndarray, found: np.ndarray, sizes: np.ndarray) -> None:
        """Take the scores of a direct solve, unless they too are rounding."""
        estimate = self._estimate
        trusted = sizes.max(axis=0, initial=0) > LEAST_RESPONSE
        if self._compared:
            least_shift = shifts(estimate.problem, estimate.root.rho).min()
            doubt = ROUNDING + _EPSILON * estimate.regulariser.norm / least_shift
            found = _merge_leaders(found, doubt * sizes)
            if doubt > 1e-8:  # Too coarse to call two classes equal.
                trusted &= self._margins(found) > 0
        self.scores[:, faint] = found * trusted * self._support[:, faint]

    def _margins(self, scores: np.ndarray) -> np.ndarray:
        """Return how far each point's scores are from another decision."""
        if self._compared:
            return leads(scores[self._distinct].T)
        sizes = abs(scores)
        return np.where(self._support, sizes, sizes.max(axis=0)).min(axis=0)

    def _contrast(self) -> tuple[np.ndarray, float]:
        """Return H without the null part that all classes share, and the size of its rounding."""
        estimate = self._estimate
        subspace, (floor, rest) = estimate.subspace, estimate.parts
        rest_size = max(rest.max(), -rest.min())
        if self._compared and not estimate.problem.is_separate:
            k = len(subspace.floor.eigenvalues)
            floor = subspace.floor.expand(estimate.contrast[:, :k])
            if estimate.root.common[..., k:].any():
                rest = subspace.expand(estimate.contrast)[1]
        size = max(floor.max(), -floor.min()) + rest_size
        return floor + rest, float(100 * _EPSILON * size + estimate.sensitivity * rest_size)

    def _reached(self) -> np.ndarray:
        """Return which points have any response: those joined to a label, or all under balance."""
        components, problem = self._estimate.regulariser.components, self._estimate.problem
        labelled = np.full(components.max() + 1, problem.balance > 0)
        labelled[components[problem.Y.any(axis=1)]] = True
        return labelled[components]

    def _labelled_columns(self) -> np.ndarray:
        """Return which entries have any response: those with a label in their own component."""
        components, problem = self._estimate.regulariser.components, self._estimate.problem
        if problem.is_coupled:
            return np.broadcast_to(self._reached(), self.H.shape)
        present = np.zeros((len(self.H), components.max() + 1), dtype=bool)
        columns, rows = np.nonzero(problem.Y.T)
        present[columns, components[rows]] = True
        return present[:, components]

    def _settle_uncontested(self, score: float) -> None:
        """Give faint points the only class that is labelled in their component, with no solve.

        That class's response is positive throughout, and no other's is, unless P or class balance
        couples the classes.
        """
        estimate, problem = self._estimate, self._estimate.problem
        signed = problem.Y.min() < 0 or not estimate.regulariser.is_laplacian
        if problem.is_coupled or signed or estimate.root.hard_case.any():
            return
        present = self._labelled_columns()[:, self.faint]
        alone = present.sum(axis=0) == 1
        self.scores[:, self.faint] = score * (present & alone)
        self.faint = self.faint[~alone]


def _merge_leaders(rows: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Raise to each point's best score those that equal it within their errors."""
    best = rows.max(axis=0)
    best_error = np.where(rows == best, errors, 0).max(axis=0)
    return np.where(best - rows <= errors + best_error, best, rows)

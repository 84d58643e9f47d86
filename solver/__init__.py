"""Learning from a few labels when some classes have none."""

from .bounds import constrained_error_bound, error_bound, stability_bound, volume
from .core.errors import ConvergenceError, InputError
from .cross_validation import cross_val_predict, cross_val_score
from .estimators.bavr import BAVR
from .estimators.each_label import EachLabel
from .estimators.laplace import Laplace
from .estimators.laprls import LapRLS
from .estimators.lgc import LGC
from .estimators.mavr import MAVR, solve_mavr
from .estimators.methods import METHODS, MODES, make_estimator
from .estimators.nfi import NFI
from .estimators.nystrom import NystromLGC, nystrom_error
from .estimators.poisson import Poisson
from .estimators.pvm import PVM
from .graphs.workspace import Workspace
from .optimise.problem import Solution
from .selection import select_parameters
from .suggestions import suggest_groups, suggest_labels, suggest_unknown_count

__all__ = [
    "BAVR",
    "LGC",
    "MAVR",
    "METHODS",
    "MODES",
    "NFI",
    "PVM",
    "ConvergenceError",
    "EachLabel",
    "InputError",
    "LapRLS",
    "Laplace",
    "NystromLGC",
    "Poisson",
    "Solution",
    "Workspace",
    "constrained_error_bound",
    "cross_val_predict",
    "cross_val_score",
    "error_bound",
    "make_estimator",
    "nystrom_error",
    "select_parameters",
    "solve_mavr",
    "stability_bound",
    "suggest_groups",
    "suggest_labels",
    "suggest_unknown_count",
    "volume",
]

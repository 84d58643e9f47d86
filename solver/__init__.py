"""Learning from a few labels when some classes have none."""

from .bavr import BAVR
from .bounds import constrained_error_bound, error_bound, stability_bound, volume
from .laprls import LapRLS
from .lgc import LGC
from .linear import ConvergenceError
from .mavr import MAVR, solve_mavr
from .methods import METHODS, MODES, make_estimator
from .nfi import NFI
from .nystrom import NystromLGC, nystrom_error
from .problem import Solution
from .pvm import PVM
from .selection import select_parameters
from .suggestions import suggest_labels, suggest_unknown_count
from .workspace import Workspace

__all__ = [
    "BAVR",
    "LGC",
    "MAVR",
    "METHODS",
    "MODES",
    "NFI",
    "PVM",
    "ConvergenceError",
    "LapRLS",
    "NystromLGC",
    "Solution",
    "Workspace",
    "constrained_error_bound",
    "error_bound",
    "make_estimator",
    "nystrom_error",
    "select_parameters",
    "solve_mavr",
    "stability_bound",
    "suggest_labels",
    "suggest_unknown_count",
    "volume",
]

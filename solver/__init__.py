"""Learning from a few labels when some classes have none."""

from .bavr import BAVR
from .laprls import LapRLS
from .lgc import LGC
from .linear import ConvergenceError
from .mavr import MAVR, solve_mavr
from .methods import METHODS, MODES, make_estimator
from .nfi import NFI
from .nystrom import NystromLGC, nystrom_error
from .problem import Solution
from .pvm import PVM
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
    "make_estimator",
    "nystrom_error",
    "solve_mavr",
]

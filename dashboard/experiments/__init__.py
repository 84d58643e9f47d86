"""The papers' experiments, as the Experiments page and ``volumelab reproduce`` both run them."""

from .comparison import tables
from .scaling import case_study
from .sweeps import factors_of, figure5, sweep
from .trials import Experiment

__all__ = ["Experiment", "case_study", "factors_of", "figure5", "sweep", "tables"]

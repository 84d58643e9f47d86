"""The table of methods, and the two modes. A new method is one file and one row here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from typing import Any

from ..core.checks import check_choice
from ..core.errors import InputError
from .base import SemiSupervisedClassifier
from .bavr import BAVR
from .laplace import Laplace
from .laprls import LapRLS
from .lgc import LGC
from .mavr import MAVR
from .nfi import NFI
from .nystrom import NystromLGC
from .poisson import Poisson
from .pvm import PVM


@dataclass(frozen=True)
class Method:
    """One method.

    Attributes
    ----------
    estimator : type
    summary : str
        One line for a reader.
    published : mapping
        Its own parameters in the published mode, besides those in `MODES`.
    withheld : tuple of str
        Parameters that it has, but that `make_estimator` leaves at their defaults.
    """

    estimator: type[SemiSupervisedClassifier]
    summary: str
    published: Mapping[str, Any] = field(default_factory=dict)
    withheld: tuple[str, ...] = ()

    @cached_property
    def parameters(self) -> frozenset[str]:
        """The names of the parameters that `make_estimator` passes on."""
        return frozenset(signature(self.estimator).parameters).difference(self.withheld)


METHODS: dict[str, Method] = {
    "MAVR": Method(MAVR, "All classes at once, related by P, with a fixed total response."),
    "BAVR": Method(BAVR, "Each class against the rest, with its own ρ.", withheld=("seeding",)),
    "LGC": Method(LGC, "Labels spread over the graph, at ρ = −1.", withheld=("seeding",)),
    "PVM": Method(
        PVM,
        "A few prototypes stand in for the whole graph.",
        {
            "laplacian": "normalised",
            "normalise_rows": False,
            "denoise": False,
            "class_mass": False,
            "C1": 100.0,
            "C2": 1e-6,
        },
    ),
    "Laplace": Method(Laplace, "Labels stay fixed, and each other point averages its neighbours."),
    "Poisson": Method(Poisson, "Labels are sources and sinks, so a few of them still reach far."),
    "Lap-RLS": Method(
        LapRLS, "Kernel regression, kept smooth on the graph.", {"class_mass": False}
    ),
    "NYS-LGC": Method(
        NystromLGC, "LGC on a kernel built from random landmarks.", {"class_mass": False}
    ),
    "NFI": Method(
        NFI, "Solves on a random subset, and averages to the rest.", {"class_mass": False}
    ),
}

#: Presets of ordinary parameters. "robust" is ours, and is the estimators' defaults.
MODES: dict[str, dict[str, Any]] = {
    "robust": {
        "graph": "knn",
        "gamma": 1e4,
        "balance": 0.0,
        "label_weighting": "balanced",
        "seeding": True,
    },
    "published": {
        "graph": "local",
        "gamma": 99.0,
        "balance": 1.0,
        "label_weighting": "none",
        "seeding": False,
    },
}


def make_estimator(name: str, mode: str = "robust", **params: Any) -> Any:
    """Return the method ``name``, unfitted, set to ``mode`` and then to ``params``.

    Parameters that belong only to other methods are left out, so one set can serve them all.
    """
    check_choice("method", name, METHODS)
    check_choice("mode", mode, MODES)
    known = {key for each in METHODS.values() for key in (*each.parameters, *each.withheld)}
    if strange := sorted(params.keys() - known):
        raise InputError(f"No method has the parameter {strange[0]!r}.")
    method = METHODS[name]
    preset = {**MODES[mode], **method.published} if mode == "published" else {}
    chosen = {**preset, **params}
    return method.estimator(**{key: chosen[key] for key in method.parameters & chosen.keys()})

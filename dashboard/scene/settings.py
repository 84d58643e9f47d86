"""The solver settings that a scene carries, with the range of each."""

from math import exp
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Mode = Literal["robust", "published"]


class Settings(BaseModel):
    """Everything that decides a result besides the points, the labels and P.

    The defaults are the Robust mode. The ranges of γ and τ cover the paper's Figure 5.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    mode: Mode = "robust"
    panels: tuple[str, str, str, str] = ("MAVR", "BAVR", "LGC", "PVM")
    standardise: bool = False

    graph: Literal["knn", "gaussian", "local"] = "knn"
    #: ``None`` leaves the choice to the graph's own rule, here and for ``sigma``.
    n_neighbors: int | None = Field(default=None, ge=1, le=50)
    sigma: float | None = Field(default=None, gt=0)
    metric: Literal["euclidean", "cosine"] = "euclidean"

    gamma: float = Field(default=1e4, ge=1, le=1e9)
    #: τ as a multiple of √l, so that it keeps its meaning as labels come and go.
    tau_factor: float = Field(default=1.0, ge=0.1, le=exp(18.5))
    balance: float = Field(default=0.0, ge=0, le=100)
    constrained: bool = True

    label_weighting: Literal["balanced", "none"] = "balanced"
    seeding: bool = True
    #: Give MAVR's seeds to the other methods as labels.
    share_seeds: bool = False

    n_prototypes: int | None = Field(default=None, ge=1, le=1000)
    loss: Literal["l2", "hinge"] = "l2"

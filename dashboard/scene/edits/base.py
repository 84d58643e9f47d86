"""What all edits share."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from ..model import Scene, SceneError

Coordinate = Annotated[float, Field(ge=-1e150, le=1e150)]
Position = tuple[Coordinate, Coordinate]


class Edit(BaseModel):
    """One change to a scene, as the canvas sends it.

    Edits name points by position and classes by id, never by index, so an edit keeps its meaning
    when others that are still on their way come first.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def apply(self, scene: Scene) -> Scene:
        """Return the changed scene, or ``scene`` itself if nothing changes."""
        raise NotImplementedError


class PointedEdit(Edit):
    """An edit of the point that is shown nearest to ``at``, within ``reach``.

    Among points that are shown at one place, it is the one in row ``prefer``, or else the first.
    """

    at: Position
    reach: float = Field(default=0.0, ge=0)
    prefer: int | None = None

    def row(self, scene: Scene) -> int:
        distances = np.hypot(*(scene.shown - self.at).T)
        if not len(distances) or distances.min() > self.reach:
            raise SceneError("There is no point there. Click on a point, or draw one first.")
        nearest = np.flatnonzero(distances == distances.min())
        return (
            self.prefer if self.prefer is not None and self.prefer in nearest else int(nearest[0])
        )

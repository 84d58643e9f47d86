"""Every edit that a user can make. Each is a small JSON object whose ``op`` names its class."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from ..model import Scene, SceneError
from ..wording import refused_edit
from .base import Edit
from .classes import AddClass, RemoveClass, SetClass
from .labels import ClearLabels, Discover, Label, Reveal, SetMultilabel
from .panels import Compare, Play, SetPin
from .parameters import Relate, SetEntries, SetMatrix, SetMode, SetSettings, UsePreset
from .points import Draw, Erase, Move
from .rows import EraseRows, LabelRows, NameRows, SkipRows, Unskip
from .scenes import Blank, Generate, OpenExample, OpenLink, Standardise

#: Edits after which the old view and the old picture mean nothing.
REPLACING = frozenset({"generate", "example", "blank", "link"})

_EDITS: TypeAdapter[Edit] = TypeAdapter(
    Annotated[
        (Draw | Erase | Move)
        | (Label | Discover | Reveal | ClearLabels | SetMultilabel)
        | (LabelRows | NameRows | EraseRows | SkipRows | Unskip)
        | (AddClass | SetClass | RemoveClass)
        | (SetEntries | SetMatrix | UsePreset | Relate | SetSettings | SetMode)
        | (SetPin | Compare | Play)
        | (Generate | OpenExample | Blank | OpenLink | Standardise),
        Field(discriminator="op"),
    ]
)


def apply_edit(scene: Scene, edit: Mapping[str, Any]) -> Scene:
    """Return the scene after one edit, or raise ``SceneError`` with the reason for refusing it.

    Examples
    --------
    >>> from volumelab.dashboard.scene.gallery import blank_scene
    >>> apply_edit(blank_scene(), {"op": "draw", "points": [[0, 0], [1, 2]]}).points.shape
    (2, 2)
    """
    try:
        return _EDITS.validate_python(edit).apply(scene)
    except ValidationError as error:
        raise SceneError(refused_edit(error)) from None

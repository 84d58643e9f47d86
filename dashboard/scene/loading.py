"""A scene from a file or a DataFrame, with the options of ``volumelab fit``."""

from collections.abc import Iterable
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import ValidationError

from ...datasets.columns import full_labels_as_truth, guess_columns
from ...datasets.frames import frame_table
from ...datasets.markers import Markers
from ...datasets.reading import read_table
from ...datasets.roles import Columns
from ...datasets.table import Limits, Options, Table, TableError, listed
from . import labelling
from .gallery import in_mode
from .importing import PAGE_LIMITS, table_scene
from .model import Scene, SceneError
from .settings import Settings

#: One column, or several. A DataFrame's may be numbers.
Names = str | int | Iterable[str | int]

READING = tuple(field.name for field in fields(Options))


def load_scene(
    data: pd.DataFrame | Table | str | PathLike[str],
    *,
    label: Names | None = None,
    id: str | None = None,
    truth: str | None = None,
    features: Names | None = None,
    ignore: Names = (),
    one_hot: Names = (),
    display: Names | None = None,
    split: str | None = None,
    unlabelled: Names = (),
    keep_class: Names = (),
    fill_missing: bool = False,
    unknown: int = 0,
    reveal: int = 0,
    standardise: bool | None = None,
    limits: Limits = PAGE_LIMITS,
    **options: Any,
) -> tuple[Scene, list[str]]:
    """Return the scene of a table, and notes on how it was understood.

    The parameters are the command's flags, and ``None`` asks for a guess. ``options`` are the
    fields of `Options` and of `Settings`. The scene is projected only if it has display columns:
    pass it to ``projected(scene, view_of(scene))`` to show it.

    Raises
    ------
    TableError, SceneError, OSError
    """
    reading = Options(**{name: options.pop(name) for name in READING if name in options})
    table = _table(data, reading, limits)
    columns = guess_columns(
        table,
        None if label is None else _names(label),
        None if truth is None else str(truth),
        None if id is None else str(id),
        None if features is None else _names(features),
        display=None if display is None else _names(display),
        one_hot=_names(one_hot),
        ignore=_names(ignore),
        split=split,
        markers=Markers(_names(unlabelled), _names(keep_class)),
    )
    if reveal and not (columns := full_labels_as_truth(table, columns)).truth:
        raise TableError("Labels are revealed from the true classes. Name their column (--truth).")
    scene, notes = table_scene(
        table, columns, unknown, standardise=standardise, fill_missing=fill_missing, limits=limits
    )
    scene = replace(scene, settings=with_options(scene.settings, **options))
    return labelling.reveal(scene, reveal, seed=0) if reveal else scene, [_roles(columns), *notes]


def with_options(settings: Settings, **options: Any) -> Settings:
    """Return the settings with a mode's preset, and then the other options that are not None."""
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("standardise", settings.standardise) != settings.standardise:
        given.setdefault("sigma", None)  # It is a distance, in the old units.
    try:
        mode = Settings.model_validate({"mode": given.get("mode", settings.mode)}).mode
        start = in_mode(settings, mode) if "mode" in given else settings
        return Settings.model_validate(dict(start) | given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        reason = "there is no such option" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise SceneError(f"{name}={given[name]}: {reason.replace('Input', 'it')}.") from None


def read_file(path: Path, limits: Limits) -> bytes:
    """Return a file's content, unless it is too large."""
    limits.check(size=path.stat().st_size)
    return path.read_bytes()


def _table(data: Any, options: Options, limits: Limits) -> Table:
    if isinstance(data, Table):
        return data
    if isinstance(data, pd.DataFrame):
        return replace(frame_table(data, limits), decimal=options.decimal)
    if not isinstance(data, str | PathLike):
        raise SceneError(f"Give a pandas DataFrame or a file's path, not {type(data).__name__}.")
    return read_table(read_file(Path(data), limits), Path(data).name, options, limits)


def _names(names: Names) -> tuple[str, ...]:
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return tuple(map(str, names)) if several else (str(names),)  # type: ignore[arg-type]


def _roles(columns: Columns) -> str:
    roles = {"Features": columns.features, "Labels": columns.labels}
    single = {"Id": columns.id, "Truth": columns.truth}
    roles |= {role: (name,) for role, name in single.items() if name}
    return " ".join(f"{role}: {listed(names)}." for role, names in roles.items() if names)

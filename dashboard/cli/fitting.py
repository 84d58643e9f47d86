"""``volumelab fit``: the page's import, solve and download, from file to file."""

import sys
import time
from argparse import Namespace
from dataclasses import fields, replace

import numpy as np

from ...datasets.columns import guess_columns
from ...datasets.reading import read_table
from ...datasets.table import Limits, Options, listed, quoted
from ...solver.methods import METHODS
from ...solver.workspace import Workspace
from ..exports.table import results_table, write_csv
from ..scene.gallery import in_mode
from ..scene.importing import table_scene
from ..scene.model import NONE, Scene
from ..scene.settings import Settings
from ..scene.storage import from_file
from ..solving import Outcome, features, solve
from ..tasks import obstacle
from .output import check_output

_READING = [field.name for field in fields(Options)]
_TABLES_ONLY = ["label", "id", "truth", "features", "split", "unknown", *_READING]
#: A file of more bytes than this reports each stage at once, and other work after two seconds.
_LONG_WORK = 2_000_000


def fit_file(arguments: Namespace) -> None:
    """Solve the file and write the results. Nothing is written unless the solve succeeds."""
    method = _method(arguments.method)
    check_output(arguments.output, arguments.file)
    progress = _Progress(arguments.quiet)
    scene, notes = _load(arguments, progress)
    if blocked := obstacle(scene):
        raise ValueError(blocked if len(scene.points) >= 3 else "At least three rows are needed.")
    progress.say(*notes)

    results = solve(scene, [method], Workspace(features(scene), on_progress=progress))
    if method in results.failures:
        raise ValueError(results.failures[method])
    progress("Scoring the rows")
    table = results_table(results, method)
    progress("Writing the results")
    if arguments.output is None:
        write_csv(table, sys.stdout.buffer, for_excel=False)
        sys.stdout.buffer.flush()
    else:
        with arguments.output.open("wb") as file:
            write_csv(table, file)
    progress.say(*_summary(scene, method, results.outcomes[method]))


class _Progress:
    """Writes notes to standard error, and the stages of the work if it is long."""

    def __init__(self, quiet: bool) -> None:
        self.quiet, self.long, self.start = quiet, False, time.monotonic()

    def __call__(self, stage: str) -> None:
        elapsed = time.monotonic() - self.start
        if self.long or elapsed > 2:
            self.say(f"[{elapsed:5.1f} s] {stage}")

    def say(self, *lines: str) -> None:
        if lines and not self.quiet:
            print(*lines, sep="\n", file=sys.stderr, flush=True)


def _method(name: str) -> str:
    for known in METHODS:
        if known.lower() == name.lower():
            return known
    raise ValueError(f"There is no method {quoted(name)}. Choose from {', '.join(METHODS)}.")


def _load(arguments: Namespace, progress: _Progress) -> tuple[Scene, list[str]]:
    path, limits = arguments.file, Limits()
    if str(path) == "-":
        content = sys.stdin.buffer.read(limits.size + 1)
    else:
        limits.check(size=path.stat().st_size)
        content = path.read_bytes()
    progress.long = len(content) > _LONG_WORK
    if path.suffix.lower() == ".json":
        if given := [name for name in _TABLES_ONLY if vars(arguments)[name] not in (None, [])]:
            raise ValueError(f"--{given[0].replace('_', '-')} is for tables, not saved scenes.")
        scene = from_file(content)
        return replace(scene, settings=_settings(scene.settings, arguments)), []

    progress("Reading the table")
    options = Options(**{name: vars(arguments)[name] for name in _READING})
    table = read_table(content, path.name, options, limits)
    del content
    columns = guess_columns(
        table, arguments.label, arguments.truth, arguments.id, arguments.features
    )
    if arguments.split is not None:
        columns = replace(columns, split=arguments.split)
    settings = _settings(Settings(), arguments)
    scene, notes = table_scene(table, columns, arguments.unknown or 0, settings)
    if not columns.labels:
        raise ValueError(f"Name the column of labels with --label: one of {listed(table.names)}.")
    if not scene.labelled.any():
        raise ValueError(f"No row has a label in {listed(columns.labels)}. Label a few first.")
    roles = {"Features": columns.features, "Labels": columns.labels}
    roles |= {
        role: (name,) for role, name in [("Id", columns.id), ("Truth", columns.truth)] if name
    }
    return scene, [" ".join(f"{role}: {listed(names)}." for role, names in roles.items()), *notes]


def _settings(settings: Settings, arguments: Namespace) -> Settings:
    if arguments.mode:
        settings = in_mode(settings, arguments.mode)
    given = {name: vars(arguments)[name] for name in ("graph", "metric", "standardise")}
    return settings.model_copy(update={name: value for name, value in given.items() if value})


def _summary(scene: Scene, method: str, outcome: Outcome) -> list[str]:
    lines = [f"{method}: {len(scene.points):,} rows, {scene.labelled.sum():,} of them labelled."]
    if scene.marks is None:
        counts = [(quoted(item.name), outcome.predicted == item.id) for item in scene.classes]
        lines += [f"{np.count_nonzero(rows):>10,}  {name}" for name, rows in counts]
        if undecided := np.count_nonzero(outcome.predicted == NONE):
            lines.append(f"{undecided:>10,}  no evidence, left blank: label one of these rows")
    if clashes := len(outcome.model.conflicts_):
        lines.append(f"{clashes:,} labelled rows have the features of a row with another label.")
    if any(item.id not in outcome.class_ids for item in scene.unknown):
        lines.append(f"{method} cannot represent unknown classes. MAVR can.")
    if outcome.error is not None:
        lines.append(f"Error on the unlabelled rows whose truth is known: {outcome.error:.1%}.")
    return lines

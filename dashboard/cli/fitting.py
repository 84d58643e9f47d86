"""``volumelab fit``: the page's import, solve and download, from file to file."""

import sys
from argparse import Namespace
from dataclasses import replace

import pyarrow as pa

from ...datasets.columns import label_question
from ...datasets.reading import read_table
from ...datasets.table import Limits, Options, TableError, listed, quoted
from ...solver.core.errors import InputError
from ...solver.estimators.methods import METHODS
from ...solver.graphs.workspace import Workspace
from ..analysis.discovery.counting import with_suggested_unknown
from ..analysis.solving import solve
from ..analysis.tasks import obstacle
from ..exports.table import results_table, write_csv
from ..scene.features import features
from ..scene.loading import READING, load_scene, read_file, with_options
from ..scene.model import Scene, SceneError
from ..scene.storage import from_file
from .output import check_output, whole_file
from .progress import Progress
from .setting_flags import SETTING_FLAGS
from .summary import next_steps, summary

_COLUMNS = [
    *("label", "id", "truth", "features", "ignore", "one_hot", "display", "split"),
    *("unlabelled", "keep_class", "fill_missing", "unknown", "reveal"),
]
#: A file of more bytes than this reports each stage at once, and other work after two seconds.
_LONG_WORK = 2_000_000


def fit_file(arguments: Namespace) -> None:
    """Solve the file and write the results. Nothing is written unless the solve succeeds."""
    method = _method(arguments.method)
    check_output(arguments.output, arguments.file)
    _check_report(arguments)
    progress = Progress(arguments.quiet)
    scene, notes = load(arguments, Limits(), progress)
    _check_solvable(scene, notes, arguments)
    progress.say(*notes)

    workspace = Workspace(features(scene), on_progress=progress)
    if arguments.unknown == "auto":
        scene, reason = with_suggested_unknown(scene, Limits().classes, workspace)
        progress.say(reason)
    results = solve(scene, [method], workspace)
    if method in results.failures:
        raise InputError(results.failures[method])
    progress("Scoring the rows")
    table = results_table(results, method)
    if arguments.report:
        from ..exports.report import report_html

        progress("Writing the report")
        report = report_html(results, method)
        with whole_file(arguments.report) as file:
            file.write(report)
    progress("Writing the results")
    with whole_file(arguments.output) as file:
        write_csv(table, file, for_excel=arguments.output is not None)
    if not arguments.quiet:
        progress.say(*summary(scene, method, results.outcomes[method]))
        progress.say(*next_steps(scene, results.outcomes[method]))


def load(arguments: Namespace, limits: Limits, progress: Progress) -> tuple[Scene, list[str]]:
    """Return the scene that `fit.add_table_arguments` describe, and notes on it."""
    path = arguments.file
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    if given.get("unknown") == "auto":
        given["unknown"] = 0  # They are counted once there is a scene.
    settings, columns, reading = (
        {name: given[name] for name in names if name in given}
        for names in (SETTING_FLAGS, _COLUMNS, READING)
    )
    content = (
        sys.stdin.buffer.read(limits.size + 1) if str(path) == "-" else read_file(path, limits)
    )
    progress.long = len(content) > _LONG_WORK
    if path.suffix.lower() == ".json":
        advice = "JSON is read only as a saved scene: save a table as CSV."
        if flags := [*columns, *reading]:
            raise TableError(f"--{flags[0].replace('_', '-')} is for tables. {advice}")
        if b"volumelab-" not in content:
            raise TableError(f"This file cannot be opened as a scene. {advice}")
        scene, notes = from_file(content), list[str]()
        scene = replace(scene, settings=with_options(scene.settings, **settings))
    else:
        progress("Reading the table")
        table = read_table(content, path.name, Options(**reading), limits)
        del content
        scene, notes = load_scene(table, limits=limits, **columns, **settings)
        table.memo.clear()
        pa.default_memory_pool().release_unused()
    return _with_matrix(scene, arguments.P) if arguments.P else scene, notes


def _check_report(arguments: Namespace) -> None:
    report, output = arguments.report, arguments.output
    if report is None:
        return
    if report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so name it {report.stem or 'report'}.html.")
    if output and output.resolve() == report.resolve():
        raise InputError("The results and the report need a file each.")
    check_output(report, arguments.file)


def _method(name: str) -> str:
    for known in METHODS:
        if known.lower() == name.lower():
            return known
    raise InputError(f"There is no method {quoted(name)}. Choose from {', '.join(METHODS)}.")


def _with_matrix(scene: Scene, text: str) -> Scene:
    from ..scene.edits.parameters import SetMatrix, UsePreset

    try:
        if text[0].isalpha():
            return UsePreset(op="preset", name=text.upper()).apply(scene)
        rows = [row.replace(",", " ").split() for row in text.split(";")]
        return SetMatrix.model_validate({"op": "matrix", "P": rows}).apply(scene)
    except SceneError as error:
        raise SceneError(f"--P: {error}".removesuffix(" The last valid P stays.")) from error
    except ValueError as error:
        raise SceneError('--P takes rows of numbers, such as "1,-0.5;-0.5,1".') from error


def _check_solvable(scene: Scene, notes: list[str], arguments: Namespace) -> None:
    if len(scene.points) < 3:
        raise TableError("At least three rows are needed.")
    if not scene.labelled.any():
        raise TableError(_no_labels(scene, notes, arguments))
    if blocked := obstacle(scene):
        raise SceneError(blocked)


def _no_labels(scene: Scene, notes: list[str], arguments: Namespace) -> str:
    if scene.source is None or arguments.file.suffix.lower() == ".json":
        return "No point of the scene has a label. Label a few on the page first."
    if arguments.label:
        return f"No row has a label in {listed(arguments.label)}. Label a few first."
    columns = listed(list(scene.source.table.columns))
    return (
        label_question(notes) or f"No labels were found. Name their column with --label: {columns}."
    )

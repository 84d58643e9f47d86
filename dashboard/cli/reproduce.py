"""``volumelab reproduce``: the Experiments page's runs, from the command line to CSV."""

import argparse
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from .output import check_output, output_path, whole_file

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..experiments import Experiment

#: Seconds between two lines of progress.
_PROGRESS_EVERY = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The result is CSV with the columns factor, value, method, error and stderr (fractions), "
        "then any of the experiment's own, its draws and seed, and the share of trials finished. "
        "Ctrl-C stops the run and writes what has finished; "
        "if FILE exists, beside it with the ending .partial.csv."
    )
    choices = parser.add_subparsers(dest="experiment", metavar="EXPERIMENT", required=True)

    def experiment(name: str, draws: int, summary: str) -> argparse.ArgumentParser:
        command = choices.add_parser(name, help=summary, description=summary, epilog=parser.epilog)
        add = command.add_argument
        add("--draws", type=int, default=draws, metavar="N", help=f"up to 100 (default: {draws})")
        add("--seed", type=int, default=0, metavar="N", help="of every random choice (default: 0)")
        add("--jobs", type=int, default=-1, metavar="N", help="processes (default: one a core)")
        add("-o", "--output", type=output_path, metavar="FILE", help="default: standard output")
        add("-q", "--quiet", action="store_true", help="print no progress")
        return command

    experiment("figure5", 100, "MAVR, BAVR and LGC on 3circles: the paper's six sweeps")

    add = experiment("scene", 10, "sweeps and random labels on a saved scene").add_argument
    add("file", type=Path, metavar="FILE", help="a scene file, with true classes")
    add("--methods", nargs="+", metavar="M", help="default: those in the scene's panels")
    add(
        "--factors",
        nargs="+",
        default=["labels"],
        metavar="F",
        help="labels (the default: other labels, nothing else varied), l, neighbours, sigma, "
        "gamma, tau, noise, n",
    )

    add = experiment("case-study", 10, "PVM's time and error on five digits").add_argument
    add("--data", type=Path, metavar="FOLDER", help="with mnist.npz (default: 8 × 8 digits)")

    add = experiment("tables", 30, "the PVM slides' tables of error and time").add_argument
    add("--data", type=Path, metavar="FOLDER", help="with NAME.npz, holding X and y, for any set")
    add("--sets", nargs="+", metavar="NAME", help="default: all that are found")
    add("--methods", nargs="+", metavar="M", help="default: all six")


def run(arguments: argparse.Namespace) -> None:
    from joblib import parallel_config

    from ...solver.core.errors import InputError

    if arguments.jobs < 1 and arguments.jobs != -1:
        raise InputError(f"--jobs must be 1 or more, not {arguments.jobs}.")
    check_output(arguments.output, getattr(arguments, "file", None))
    experiment = _build(arguments)
    records, total, last = [], len(experiment.trials), time.monotonic()
    done = 0
    try:
        with parallel_config(n_jobs=arguments.jobs), closing(experiment.results()) as results:
            for done, new in enumerate(results, start=1):
                records += new
                if not arguments.quiet and time.monotonic() > last + _PROGRESS_EVERY:
                    print(f"{done} of {total} trials", file=sys.stderr, flush=True)
                    last = time.monotonic()
    except BaseException:
        if len(table := experiment.table(records, done / total)):
            output = arguments.output
            if output is not None and output.is_file():
                output = output.with_suffix(".partial.csv")
            _write(table, output)
            if output is not None:
                print(f"The trials that had finished are in {output}.", file=sys.stderr)
        raise
    _write(experiment.table(records), arguments.output)


def _write(table: "DataFrame", output: Path | None) -> None:
    from ..experiments.trials import to_csv

    with whole_file(output) as file:
        file.write(to_csv(table).encode())


def _build(arguments: argparse.Namespace) -> "Experiment":
    from ..experiments import case_study, figure5, sweep, tables

    draws, seed = arguments.draws, arguments.seed
    if arguments.experiment == "figure5":
        return figure5(draws, seed)
    if arguments.experiment == "case-study":
        return case_study(draws, seed, arguments.data)
    if arguments.experiment == "tables":
        return tables(draws, seed, arguments.data, arguments.sets, arguments.methods)
    from ..scene.storage import from_file

    scene = from_file(arguments.file.read_bytes())
    return sweep(scene, arguments.methods, arguments.factors, draws, seed)

"""The arguments of ``volumelab fit``. The work is in ``fitting``, so that help is instant."""

import argparse
from pathlib import Path

from .output import output_path
from .setting_flags import add_setting_arguments
from .table_flags import add_table_flags, count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE --label COLUMN [--id COLUMN] [--unknown N] [-o FILE] [options]"
    parser.epilog = (
        "The result is CSV: the input's rows, plus predicted, confidence, novelty and a score for "
        "each class. Notes, progress and the rows to label next go to standard error."
    )
    add = parser.add_argument
    add("-o", "--output", type=output_path, metavar="FILE", help="default: standard output")
    add("--report", type=Path, metavar="FILE", help="also write an HTML page on the classes found")
    add("--method", default="MAVR", metavar="M", help="MAVR (default), LGC, PVM or another method")
    add_table_arguments(parser)


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    """Add all that `fitting.load` reads."""
    add = parser.add_argument
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="a table (CSV, TSV, a workbook, Parquet, NPZ, ARFF, LIBSVM or .h5ad, compressed or "
        "not), a saved scene (.json), or - for CSV on standard input",
    )
    add(
        "--unknown",
        type=lambda text: text if text == "auto" else count(text),
        metavar="N",
        help="classes to find that have no label (0), or auto for the suggested number",
    )
    add("-q", "--quiet", action="store_true", help="print no notes and no progress")
    add_table_flags(parser)
    add_setting_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from .fitting import fit_file

    fit_file(arguments)

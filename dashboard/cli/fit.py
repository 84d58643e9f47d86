"""The arguments of ``volumelab fit``. The work is in ``fitting``, so that help is instant."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE --label COLUMN [--id COLUMN] [--unknown N] [-o FILE] [options]"
    parser.epilog = (
        "The result is CSV: the input's rows, plus predicted, confidence, novelty and a score for "
        "each class. Notes and progress go to standard error."
    )
    add = parser.add_argument
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="a CSV, TSV, xlsx, Parquet or NPZ table, a saved scene (.json), or - for CSV on "
        "standard input",
    )
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add("-q", "--quiet", action="store_true", help="print no notes and no progress")

    add = parser.add_argument_group("columns (guessed unless given)").add_argument
    add(
        "--label",
        action="append",
        default=[],
        metavar="COLUMN",
        help="class names, blank where unlabelled; for multi-label data, repeat it for each "
        "class's column of 1 and 0",
    )
    add("--id", metavar="COLUMN", help="identifies the rows, and is not a feature")
    add("--truth", metavar="COLUMN", help="true classes, used only to report the error")
    add(
        "--features",
        nargs="+",
        default=[],
        metavar="COLUMN",
        help="default: the other columns of numbers",
    )
    add("--split", metavar="TEXT", help="what separates several classes in one label cell")

    add = parser.add_argument_group("solving").add_argument
    add("--unknown", type=_count, metavar="N", help="classes to find that have no label (0)")
    add("--method", default="MAVR", metavar="M", help="MAVR (default), LGC, PVM or another method")
    add("--mode", choices=["robust", "published"], help="a preset of settings (robust)")
    add("--graph", choices=["knn", "gaussian", "local"], help="default: the mode's own")
    add("--metric", choices=["euclidean", "cosine"], help="the graph's distance (euclidean)")
    add(
        "--standardise",
        "--standardize",
        action="store_true",
        default=None,
        help="scale each feature to variance 1",
    )

    add = parser.add_argument_group("reading (worked out unless given)").add_argument
    add("--header-row", type=_count, metavar="N", help="the row of column names; 0 for none")
    add("--separator", type=_character, metavar="C", help="between cells: one character, or tab")
    add("--decimal", choices=[".", ","], metavar="C", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    add("--sheet", metavar="NAME", help="the worksheet of an xlsx file")


def run(arguments: argparse.Namespace) -> None:
    from .fitting import fit_file

    fit_file(arguments)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _character(text: str) -> str:
    character = "\t" if text in ("tab", r"\t") else text
    if len(character) != 1 or not character.isascii() or character in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} cannot separate cells: give one character")
    return character

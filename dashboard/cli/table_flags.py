"""The flags that say how a table is read, and what its columns mean."""

import argparse


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "columns (guessed unless given; lists take patterns such as 'PC*')"
    ).add_argument
    several = {"nargs": "+", "action": "extend", "metavar": "COLUMN"}
    add(
        "--label",
        action="append",
        metavar="COLUMN",
        help="class names, blank where unlabelled; for multi-label data, repeat it for each "
        "class's column of 1 and 0",
    )
    add("--id", metavar="COLUMN", help="identifies the rows, and is not a feature")
    add("--truth", metavar="COLUMN", help="true classes, used only to report the error")
    for flag, summary in [
        ("--features", "default: the other columns of numbers; text is one-hot"),
        ("--ignore", "give these no role"),
        ("--one-hot", "add these as categories, one feature for each value"),
    ]:
        add(flag, help=summary, **several)  # type: ignore[arg-type]
    add("--display", nargs=2, metavar=("X", "Y"), help="place the points, and are not features")

    add = parser.add_argument_group("cells").add_argument
    add("--unlabelled", "--unlabeled", action="append", metavar="TEXT", help="also means no label")
    add("--keep-class", action="append", metavar="TEXT", help="is a class, such as -1 or Unknown")
    add("--split", metavar="TEXT", help="what separates several classes in one label cell")
    add("--reveal", type=count, metavar="N", help="label N rows of each class, from the truth")
    add(
        "--fill-missing",
        action="store_true",
        default=None,
        help="give a missing value its column's median (default: leave the row unclassified)",
    )

    add = parser.add_argument_group("reading (worked out unless given)").add_argument
    add("--header-row", type=count, metavar="N", help="the row of column names; 0 for none")
    add("--separator", type=_character, metavar="C", help="between cells: one character, or tab")
    add("--decimal", choices=[".", ","], metavar="C", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    add("--sheet", metavar="NAME", help="the worksheet of a workbook")
    add("--representation", metavar="KEY", help="of an .h5ad file: X, or a key of obsm or layers")


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _character(text: str) -> str:
    return {"tab": "\t", r"\t": "\t", "space": " "}.get(text, text)

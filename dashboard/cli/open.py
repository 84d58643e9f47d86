"""The arguments of ``volumelab open``. The work is in ``opening``, so that help is instant."""

import argparse

from .fit import add_table_arguments
from .table_flags import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [--label COLUMN] [--id COLUMN] [options]"
    parser.epilog = "The address holds a secret: without it, a visitor does not see the file."
    add = parser.add_argument
    add(
        "--port", "--server.port", type=count, metavar="N", help="default: the first free from 8501"
    )
    add("--no-browser", action="store_true", help="only print the address")
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from .opening import open_file

    open_file(arguments)

"""The ``volumelab`` command. Heavy libraries load only once a command needs them."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from .serving import serve

#: Each is a module here with ``add_arguments(parser)`` and ``run(arguments)``.
_COMMANDS = {
    "fit": "classify a table or a saved scene, without a browser",
    "open": "open the dashboard on a table or a saved scene",
    "reproduce": "run one of the papers' experiments",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {' '.join(message.splitlines())}\n")


def main(argv: Sequence[str] | None = None) -> None:
    """Run a command, or else the dashboard. Bad input exits with status 2 and a one-line cause."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        serve(words)
        return
    parser = _Parser(
        prog="volumelab",
        usage="%(prog)s [STREAMLIT FLAGS]\n       %(prog)s COMMAND ...",
        description="Learn from a few labels when some classes have none. Without a command, open "
        "the dashboard, passing flags such as --server.port 8600 on to Streamlit.",
    )
    parser.add_argument("--version", action="version", version=version("volumelab"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="volumelab")
    parsers = {
        name: commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        for name, summary in _COMMANDS.items()
    }
    if words[0] not in _COMMANDS:
        parser.parse_args(words)
        parser.error("name a command: " + ", ".join(_COMMANDS))
    module, command = import_module(f".{words[0]}", __name__), parsers[words[0]]
    module.add_arguments(command)
    try:
        module.run(command.parse_args(words[1:]))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        command.exit(130, "Interrupted.\n")
    except Exception as error:
        from .failures import cause_of, logged

        if cause := cause_of(error):
            command.error(cause)
        command.exit(1, f"{command.prog}: {logged(error)}\n")

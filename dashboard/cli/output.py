"""Where a command's results go. A file is replaced by the whole of them, or not at all."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NOT_CSV = re.compile(r"\.(xlsx?|ods|parquet|npz|json|tsv|arff|h5ad|gz|bz2|xz|zip)", re.IGNORECASE)


def output_path(text: str) -> Path | None:
    """Read the argument of ``-o``. A dash, like no file at all, means standard output."""
    return None if text == "-" else Path(text)


def check_output(output: Path | None, source: Path | None) -> None:
    """Find out before the work, and not after it, that the results have nowhere to go."""
    from ...solver.core.errors import InputError

    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output} is not a file in an existing folder.")
    if _NOT_CSV.fullmatch(output.suffix):
        name = output.with_name(f"{output.stem.removesuffix('.csv')}.csv")
        raise InputError(f"The results are CSV, so name the output {name}.")
    if source and output.is_file() and _is_source(output, source):
        raise InputError(f"{output} is the input. Name another file for the results.")
    places = [output] * output.exists() + [output.resolve().parent] * (not _is_stream(output))
    if locked := [place for place in places if not os.access(place, os.W_OK)]:
        raise InputError(f"{locked[0]} may not be written to. Name another file for the results.")


@contextmanager
def whole_file(output: Path | None) -> Iterator[BinaryIO]:
    """Give a file to write, which takes the place of ``output`` only once it is complete.

    Standard output (``None``), a pipe or a device cannot be replaced, and is written directly.
    """
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if _is_stream(output):
        with output.open("wb") as file:
            yield file
        return
    target = output.resolve()
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = f"{error.strerror or error}. It was not written."
        raise OSError(error.errno, cause, str(output)) from error
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(output: Path) -> bool:
    descriptor = output.as_posix().startswith(("/dev/std", "/dev/fd/"))
    return descriptor or (output.exists() and not output.is_file())


def _is_source(output: Path, source: Path) -> bool:
    with suppress(OSError):
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return os.path.samestat(read, output.stat())
    return False

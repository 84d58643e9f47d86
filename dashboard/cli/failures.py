"""What a command says when it fails: the cause of bad input, or where our own fault is logged."""

import tempfile
import traceback
from importlib.metadata import version

from ...datasets.table import TableError
from ...solver.core.errors import ConvergenceError, InputError
from ..scene.model import SceneError
from .setting_flags import with_flags


def cause_of(error: Exception) -> str | None:
    """Return the cause in one line, or None if the fault is ours."""
    if isinstance(error, TableError):
        return str(error)
    if isinstance(error, InputError | ConvergenceError | SceneError):
        return with_flags(str(error))
    if isinstance(error, MemoryError):
        return "There is not enough memory. Use fewer rows or features."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return None


def logged(error: Exception) -> str:
    """Write the traceback to a file, and return a line that names it."""
    fault = "stopped by a fault in Volume Lab, and not in your input"
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="volumelab-", suffix=".log", delete=False
        ) as log:
            print("volumelab", version("volumelab"), file=log)
            traceback.print_exception(error, file=log)
    except OSError:
        return f"{fault}: {type(error).__name__}."
    return f"{fault}. To report it, attach {log.name}"

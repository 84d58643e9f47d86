"""The errors that the solver raises on purpose. Any other exception is a fault of ours."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The data, the labels or a parameter cannot be used. The message names the cause."""


class ConvergenceError(ValueError):
    """The solver could not reach an accurate answer, and so gives none."""


@contextmanager
def validating() -> Iterator[None]:
    """Raise what scikit-learn's validation refuses as an `InputError`."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error

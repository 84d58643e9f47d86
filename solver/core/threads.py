"""Using several cores for work that comes in many small pieces.

NumPy and SciPy each bring a pool of BLAS threads, which spin for a while after every call. Work
that passes between the two in small steps then runs several times slower than on one thread. So
such work keeps BLAS to one thread, and spreads its own pieces over the cores.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from .memo import Report

T = TypeVar("T")
R = TypeVar("R")

#: Python's lock is held between the pieces' steps, so more threads would only wait for it.
_MOST_THREADS = 8
_REPORT_SECONDS = 0.03
#: Above this many rows, factorising a dense matrix is most of the work, and gains from every core.
_LARGE_MATRIX = 2000

_lock, _limit, _holders = threading.Lock(), ExitStack(), 0


@cache
def _pools(kind: str) -> ThreadpoolController:
    return ThreadpoolController().select(user_api=kind)


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Return a process's own pool. A forked one has lost its parent's threads."""
    return ThreadPoolExecutor(_MOST_THREADS, "volumelab-helper")


def thread_count() -> int:
    """Return how many threads to use: as scikit-learn does, which ``OMP_NUM_THREADS`` limits."""
    return min([_MOST_THREADS, *(pool["num_threads"] for pool in _pools("openmp").info())])


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep BLAS to one thread. The limit is the whole process's, so the last to leave lifts it."""
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_pools("blas").limit(limits=1))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


def blas_threads_for(dense_rows: int) -> AbstractContextManager[None]:
    """Keep BLAS to one thread, unless a square matrix this large is to be factorised."""
    return one_blas_thread() if dense_rows <= _LARGE_MATRIX else nullcontext()


def begun(build: Callable[[], R]) -> Callable[[], R]:
    """Start ``build`` on another core, if there is one, and return what waits for its result.

    If it has not begun there, or has failed, whoever wants the result runs it, and gets any error.
    """
    lock, once = threading.Lock(), cache(build)

    def result() -> R:
        with lock:
            return once()

    if thread_count() > 1:
        with suppress(RuntimeError):  # Python is shutting down.
            _helpers(os.getpid()).submit(result)
    return result


def even_runs(count: int, longest: int) -> list[slice]:
    """Cut ``count`` places into the fewest runs, of even lengths, with none over ``longest``."""
    runs = -(-count // longest)
    return [slice(count * run // runs, count * (run + 1) // runs) for run in range(runs)]


def in_parallel(
    work: Callable[[T, Report], R], pieces: Sequence[T], report: Report = lambda activity: None
) -> list[R]:
    """Return ``work(piece, report)`` for each piece.

    ``report`` is only ever called on this thread. If it raises, the pieces stop at their next one.
    """
    if len(pieces) <= 1 or (threads := min(thread_count(), len(pieces))) <= 1:
        return [work(piece, report) for piece in pieces]
    latest, stopped = list[str](), threading.Event()

    def relay(activity: str) -> None:
        if stopped.is_set():
            raise CancelledError
        latest[:] = [activity]

    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(work, piece, relay) for piece in pieces]
        try:
            while wait(jobs, _REPORT_SECONDS).not_done:
                if latest:
                    report(latest[-1])
        except BaseException:
            stopped.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [job.result() for job in jobs]

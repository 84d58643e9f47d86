"""An experiment that runs in the background, so that a page can watch it and cancel it."""

import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import closing
from threading import Event, Semaphore, Thread

import pandas as pd

from ...solver.core.errors import ConvergenceError, InputError
from ..scene.model import SceneError
from .trials import COLUMNS, Experiment, Record, checkpoint

#: However many visitors run experiments, half of the processors stay free for the playground.
_TURNS = Semaphore(max(1, (os.cpu_count() or 1) // 2))
#: Seconds for which a job works before it lets another have its processor.
_TURN = 0.2


class Job:
    """Builds an experiment and runs it in a thread of its own.

    Attributes
    ----------
    progress : float
        The share of the trials that have finished.
    failure : str or None
        Why the job stopped, written for the user.
    stop : Event
        Setting it ends the job at its next checkpoint. The finished trials are kept.
    """

    def __init__(self, build: Callable[[], Experiment]) -> None:
        self.progress = 0.0
        self.failure: str | None = None
        self._experiment: Experiment | None = None
        self._finished: list[list[Record]] = []
        self.stop = Event()
        self._thread = Thread(target=self._work, args=(build,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.stop.is_set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def table(self) -> pd.DataFrame:
        """Return the results so far."""
        if self._experiment is None:
            return pd.DataFrame(columns=COLUMNS)
        trials = self._finished.copy()
        records = [record for trial in trials for record in trial]
        return self._experiment.table(records, len(trials) / len(self._experiment.trials))

    def _work(self, build: Callable[[], Experiment]) -> None:
        checkpoint.set(self._check)
        try:
            with _TURNS:
                self._turn_ends = time.monotonic() + _TURN
                self._experiment = build()
                with closing(self._experiment.results()) as results:
                    for done, records in enumerate(results, start=1):
                        self._finished.append(records)
                        self.progress = done / len(self._experiment.trials)
                        self._check("Between trials")
        except CancelledError:
            pass
        except (InputError, ConvergenceError, SceneError, OSError) as error:
            self.failure = str(error)
        except Exception:
            logging.getLogger(__name__).exception("An experiment failed")
            self.failure = "The experiment failed unexpectedly. The server's log has the cause."

    def _check(self, activity: str) -> None:
        if time.monotonic() > self._turn_ends:
            _TURNS.release()
            time.sleep(0.001)
            _TURNS.acquire()
            self._turn_ends = time.monotonic() + _TURN
        if self.stop.is_set():
            raise CancelledError

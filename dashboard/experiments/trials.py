"""An experiment is a list of independent trials, and a way to sum up what they return."""

from collections.abc import Callable, Collection, Generator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any
from warnings import catch_warnings, simplefilter

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import NDArray

from ...solver import Workspace
from ...solver.core.errors import InputError
from ..scene.model import Scene

MAX_DRAWS = 100
COLUMNS = ["factor", "value", "method", "error", "stderr"]

#: One measurement: a factor's value, a method, and what was measured, by name.
Record = dict[str, object]
Trial = Callable[[], list[Record]]

#: Called often by a trial that runs in this thread. It may raise, to abandon the trial.
checkpoint: ContextVar[Callable[[str], object] | None] = ContextVar("checkpoint", default=None)


def workspace_for(X: Any) -> Workspace:
    """Return a workspace whose reports reach the `checkpoint`."""
    return Workspace(X, on_progress=checkpoint.get())


def means(records: pd.DataFrame) -> pd.DataFrame:
    """Return the mean error with its standard error, and the median time if it was measured."""
    groups = records.groupby(COLUMNS[:3], sort=False)
    table = groups["error"].agg(error="mean", stderr="sem")
    if "seconds" in records:
        table["seconds"] = groups["seconds"].median()
    return table.reset_index()


@dataclass(frozen=True)
class Experiment:
    """Seeded trials, which give the same errors wherever and in whatever order they run.

    They run through joblib: one after another, or as ``joblib.parallel_config`` says.
    """

    trials: Sequence[Trial]
    summarise: Callable[[pd.DataFrame], pd.DataFrame] = means
    #: What it was asked: its scene, draws and seed. Each becomes a column.
    about: dict[str, object] = field(default_factory=dict)

    def run(self) -> pd.DataFrame:
        """Run every trial, and return a row for each factor, value and method.

        The columns are ``factor``, ``value``, ``method``, ``error`` and ``stderr``, as fractions,
        then any of the experiment's own, those of ``about``, and ``finished``.
        """
        return self.table([record for records in self.results() for record in records])

    def results(self) -> Generator[list[Record], None, None]:
        """Yield each trial's records in turn. Closing the iterator cancels the other trials."""
        pending = Parallel(return_as="generator")(delayed(trial)() for trial in self.trials)
        try:
            for records in pending:  # noqa: UP028 (it is closed below, without a warning)
                yield records
        except GeneratorExit:
            with catch_warnings():
                simplefilter("ignore")
                pending.close()

    def table(self, records: list[Record], finished: float = 1.0) -> pd.DataFrame:
        """Sum up the records so far. ``finished`` is the share of the trials that they are from."""
        if not records:
            return pd.DataFrame(columns=COLUMNS)
        return self.summarise(pd.DataFrame(records)).assign(**self.about, finished=finished)


def scene_name(scene: Scene) -> str:
    """Return a name, such as ``scene-3fa9c1``, that changes with anything that a sweep reads."""
    digest = blake2b(repr((scene.classes, scene.recipe)).encode(), digest_size=3)
    for array in scene.points, scene.labels, scene.truth:
        digest.update(np.ascontiguousarray(array).data)
    for holder in scene, *scene.pins:
        digest.update(
            repr(holder and (holder.settings.model_dump_json(), holder.P.tolist())).encode()
        )
    return f"scene-{digest.hexdigest()}"


def check_draws(draws: int, seed: int) -> None:
    if not 1 <= draws <= MAX_DRAWS:
        raise InputError(f"The number of draws must be from 1 to {MAX_DRAWS}, not {draws}.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")


def check_names(kind: str, asked: Sequence[str], known: Collection[str]) -> None:
    if not asked:
        raise InputError(f"Choose at least one {kind}.")
    for name in asked:
        if name not in known:
            raise InputError(f"There is no {kind} {name!r} here. Choose from {', '.join(known)}.")


def shuffled_classes(
    truth: NDArray[np.integer], classes: Sequence[int], rng: np.random.Generator
) -> list[NDArray[np.intp]]:
    """Return each class's rows in random order. A draw of labels takes the first few of each."""
    return [rng.permutation(np.flatnonzero(truth == item)) for item in classes]


def reveal(truth: NDArray[np.integer], rows: NDArray[np.intp]) -> NDArray[np.integer]:
    """Return labels that are -1 everywhere but at ``rows``."""
    y = np.full_like(truth, -1)
    y[rows] = truth[rows]
    return y


def to_csv(table: pd.DataFrame) -> str:
    """Return an experiment's results as the page and the command both write them."""
    return str(table.to_csv(index=False, float_format="%.8g", lineterminator="\n"))

"""The questions that a solved scene puts to its user."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ....solver.core.decision import leads
from ....solver.estimators.graph_base import GraphClassifier
from ....solver.suggestions import Group, suggest_groups, suggest_labels
from ...scene.model import NONE, Scene
from ..solving import Outcome

#: As each answer changes the ranking, groups further down are not worth showing yet.
_LESS_LIKELY, _MOST_GROUPS = 5, 12
_TO_LABEL = 20
_NO_ROWS = np.empty(0, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Findings:
    """What a method made of a scene with one label a row. Parts are computed on demand.

    Only the graph methods have groups and rows to label.
    """

    outcome: Outcome

    @property
    def _on_graph(self) -> bool:
        return isinstance(self.outcome.model, GraphClassifier)

    @cached_property
    def groups(self) -> list[Group]:
        return suggest_groups(self.outcome.model) if self._on_graph else []

    @cached_property
    def to_label(self) -> NDArray[np.intp]:
        return suggest_labels(self.outcome.model, _TO_LABEL) if self._on_graph else _NO_ROWS

    @cached_property
    def suspects(self) -> NDArray[np.intp]:
        return self.outcome.model.suspect_labels_

    @cached_property
    def novelty(self) -> NDArray[np.float64]:
        return self.outcome.model.novelty_

    @cached_property
    def doubt(self) -> NDArray[np.float64]:
        """From 0 where one class has it all, to 1 where the best two tie."""
        shares = self.outcome.model.raw_proba()
        return 1 - leads(shares) if shares.shape[1] > 1 else 1.0 * (self.outcome.predicted == NONE)

    @cached_property
    def confidence(self) -> NDArray[np.float64]:
        """As in the exported results. Unlike ``doubt``, it takes further fits."""
        return self.outcome.confidence

    def unanswered(self, scene: Scene) -> list[Group]:
        """Return the groups, best first, but for those that lie mostly in skipped rows."""
        skipped = scene.skipped
        return [
            group for group in self.groups if skipped is None or skipped[group.rows].mean() < 0.5
        ]

    def candidates(self, scene: Scene) -> list[Group]:
        """Return the groups to show: the likely ones, and the first few of the others."""
        groups = self.unanswered(scene)
        return groups[: min(_MOST_GROUPS, sum(group.likely for group in groups) + _LESS_LIKELY)]

    def finder(self, scene: Scene, group: Group) -> int | None:
        """Return the id of the unknown class that has taken this group, if one has."""
        class_id = int(self.outcome.predicted[group.typical[0]])
        return class_id if any(item.id == class_id for item in scene.unknown) else None

    def sizes(self) -> dict[int, int]:
        """Return the number of rows by class id, with ``NONE`` for no evidence."""
        return dict(enumerate(np.bincount(self.outcome.predicted + 1).tolist(), start=NONE))

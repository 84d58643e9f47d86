"""Follows a lesson's instructions with the edits that the canvas would send."""

from functools import cached_property

import numpy as np

from volumelab.dashboard.analysis.solving import solve
from volumelab.dashboard.lessons.reading import builtin_lesson
from volumelab.dashboard.scene.edits import apply_edit


def step(lesson, number):
    return Seen(builtin_lesson(lesson).steps[number - 1].scene)


class Seen:
    """A scene and what its panels show. Each action returns another."""

    def __init__(self, scene):
        self.scene = scene
        self.ids = {item.name: item.id for item in scene.classes}

    @cached_property
    def results(self):
        return solve(self.scene)

    def edit(self, op, **fields):
        return Seen(apply_edit(self.scene, {"op": op, **fields}))

    def set(self, **values):
        return self.edit("settings", values=values)

    def preset(self, name):
        return self.edit("preset", name=name)

    def entry(self, first, second, value):
        return self.edit("entries", entries=[(self.ids[first], self.ids[second], value)])

    def click(self, at, name):
        return self.edit("label", at=at, reach=10, class_id=self.ids[name])

    def row(self, at):
        return np.linalg.norm(self.scene.points - at, axis=1).argmin()

    def model(self, method="MAVR"):
        return self.results.outcomes[method].model

    def predicted(self, method="MAVR"):
        return self.results.outcomes[method].predicted

    def error(self, method="MAVR"):
        return self.results.outcomes[method].error

    def size(self, name, method="MAVR"):
        return np.count_nonzero(self.predicted(method) == self.ids[name])

"""A job together with what it was asked, so that its results are never taken for another's."""

import shlex
import weakref
from collections.abc import Callable
from functools import partial

from ..scene.model import Scene
from .job import Job
from .trials import Experiment, scene_name


class Run:
    """Starts ``build(draws=draws, seed=seed)``, and stops it once nobody holds the run.

    Parameters
    ----------
    name : str
        The experiment, as ``volumelab reproduce`` calls it.
    options : dict
        That command's other options, each with its words.
    scene : Scene, optional
        The scene that is swept.
    """

    def __init__(
        self,
        name: str,
        build: Callable[..., Experiment],
        draws: int,
        seed: int,
        options: dict[str, list[str]],
        scene: Scene | None = None,
    ) -> None:
        self.name, self.draws, self.seed = name, draws, seed
        self.options, self.scene = options, scene
        self.scene_name = None if scene is None else scene_name(scene)
        self.job = Job(partial(build, draws=draws, seed=seed))
        weakref.finalize(self, self.job.stop.set)

    @property
    def command(self) -> str:
        """The command that gives the same results."""
        words = ["volumelab", "reproduce", self.name]
        words += [f"{self.scene_name}.json"] if self.scene_name else []
        for option, values in self.options.items():
            words += [f"--{option}", *values]
        return shlex.join([*words, "--draws", str(self.draws), "--seed", str(self.seed)])

    @property
    def file_name(self) -> str:
        part = "" if self.job.progress == 1 else "-unfinished"
        return f"{self.scene_name or self.name}-seed{self.seed}{part}.csv"

    def is_of(self, scene: Scene) -> bool:
        """Say whether the results hold for this scene, as they do if they are of none."""
        return self.scene in (None, scene) or self.scene_name == scene_name(scene)

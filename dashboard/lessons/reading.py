"""Reading a lesson from a file, from a link, or from those that come with Volume Lab."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

from ..scene.migration import migrated
from ..scene.model import Scene, SceneError
from ..scene.packing import pack_bytes, unpack_bytes
from ..scene.schema import validate
from .scenes import build_scene, changed
from .schema import FORMAT, LessonDocument, StepRecord

MAX_LESSON_BYTES = 1_000_000
#: A lesson travels in the query, which web servers cut off at about 8,000 characters.
MAX_TOKEN_LENGTH = 7_000

_REFUSAL = "This lesson cannot be opened: "
_FOLDER = Path(__file__).with_name("builtin")
#: The files are numbered to put them in order; links leave the number out.
BUILTIN = {path.stem.partition("-")[2]: path for path in sorted(_FOLDER.glob("*.toml"))}


@dataclass(frozen=True, eq=False)
class Step:
    """What a step says, and the scene in which it starts."""

    record: StepRecord
    scene: Scene


@dataclass(frozen=True, eq=False)
class Lesson:
    """A checked lesson, with the content of the file that it was read from."""

    document: LessonDocument
    steps: tuple[Step, ...]
    content: bytes

    @property
    def keys(self) -> list[str]:
        """A name for each step, under which its scene and the reader's progress are kept."""
        return [f"{crc32(self.content):x}/{number + 1}" for number in range(len(self.steps))]


def read_lesson(content: bytes) -> Lesson:
    """Return the lesson in a file, or raise a `SceneError` that says what is wrong with it."""
    with _prefixed(_REFUSAL, "."):
        return _read(content)


@cache
def builtin_lesson(name: str) -> Lesson:
    """Return one of ``BUILTIN``."""
    return read_lesson(BUILTIN[name].read_bytes())


def to_token(lesson: Lesson) -> str | None:
    """Return the whole lesson as text for a link, or None if it is too long for one."""
    token = pack_bytes(lesson.content)
    return token if len(token) <= MAX_TOKEN_LENGTH else None


def from_token(token: str) -> Lesson:
    """Undo `to_token`."""
    with _prefixed(_REFUSAL, "."):
        return _read(unpack_bytes(token, MAX_LESSON_BYTES))


def _read(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise SceneError("it is larger than 1 MB")
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SceneError("it is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise SceneError(f"it is not TOML. {str(error)[:200]}") from None
    try:
        document = validate(LessonDocument, migrated(data, FORMAT))
    except SceneError as error:
        raise SceneError(_as_authors_count(str(error))) from None

    scenes, steps = {}, []
    for name, described in document.scenes.items():
        with _prefixed(f"in the scene “{name}”, "):
            scenes[name] = build_scene(described)
    for number, record in enumerate(document.steps, 1):
        with _prefixed(f"in step {number}, "):
            if record.scene not in scenes:
                raise SceneError(f"there is no scene called “{record.scene}”")
            scene = changed(scenes[record.scene], record)
            if record.enlarged not in (None, *scene.settings.panels):
                raise SceneError(f"enlarged must be one of {', '.join(scene.settings.panels)}")
            for count, goal in enumerate(record.goals, 1):
                with _prefixed(f"in goal {count}, "):
                    goal.check(scene)
            steps.append(Step(record, scene))
    return Lesson(document, tuple(steps), content)


def _as_authors_count(fault: str) -> str:
    """Reword a place such as ``steps[0].goals[1].watch``, counting from 1 as the page does."""
    fault = re.sub(
        r"\b(step|goal|label|pin)s\[(\d+)\](?:\.|: )?",
        lambda found: f"in {found[1]} {int(found[2]) + 1}, ",
        fault,
    )
    return re.sub(r"\[(\d+)\]", lambda found: f" (item {int(found[1]) + 1})", fault)


@contextmanager
def _prefixed(before: str, after: str = "") -> Iterator[None]:
    try:
        yield
    except SceneError as error:
        raise SceneError(f"{before}{error}{after}") from error

"""Changing a lesson's file from the window. What the change does not touch stays as it was, comments too."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import tomlkit
from tomlkit.items import Table

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.lessons.checks import check_lesson
from explorer.features.lessons.format import VERSION, Lesson, parse_lesson
from explorer.formats.fields import within
from explorer.formats.files import read_bytes, write_bytes
from explorer.formats.scenes import MAX_BYTES, scene_fields
from explorer.formats.text import decode
from explorer.formats.toml import plain_spaces, without_strings
from explorer.trace.work import complete

Keys = Mapping[str, object]  # of a step. None takes a key away
_STEP = re.compile(r"(?m)^(?:[^\S\n]*#.*\n)*[^\S\n]*\[\[ *step *\]\]")  # with the comments right above it
_HEAD = "# A Knight Explorer lesson. Change it in the window, or in any text editor.\n"


def _value(value: object) -> object:
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(f"{value}\n", multiline=True)
    return value


def _scene_table(scene: Scene) -> Table:
    fields, table = scene_fields(scene), tomlkit.table()
    if not scene.own_graph and "blocks" not in fields:
        fields["map"] = ["".join(row) for row in np.where(scene.block_mask()[::-1], "#", ".")]
    for key, value in fields.items():
        if isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        elif isinstance(value, list) and value and key != "blocks":
            table[key] = tomlkit.array().multiline(True)
            table[key].extend(value)
        elif value or key == "graph":
            table[key] = value
    return table


def _with_keys(step: str, keys: Keys) -> str:
    document = tomlkit.parse(plain_spaces(step))
    table = document["step"][0]
    for key, value in keys.items():
        if value is None:
            table.pop(key, None)
        else:
            table[key] = _scene_table(value) if isinstance(value, Scene) else _value(value)
    return tomlkit.dumps(document)


@dataclass(frozen=True)
class LessonFile:
    """A lesson's text, cut before each step. Each step's scene is known, so that steps can change places."""

    path: Path
    head: str
    steps: tuple[tuple[str, Scene], ...] = ()
    as_read: tuple[tuple[str, Scene], ...] = field(default=(), compare=False)

    @classmethod
    def new(cls, path: Path, title: str) -> "LessonFile":
        return cls(path, _HEAD + tomlkit.dumps({"version": VERSION, "title": title}))

    @classmethod
    def read(cls, path: Path) -> "LessonFile":
        data = read_bytes(path, MAX_BYTES)
        with within(path.name):
            lesson = parse_lesson(text := decode(data), path)
            cuts = [found.start() for found in _STEP.finditer(without_strings(text))]
            if len(cuts) != len(lesson.steps):
                raise InputError("the window can change only a lesson whose steps each begin with [[step]]")
        parts = [text[first:stop] for first, stop in zip(cuts, [*cuts[1:], None], strict=True)]
        steps = tuple(zip(parts, (step.scene for step in lesson.steps), strict=True))
        return cls(path, text[: cuts[0]], steps, steps)

    @property
    def text(self) -> str:
        """A step that had its scene from the one before gets its own, once another stands there."""
        parts, before = [self.head], Scene()
        for step, scene in self.steps:
            needs_one = scene != before and "scene" not in tomllib.loads(plain_spaces(step))["step"][0]
            parts.append(_with_keys(step, {"scene": self._as_written(scene)}) if needs_one else step)
            before = scene
        return "\n\n".join(part.strip("\n") for part in parts) + "\n"

    def _as_written(self, scene: Scene) -> object:
        """Return the scene as a step of the file has it, with its comments, or else the scene itself."""
        tables = (tomlkit.parse(plain_spaces(step))["step"][0] for step, own in self.as_read if own == scene)
        return next((table["scene"] for table in tables if "scene" in table and "find" not in table), scene)

    @property
    def lesson(self) -> Lesson:
        return parse_lesson(self.text, self.path)

    def index_of(self, step: str) -> int:
        """Return where the step with this text is now, as someone may have been at the file."""
        texts = [text.strip() for text, _ in self.steps]
        if step.strip() not in texts:
            raise InputError(
                f"{self.path.name} has been changed in an editor, and no longer has this step as it was"
            )
        return texts.index(step.strip())

    def with_step(self, scene: Scene, keys: Keys) -> "LessonFile":
        """An older lesson is raised to today's version, unless that would change what it means."""
        raised = replace(self, head=re.sub(r"(?m)^(\s*version\s*=\s*)\d+", rf"\g<1>{VERSION}", self.head))
        file = raised if not self.steps or _means_the_same(self, raised) else self
        return replace(file, steps=(*self.steps, (_with_keys("[[step]]\n", keys), scene)))

    def with_change(self, number: int, keys: Keys) -> "LessonFile":
        steps, (step, scene) = list(self.steps), self.steps[number]
        steps[number] = _with_keys(step, keys), scene
        return replace(self, steps=tuple(steps))

    def with_move(self, number: int, by: int) -> "LessonFile":
        steps = list(self.steps)
        steps.insert(number + by, steps.pop(number))
        return replace(self, steps=tuple(steps))

    def without(self, number: int) -> "LessonFile":
        return replace(self, steps=self.steps[:number] + self.steps[number + 1 :])

    def checked(self) -> Lesson:
        lesson = replace(self.lesson, path=None)  # or an error would name a file that is not written yet
        if [step.scene for step in lesson.steps] != [scene for _, scene in self.steps]:
            raise InputError(
                f"{self.path.name} is of an older version, which cannot hold this: begin a new lesson"
            )
        complete(check_lesson(lesson))
        return replace(lesson, path=self.path)

    def save(self) -> Lesson:
        """Only a lesson that would open is written."""
        lesson = self.checked()
        write_bytes(self.path, self.text.encode())
        return lesson


def _means_the_same(old: LessonFile, raised: LessonFile) -> bool:
    try:
        before, after = old.lesson.steps, raised.lesson.steps
    except InputError:
        return False
    gains_markup = not before[0].has_markup and re.search(r"(?m)`|^\s*(?:[-*•]|\d+[.)]) ", old.text)
    return not gains_markup and [replace(step, version=VERSION) for step in before] == list(after)

"""The user's own lessons, which stay on the shelf. It keeps their paths, so that their edits show."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from explorer.errors import InputError
from explorer.features.lessons.format import Lesson
from explorer.formats.fields import parse_json
from explorer.formats.settings import read_home_file, write_home_file

FILE, VERSION = "lessons.json", 1
KEPT = 200


class Listed(NamedTuple):
    """What the shelf shows of a lesson, so that it need not open the file."""

    path: Path
    title: str
    summary: str
    steps: int

    @classmethod
    def of(cls, lesson: Lesson, path: Path) -> "Listed":
        return cls(Path(os.path.abspath(path)), lesson.title, lesson.summary, len(lesson.steps))  # noqa: PTH100


def load_own() -> list[Listed]:
    """The newest first. What makes no sense is passed over."""
    try:
        fields = parse_json(read_home_file(FILE))
    except InputError:
        return []
    entries = fields.get("lessons") if isinstance(fields, dict) else None
    found = {}
    for entry in entries[:KEPT] if isinstance(entries, list) else ():
        values = [entry.get(key) for key in Listed._fields] if isinstance(entry, dict) else []
        match values:
            case [str(path), str(title), str(summary), int(steps)] if path and "\0" not in path:
                found[path] = Listed(Path(path), title[:200], summary[:200], min(max(steps, 0), 999))
    return list(found.values())


def save_own(lessons: list[Listed]) -> None:
    entries = [it._asdict() | {"path": str(it.path)} for it in lessons[:KEPT]]
    write_home_file(FILE, json.dumps({"version": VERSION, "lessons": entries}, indent=2) + "\n")

"""A lesson as homework: how codes name it, and what its questions ask."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from explorer.errors import InputError
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import Lesson, LessonStep, parse_lesson
from explorer.features.lessons.shelf import load_own, ready_lessons
from explorer.formats.fen import format_fen
from explorer.formats.fields import one_line
from explorer.formats.files import read_bytes
from explorer.formats.folders import check_plain_file
from explorer.formats.results import KEY_LENGTH, Homework, short_title
from explorer.formats.scenes import MAX_BYTES, format_scene
from explorer.formats.text import decode
from explorer.puzzles.records import Sheet, sheet_of


def lesson_key(lesson: Lesson) -> str:
    """Return the key of stored answers and of codes. They outlast a new export, but no changed question."""
    questions = [_as_hashed(step) if step.ask else None for step in lesson.steps]
    return sha256(json.dumps([lesson.title, questions]).encode()).hexdigest()[:16]


def _as_hashed(step: LessonStep) -> list[object]:
    scene = step.scene
    costs, fen = [row.hex() for row in scene.costs], scene.position and format_fen(scene.position)
    task = scene.size, scene.piece.name, scene.start, scene.end, scene.avoid_attacks
    question = step.ask, step.question, step.choices, step.right, step.layer, step.square, step.search.name
    graph = [format_scene(scene)] if scene.own_graph else []
    return [*question, [*task, scene.blocks.hex(), costs, fen], *graph, *filter(None, [step.node])]


def homework_of(lesson: Lesson) -> Homework:
    numbers = tuple(number for number, step in enumerate(lesson.steps, 1) if step.ask)
    return Homework(True, lesson_key(lesson)[:KEY_LENGTH], lesson.title, numbers)


def sheet_of_lesson(lesson: Lesson) -> Sheet:
    questions = (one_line(Facts(step).fill(step.question)) for step in lesson.steps if step.ask)
    return sheet_of(homework_of(lesson), questions)


def find_lesson(key: str, title: str) -> Sheet | None:
    """Return the sheet of the lesson that a code names, if that is on the shelf and has not changed."""
    for lesson in _lessons_called(title):
        with suppress(InputError):
            if homework_of(lesson).key == key:
                return sheet_of_lesson(lesson)
    return None


def _lessons_called(title: str) -> Iterator[Lesson]:
    def has_it(other: str) -> bool:
        return one_line(short_title(other)) == title

    yield from (lesson for lesson in ready_lessons().values() if has_it(lesson.title))
    for path in (listed.path for listed in load_own() if has_it(listed.title)):
        with suppress(InputError):
            check_plain_file(path)
            yield parse_lesson(decode(read_bytes(path, MAX_BYTES)), path)

"""Opening a file of any kind: a lesson, a program, or one of those that hold a board."""

from dataclasses import replace
from pathlib import Path

from explorer.features.lessons.checks import check_lesson
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.formats.fields import within
from explorer.formats.files import read_bytes
from explorer.formats.kinds import Boards, is_lesson, parse_board, plain_text
from explorer.formats.results import MAIL, Thread, has_codes, parse_thread, read_thread
from explorer.formats.scenes import MAX_BYTES
from explorer.formats.text import decode
from explorer.programs.source import LANGUAGES, Source, language_of, read_source
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import is_a_set, parse_set
from explorer.trace.work import complete

Document = Boards | PuzzleSet | Lesson | Source | Thread

GRID_SUFFIXES = (".txt", ".csv", ".tsv", ".map", ".lay", ".maze")
SUFFIXES = (".json", ".toml", ".fen", ".pgn", ".epd", ".in", MAIL, *GRID_SUFFIXES, *LANGUAGES)


def open_document(path: Path, at_once: bool = True, read_as: str | None = None) -> Document:
    """Return what the file holds. Unless `at_once`, a lesson's searches are left for the caller to check."""
    if language_of(path.name):
        return read_source(path)
    if path.suffix.lower() == MAIL:
        return read_thread(path)
    data = read_bytes(path, MAX_BYTES)
    with within(path.name):
        document = parse_document(decode(data), path, at_once=False, read_as=read_as)
    return _checked(document) if at_once else document


def parse_document(
    text: str, path: Path | None = None, at_once: bool = True, read_as: str | None = None
) -> Document:
    text, suffix = plain_text(text), path.suffix.lower() if path else ""
    if has_codes(text) and suffix != ".toml":  # a lesson may show what a code looks like
        return parse_thread(text, path.name if path else "")
    if is_lesson(text, suffix):
        lesson = parse_lesson(text, path)
        return _checked(lesson) if at_once else lesson
    if is_a_set(text, suffix) and not read_as:
        return replace(parse_set(text), path=path)
    return parse_board(text, suffix, read_as)


def _checked(document: Document) -> Document:
    if isinstance(document, Lesson):
        complete(check_lesson(document))
    return document

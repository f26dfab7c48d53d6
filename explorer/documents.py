"""Opening a file: telling scenes, lessons, FENs and judge files apart."""

import re
from pathlib import Path

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.lessons.format import Lesson, parse_lesson
from explorer.formats.fen import looks_like_fen
from explorer.formats.fields import within
from explorer.formats.files import read_bytes
from explorer.formats.judge import JudgeFile, parse_judge
from explorer.formats.scenes import MAX_BYTES, parse_scene, scenario_scene, scene_from
from explorer.formats.text import decode, has_unknown_words

Document = Scene | Lesson | JudgeFile

SUFFIXES = (".json", ".toml", ".fen", ".in", ".txt")


def open_document(path: Path) -> Document:
    data = read_bytes(path, MAX_BYTES)
    with within(path.name):
        document = parse_document(decode(data), path.suffix.lower())
        if isinstance(document, Lesson) and has_unknown_words(data):
            raise InputError("its words are in an old encoding: use Save As, and choose UTF-8")
        return document


def parse_document(text: str, suffix: str = "") -> Document:
    """Go by the suffix where it tells, and else by the text: Notepad likes to add .txt."""
    text = _without_fence(text)
    if not text.strip():
        raise InputError("it is empty")
    if "\0" in text[:1000]:
        raise InputError("it is not text, so it is no scene, lesson, FEN or judge file")
    if text.startswith("{\\rtf"):
        raise InputError("it is rich text (RTF): save it as plain text")
    if suffix == ".json" or re.match(r"(?:\s++|//.*+)*+\{", text):
        return parse_scene(text)
    if suffix == ".toml" or re.search(r"(?m)^[^\S\n]*(\[\[step\]\]|version\s*=)", text[:10_000]):
        return parse_lesson(text)
    if suffix == ".fen" or looks_like_fen(text):
        return scene_from({"fen": text})
    judge_file = parse_judge(text)
    if not len(judge_file):
        raise InputError("it is a judge file with no scenarios")
    return judge_file


def _without_fence(text: str) -> str:
    """Without the ``` lines that come along from a chat or a manual. Lines keep their numbers."""
    fence = re.match(r"(\s*+)```\w*+[ \t]*+(?=\n)", text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def scene_of(document: Document) -> Scene:
    """The document as one scene: for a judge file, its first scenario."""
    if isinstance(document, Lesson):
        raise InputError("a lesson opens only in the window")
    return document if isinstance(document, Scene) else scenario_scene(document, 0)

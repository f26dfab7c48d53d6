"""The examples in the pages on files, lessons and puzzles are true."""

import re
import shlex

import pytest

from explorer.app.documents import open_document, parse_document
from explorer.cli import main
from explorer.errors import InputError
from explorer.features.lessons import format as lessons
from explorer.features.lessons.run import LessonRun
from explorer.formats import scenes
from explorer.formats.settings import Settings, save_settings
from explorer.puzzles import set_files as puzzles
from explorer.puzzles.answer import answer_to
from explorer.puzzles.kept_sets import ready_sets
from explorer.trace.trace import Trace
from tests.support import ROOT

FILES, COMMANDS, FORMAT, LESSONS, PUZZLES = (
    (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in (
        "reference/files",
        "reference/commands",
        "reference/lesson-format",
        "teacher/lessons",
        "coach/puzzles",
    )
)


def examples(page, language):
    found = [text for _, text in re.findall(f"(?s)(```+){language}\n(.*?)\\1", page)]
    assert found
    return found


def test_the_scenes_and_the_settings(settings_folder):
    *scene_files, settings = examples(FILES, "json")
    assert [Trace(parse_document(text)).finish().moves for text in scene_files] == [6, 8, 4]
    save_settings(Settings())
    assert (settings_folder / "settings.json").read_text() == settings


def test_the_maze():
    scene = parse_document(examples(FILES, "maze")[0]).scene
    assert (scene.start, scene.end, Trace(scene).finish().moves) == ((1, 3), (7, 3), 10)


def test_the_fens():
    for line in examples(FILES, "fen")[0].splitlines():
        assert parse_document(line).start


def test_the_set_and_the_number_of_ready_puzzles():
    assert [answer_to(it).moves for it in parse_document(examples(FILES, "puzzles")[0]).puzzles] == [3, 4]
    assert f"has {sum(len(it.puzzles) for it in ready_sets())} puzzles" in PUZZLES


def test_the_commands(capsys):
    for example in "".join(examples(COMMANDS, "console")).split("$ knight-explorer ")[1:]:
        command, _, printed = example.partition("\n")
        main(shlex.split(command))
        assert "".join(capsys.readouterr()) == printed


def test_the_lessons_play_to_their_end():
    for text in examples(LESSONS, "toml"):
        run = LessonRun(parse_document(text))
        for _ in range(2 * len(run.lesson.steps)):
            assert "{" not in run.current.facts.fill(run.current.step.text)
            run.forward()
        assert run.finished


def test_the_message_for_a_mistake(tmp_path):
    (tmp_path / "corner.toml").write_text(examples(LESSONS, "toml")[0].replace("{moves}", "{move}"))
    with pytest.raises(InputError) as error:
        open_document(tmp_path / "corner.toml")
    assert [f"{error.value}\n"] == examples(LESSONS, "text")


def test_every_word_of_the_formats_is_described():
    facts = [f"{{{fact}}}" for group in lessons.FACTS.values() for fact in group]
    words = [*facts, *lessons.LessonStep.__annotations__, *lessons.NUMBER_QUESTIONS, *lessons.BOARD_QUESTIONS]
    assert [word for word in (*words, *lessons.SHOWS) if f"`{word}`" not in FORMAT] == []
    assert [key for key in (*scenes.KEYS, *puzzles.KEYS, *Settings.__annotations__) if key not in FILES] == []

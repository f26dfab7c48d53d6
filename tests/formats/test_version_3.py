"""Files that version 3 of each format wrote. They must open for good: never edit them to suit a change."""

import pytest

from explorer.app.documents import open_document, parse_document
from explorer.board.pieces import PIECES
from explorer.errors import InputError
from explorer.formats.scenes import format_scene
from explorer.trace.trace import Trace
from tests.formats.samples import VERSION_1, lesson_text, scene_text

VERSION_3 = VERSION_1.with_name("version-3")


def test_a_scene():
    scene = open_document(VERSION_3 / "scene.json")
    assert Trace(scene).finish().moves == 1
    assert format_scene(scene) == (VERSION_3 / "scene.json").read_text(encoding="utf-8")


def test_a_lesson():
    assert [Trace(it.scene).finish().moves for it in open_document(VERSION_3 / "lesson.toml").steps] == [1, 6]


@pytest.mark.parametrize(("version", "piece"), [(1, "step"), (2, "step"), (3, "rook")])
def test_rook_keeps_the_meaning_that_it_had(version, piece):
    (step,) = parse_document(lesson_text({"scene": {"piece": " ROOK"}}, version=version)).steps
    assert (
        step.scene.piece == parse_document(scene_text(version=version, piece="rook")).piece == PIECES[piece]
    )


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("S#G\n # \n   \n", (3, 2)),
        ("3 5 1 2\n1 2 4 1\n2 3 1 9\n1 4 2 5\n", (5, 5)),
        ("1 2 3 4\n5 6 7 8\n", (4, 2)),
    ],
)
def test_an_older_lesson_reads_its_file_as_it_did_and_a_new_one_must_say_how(tmp_path, text, size):
    (tmp_path / "a.txt").write_text(text)
    step = {"scene": {"file": "a.txt"}}
    assert parse_document(lesson_text(step, version=2), tmp_path / "a.toml").steps[0].scene.size == size
    with pytest.raises(InputError, match='as = "maze"'):
        parse_document(lesson_text(step, version=3), tmp_path / "a.toml")

"""Files that version 1 of each format wrote. They must open for good: never edit them to suit a change."""

import json
import shlex

import pytest

from explorer.app.documents import open_document
from explorer.board.chess import Position
from explorer.board.pieces import PIECES, piece_from
from explorer.board.scene import Scene, pack_blocks
from explorer.cli import main
from explorer.features.lessons.format import Lesson, LessonStep
from explorer.formats.settings import Settings, parse_settings
from explorer.solver.searches import FAULTY
from tests.formats.samples import VERSION_1, sample

A1, H8 = (0, 0), (7, 7)


def queen_scene(knight, queen):
    position = Position(frozenset({(H8, knight), ((3, 4), queen)}), white_to_move=knight == "N")
    return Scene(start=H8, end=A1, position=position, avoid_attacks=True)


def test_a_scene_with_a_list_of_blocks():
    expected = Scene(blocks=pack_blocks([(1, 2), (6, 3)], 8), start=A1, end=H8, search="smaller-first")
    assert open_document(VERSION_1 / "blocks.json") == expected


def test_a_scene_with_a_map():
    rows = {5: range(5), 3: range(2, 6), 1: range(3), 0: [5]}
    blocks = pack_blocks([(x, y) for y, row in rows.items() for x in row], 6)
    assert open_document(VERSION_1 / "map.json") == Scene(6, piece_from("0,2"), blocks, A1, None, "bfs")


def test_a_scene_with_the_one_step_piece():
    assert open_document(VERSION_1 / "rook.json") == Scene(piece=PIECES["step"], start=A1, end=(0, 7))


def test_a_scene_with_a_fen():
    assert open_document(VERSION_1 / "fen.json") == queen_scene("n", "Q")


def test_settings():
    expected = Settings(
        dark=True, text_size="largest", names=True, l_jumps=True, folder=r"C:\Users\Zoë\Lessons"
    )
    assert parse_settings(sample("settings.json")) == expected


def test_a_lesson_with_every_key():
    def step(text, scene, layer=0, square=0, **words):
        blank = dict.fromkeys(("title", "show", "ask", "question", "after"), "") | {"compare": None}
        return LessonStep(text=text, scene=scene, layer=layer, square=square, **blank | words)

    centre = Scene(blocks=pack_blocks([(1, 2), (4, 5)], 8), start=(3, 3))
    maze = Scene(3, PIECES["step"], pack_blocks([(1, 1)], 3), A1, (2, 2), "bfs")
    steps = (
        step(
            "The knight stands on {start}, one of {squares} squares.\nThis board is {size} wide.",
            centre,
            title="Jumps",
            show="jumps",
            ask="jumps",
            question="How many jumps has it?",
            after="It has {jumps}.",
        ),
        step("The same scene, inside the second layer.", centre, 1, 2, show="queue"),
        step(
            "A maze.", maze, None, show="routes", ask="routes", question="How many routes take {moves} moves?"
        ),
        step(
            "Keep away from the queen.",
            queen_scene("N", "q"),
            ask="route",
            question="Play a shortest route to {end}.",
        ),
        step(
            "The faulty search says {other_moves}, and the right one {moves}.",
            Scene(5, PIECES["king"], start=A1, end=(3, 0)),
            None,
            compare=FAULTY,
        ),
    )
    assert open_document(VERSION_1 / "lesson.toml") == Lesson("Every key", "Zoë’s tour of the format.", steps)


@pytest.mark.parametrize("run", json.loads(sample("outputs.json")), ids=lambda run: run["command"])
def test_a_command_prints_what_release_1_printed_but_for_the_changelogs_breaks(run, capsys, monkeypatch):
    monkeypatch.chdir(VERSION_1)
    status, output = main(shlex.split(run["command"].replace("--piece rook", "--piece step"))), run["output"]
    if output.startswith("{"):
        output = f'{output[:-2]}, "cost": {json.dumps(json.loads(output)["moves"])}}}\n'
    assert (status, capsys.readouterr().out) == (run["status"], output)

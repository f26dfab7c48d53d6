"""Files that version 2 of each format wrote. They must open for good: never edit them to suit a change."""

from dataclasses import replace

import pytest
from hypothesis import given

from explorer.app.documents import open_document
from explorer.errors import InputError
from explorer.features.lessons.facts import Facts
from explorer.formats.scenes import format_scene, parse_scene
from explorer.puzzles.answer import answer_to
from explorer.solver.searches import MARK_WHEN_TAKEN, scene_searches
from tests.formats.samples import VERSION_1, scene_text
from tests.strategies import ALL_PIECES, blocked, costs_of, scenes

VERSION_2 = VERSION_1.with_name("version-2")


def test_a_scene():
    scene = open_document(VERSION_2 / "scene.json")
    assert (scene.size, scene.piece.name, scene.start, scene.end, scene.search) == (
        (4, 2),
        "rook",
        (0, 0),
        (3, 1),
        "astar",
    )
    assert (costs_of(scene), blocked(scene)) == ({(1, 1): 999, (2, 0): 12}, {(2, 1)})


def test_a_set():
    puzzle_set = open_document(VERSION_2 / "puzzles.json")
    assert [answer_to(it).moves for it in puzzle_set.puzzles] == [1, 7]


def test_a_lesson_with_every_new_key():
    first, second = open_document(VERSION_2 / "lesson.toml").steps
    assert first.scene == replace(open_document(VERSION_2 / "scene.json"), search="dijkstra")
    assert Facts(first).fill(first.text).split("\n") == [
        *("A list, and `{start}` in code, from a1:", "- one more", "2. two"),
        *("```", "if square:", "    seen = {start}", "```"),
    ]
    assert (list(map(Facts(first).fill, first.choices)), first.right, first.show) == (
        ["2", "`cost`", "7"],
        1,
        "graph",
    )
    assert (second.search, blocked(second.scene), second.ask) == (
        MARK_WHEN_TAKEN,
        {(1, 1)},
        "click_next_square",
    )


@given(scenes(ALL_PIECES, searches=list(scene_searches()), with_costs=True))
def test_any_scene_comes_back_from_its_file(scene):
    assert parse_scene(format_scene(scene)) == scene


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": 2, "costs": ["11"]}, "the costs have 1 rows"),
        ({"size": 2, "costs": ["11", "1 0"]}, "row 2 of the costs"),
        ({"size": 2, "costs": ["1 1000", "11"]}, "row 1 of the costs"),
        ({"size": 2, "costs": [11, 11]}, "row 1 of the costs"),
        ({"size": "1025x1", "costs": ["2" * 1025]}, "costs on boards up to 1024 × 1024"),
        ({"size": "3x2", "map": ["..."] * 3}, "3 rows, but the size is 3x2"),
    ],
)
def test_bad_costs_are_refused_with_their_place(fields, cause):
    with pytest.raises(InputError, match=cause):
        parse_scene(scene_text(version=2, **fields))

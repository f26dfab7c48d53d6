"""Files that version 2 of each format wrote. They must open for good: never edit them to suit a change."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from explorer.documents import open_document
from explorer.errors import InputError
from explorer.features.lessons.facts import Facts
from explorer.formats.scenes import format_scene, parse_scene, scene_from
from explorer.solver.searches import MARK_WHEN_TAKEN, scene_searches
from tests.formats.samples import VERSION_1, scene_text
from tests.strategies import ALL_PIECES, blocked, costs_of, scenes

VERSION_2 = VERSION_1.with_name("version-2")


def test_a_scene():
    scene = open_document(VERSION_2 / "scene.json")
    assert (scene.size, scene.piece.name, scene.start, scene.end, scene.search) == (
        (4, 2),
        "sliding-rook",
        (0, 0),
        (3, 1),
        "astar",
    )
    assert (costs_of(scene), blocked(scene)) == ({(1, 1): 999, (2, 0): 12}, {(2, 1)})
    assert format_scene(scene) == (VERSION_2 / "scene.json").read_text(encoding="utf-8")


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
    ("fields", "version"),
    [
        ({}, 1),
        ({"piece": "step", "search": "bfs", "size": "9x9", "costs": ["111111111"] * 9}, 1),
        ({"size": "8x9"}, 2),
        ({"piece": "queen"}, 2),
        ({"search": "dfs"}, 2),
        ({"size": 1, "costs": ["2"]}, 2),
        ({"fen": "8/8/8/8/8/8/8/K7", "piece": "king", "start": "a1"}, 2),
    ],
)
def test_a_scene_is_saved_as_version_2_only_if_it_needs_that(fields, version):
    saved = json.loads(format_scene(scene_from(fields)))
    assert saved["version"] == version
    assert version == 2 or (
        saved["piece"] in ("knight", "rook") and type(saved["size"]) is int and "costs" not in saved
    )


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

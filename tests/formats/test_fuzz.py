"""Every parser gives a value or an InputError. For a thorough run: pytest --hypothesis-profile=long."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app.documents import open_document, parse_document
from explorer.board.pieces import PIECES, piece_from
from explorer.board.square import Size
from explorer.errors import InputError
from explorer.features.club.kept_drafts import format_draft, parse_draft
from explorer.features.lessons import shelf as own
from explorer.features.lessons.facts import Facts
from explorer.features.lessons.format import BOARD_QUESTIONS, FACTS, NUMBER_QUESTIONS, SHOWS
from explorer.features.lessons.run import StepRun
from explorer.formats.doubts import Doubt, ReadScene
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.games import GameFile
from explorer.formats.judge import parse_judge
from explorer.formats.kinds import parse_board
from explorer.formats.results import parse_thread
from explorer.formats.scenes import KEYS, format_scene, parse_scene, parse_size, parse_square
from explorer.formats.settings import TEXT_SIZES, parse_settings
from explorer.puzzles.progress import format_progress, parse_progress
from explorer.puzzles.rules import Rules
from explorer.puzzles.set_files import format_set, parse_set
from explorer.solver.searches import SEARCHES
from tests.formats.samples import FEN, GAME, VERSION_1, lesson_text, sample, scene_text
from tests.formats.test_mazes import SAME_COSTS, SAME_MAZE

SCENES = [sample(name) for name in ("blocks.json", "map.json", "fen.json", "../version-2/scene.json")]
MAZES = [
    *SAME_MAZE.values(),
    *SAME_COSTS.values(),
    "type octile\nheight 2\nwidth 2\nmap\n.G\nT@\n",
    "S10\n00E",
]
JUDGE = "Title\n2\n8\n0 0\n7 0\n100\n(0, 0)\n30 50\n"
TOKENS = [
    *"\"'[]{},;`SE.=:/\\#-0189 \n\t\0\xa0\ufeff\ud800²８ß“",
    *('"""', "'''", "//", "```", "null", "true", "nan", "1e999", "0x" + "f" * 99, "9" * 5000, "[" * 3000),
    *("\\u0000", "\\ud800", "[[step]]\n", "[step]\n", "1979-05-27", "23:59:60", "0000-01-01T00:00:00+23:59"),
]
JUNK = st.sampled_from(TOKENS) | st.text(max_size=3)


@st.composite
def mutated(draw, samples, junk=JUNK):
    """A valid input with a few stretches replaced, by junk or by another stretch of itself."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        at, source = draw(st.integers(0, len(text))), draw(st.integers(0, len(text)))
        patch = draw(junk | st.just(text[source : source + 30]) | st.just(text[:0]))
        text = text[:at] + patch + text[at + draw(st.sampled_from([0, 1, 1, 2, 5, 20, 9999])) :]
    return text


def check_fen(text):
    position = parse_fen(text)
    assert parse_fen(format_fen(position)) == position


def check_scene(text):
    scene = parse_scene(text)
    assert parse_scene(format_scene(scene)) == scene


def check_lesson(text):
    """What opens must also play: a refusal in front of the class comes too late."""
    for step in parse_document(text, VERSION_1.with_name("version-2") / "lesson.toml").steps:
        try:
            run = StepRun(Facts(step))
            for words in (step.title, step.text, step.question, *step.choices, step.after):
                run.facts.fill(words)
            if run.asking:
                run.check()
            run.tick(1)
            run.pictures()
        except InputError as error:
            raise AssertionError(error) from error


def check_maze(text):
    for parse in (
        lambda: parse_document(text, Path("a.csv")),
        lambda: parse_document(text),
        lambda: parse_board(text, "", "maze"),
    ):
        survives(check_readings, parse)


def check_readings(parse):
    if isinstance(found := parse(), Doubt):
        for reading in found.readings.values():
            survives(check_readings, reading.read)
    elif isinstance(found, ReadScene):
        assert (
            parse_scene(format_scene(found.scene)) == found.scene
            and found.scene.summary[2 * bool(found.scene.own_graph) :] in found.account
        )


def check_square(text):
    assert all(0 <= number < 8 for number in parse_square(text, Size(8, 8)))


def check_size(text):
    assert all(1 <= side <= 2000 for side in parse_size(text))


def check_piece(text):
    piece = piece_from(text)
    assert piece_from(piece.name) == piece


def check_set(text):
    puzzle_set = parse_set(text)
    assert parse_set(format_set(puzzle_set)) == puzzle_set
    for puzzle in puzzle_set.puzzles:
        Rules(puzzle)


def check_games(text):
    if isinstance(games := parse_document(text), GameFile):
        for game in games.games:
            survives(lambda it: [it.title.encode(), *(ply.comment.encode() for ply in it.moves.plies)], game)
        games.reading("choose")


def check_draft(text):
    assert parse_draft(format_draft(*parse_draft(text))) == parse_draft(text)


def check_progress(text):
    assert parse_progress(format_progress(parse_progress(text))) == parse_progress(text)


LINKS = [
    "https://lichess.org/editor/1n2k3/8/8/8/8/8/8/1N2K3[Qn]_b_-_-_0_1",
    "https://lichess.org/analysis/pgn/e4_e5_Nf3%20Nc6#3",
    "Ab3xZ,1n2k3/8/8/8/8/8/8/1N2K3 w - - 0 30,e1d1 b8c6,1500",
]
PARSERS = {
    "set": (check_set, [sample("puzzles.json")]),
    "draft": (check_draft, [sample("draft.json")]),
    "games": (check_games, [GAME, *LINKS, f'{FEN[:-4]} bm Bc5; id "one";\n{FEN}\n']),
    "progress": (check_progress, [sample("progress.json"), sample("../version-2/progress.json")]),
    "codes": (parse_thread, [sample("codes.txt")]),
    "judge": (parse_judge, [JUDGE]),
    "square": (check_square, ["e4", "4,3", "(4, 3)"]),
    "size": (check_size, ["8", "20x20", "12 × 5"]),
    "piece": (check_piece, ["knight", "2,5", "(1, 3)"]),
    "fen": (check_fen, [FEN, f'[FEN "{FEN}"]']),
    "scene": (check_scene, SCENES),
    "lesson": (check_lesson, [sample("lesson.toml"), sample("../version-2/lesson.toml")]),
    "maze": (check_maze, MAZES),
}


def survives(check, given_input):
    try:
        check(given_input)
    except InputError as error:
        assert 0 < len(str(error)) < 500
        str(error).encode()  # it can be printed


@pytest.mark.parametrize("name", PARSERS)
@given(data=st.data())
def test_raw_and_mutated_text(name, data):
    check, samples = PARSERS[name]
    survives(check, data.draw(st.text() | st.lists(JUNK, max_size=12).map("".join)))
    survives(check, data.draw(mutated(samples)))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | JUNK,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(JUNK, inner, max_size=2),
    max_leaves=4,
)
SQUARES = st.sampled_from(["a1", "b2", "c3", "b3", "c2", "d1"])
SCENE_FIELDS = st.fixed_dictionaries(
    {"start": SQUARES},
    optional={
        "end": SQUARES,
        "size": st.sampled_from([8, 4, 3, "4x3", [5, 4]]),
        "costs": st.sampled_from([["1519", "1 20 1 1", "1111"], ["2222"] * 4]),
        "piece": st.sampled_from([*PIECES, "9,9"]),
        "search": st.sampled_from(list(SEARCHES)),
        "blocks": st.lists(SQUARES, max_size=2),
    },
) | st.fixed_dictionaries(
    {"fen": st.just("7N/8/8/3q4/8/8/8/8"), "end": SQUARES, "avoid_attacks": st.booleans()}
)
STEPS = st.fixed_dictionaries(
    {
        "scene": SCENE_FIELDS,
        "text": st.sampled_from([f"{{{fact}}}" for facts in FACTS.values() for fact in facts]),
    },
    optional={
        "layer": st.sampled_from([0, 1, 2, 5, 10**30, "end"]),
        "square": st.sampled_from([0, 1, 10**30]),
        "show": st.sampled_from(SHOWS),
        "run": st.sampled_from(list(SEARCHES)),
        "compare": st.sampled_from(list(SEARCHES)),
        "ask": st.sampled_from([*NUMBER_QUESTIONS, *BOARD_QUESTIONS]),
    },
).map(lambda step: step | {"question": "Well?"} if "ask" in step else step)


@given(SCENE_FIELDS, st.dictionaries(st.sampled_from([*KEYS, "version", "format"]), VALUES, max_size=2))
def test_scenes_with_any_values(fields, odd):
    survives(check_scene, scene_text(**fields | odd))


@given(
    STEPS,
    st.sampled_from(
        ["scene", "text", "title", "layer", "square", "ask", "find", "after", "run", "choices", "right"]
    ),
    VALUES,
)
def test_lessons_with_any_values(step, key, value):
    survives(check_lesson, lesson_text(step, version=2))
    survives(check_lesson, lesson_text(step | {"scene": {"file": value}}, version=2))
    survives(check_lesson, lesson_text(step | {key: value}))


@given(
    st.text()
    | mutated([sample("settings.json")])
    | st.dictionaries(st.sampled_from(["dark", "text_size", "folder"]), VALUES).map(json.dumps)
)
def test_settings_never_raise(text):
    settings = parse_settings(text)
    assert settings.text_size in TEXT_SIZES
    assert (type(settings.dark), type(settings.folder)) == (bool, str)


FILES = [
    text.encode(encoding)
    for text in (*SCENES, sample("lesson.toml"), FEN, JUDGE, *MAZES[::7])
    for encoding in ("utf-8", "utf-16", "cp1252")
]


@given(
    data=st.binary() | mutated(FILES, st.binary(max_size=4)),
    name=st.sampled_from(["a.txt", "a.json", "a.toml", "a.fen", "a.csv"]),
)
def test_any_bytes_as_a_file(tmp_path, data, name):
    (tmp_path / name).write_bytes(data)
    with suppress(InputError):
        open_document(tmp_path / name)


@given(text=st.text() | mutated([sample("lessons.json")]))
def test_the_list_of_own_lessons_never_raises(settings_folder, text):
    (settings_folder / own.FILE).write_text(text, encoding="utf-8", errors="replace")
    assert all(isinstance(it.title, str) for it in own.load_own())

"""Puzzles as named fields, which set files and the command line share, and sets as JSON."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from explorer.board.chess import MAN_NAMES, MOVERS
from explorer.board.pieces import KNIGHT, piece_from
from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.fen import format_fen, parse_fen
from explorer.formats.fields import (
    Fields,
    check_keys,
    check_known,
    checked_version,
    field,
    one_line,
    parse_json,
    within,
    without_repeats,
    word_field,
)
from explorer.formats.files import MB, read_bytes
from explorer.formats.kinds import is_scene
from explorer.formats.migrations import migrated
from explorer.formats.scenes import MAX_BYTES as MAX_FILE
from explorer.formats.scenes import scene_from, size_from, square_from
from explorer.formats.text import decode
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet, check_size

FORMAT, VERSION = "knight-explorer puzzles", 2
SCENE_KEYS = ("size", "piece", "start", "end", "blocks", "map", "fen", "avoid_attacks")
KEYS = ("goal", "stars", "flipped", "instruction", *SCENE_KEYS)
MAX_PUZZLES, MAX_TITLE, MAX_LENGTH = 120, 60, MB


def is_a_set(text: str, suffix: str) -> bool:
    has_its_keys = re.search(r'"puzzles"\s*:|"format"\s*:\s*"' + FORMAT, text[:MAX_LENGTH])
    return bool(has_its_keys) and is_scene(text, suffix)


def checked_title(text: str) -> str:
    title = one_line(text[: 10 * MAX_TITLE])
    if not 1 <= len(title) <= MAX_TITLE:
        raise InputError(f"a set needs a title of 1 to {MAX_TITLE} characters")
    return title


def puzzle_from(fields: Fields, base: Scene | None = None) -> Puzzle:
    """Return the puzzle, with what the fields leave out from `base`. The mover is the man on the start."""
    check_keys(fields, KEYS)
    base = base or Scene()
    size = size_from(fields, base.size)
    check_size(size)  # before so large a board is made
    written: list[object] = field(fields, "stars", list, [])
    with within("the stars"):
        stars = [square_from(value, size) for value in written]
    goal = _goal(fields, bool(stars))
    if goal is not Goal.IN_ORDER:
        stars = sorted(set(stars))
    if goal is not Goal.FLAG:
        base = replace(base, end=None)
    given = {key: value for key, value in fields.items() if key in SCENE_KEYS and value is not None}
    scene = scene_from(_mover(given, base) | given, base)
    instruction = one_line(field(fields, "instruction", str, ""))
    return Puzzle(scene, goal, tuple(stars), field(fields, "flipped", bool, False), instruction)


def _goal(fields: Fields, has_stars: bool) -> Goal:
    word = word_field(fields, "goal", Goal.STARS if has_stars else Goal.FLAG)
    word = word.replace(" ", "-").replace("_", "-")
    check_known(word, [goal.value for goal in Goal], "goal")
    return Goal(word)


def _mover(fields: Fields, base: Scene) -> dict[str, object]:
    """Return the start and the piece that a chess position suggests."""
    position = parse_fen(field(fields, "fen", str, "")) if "fen" in fields else base.position
    if position is None:
        return {}
    start = base.start if base.start and "fen" not in fields else position.first_mover()
    if "start" in fields:
        with within("the start"):
            start = square_from(fields["start"], base.size)
    man = (position.man_at(start) or "n").lower()
    if man not in MOVERS:
        raise InputError(
            "a pawn cannot be the piece that moves: start on a knight, bishop, rook, queen or king"
        )
    if man != "n" and piece_from(word_field(fields, "piece", MOVERS[man].name)) != MOVERS[man]:
        raise InputError(f'the piece on the start is a {MAN_NAMES[man]}, and moves as one: leave out "piece"')
    return {"start": start} if man == "n" else {"start": start, "piece": MOVERS[man].name}


def fields_of(puzzle: Puzzle) -> dict[str, object]:
    """Return the puzzle's fields, without those that have their defaults."""
    scene = puzzle.scene
    size = scene.size.width if scene.size.is_square else scene.size.written
    fields = {
        "goal": puzzle.goal.value,
        "size": scene.size != Scene().size and size,
        "piece": scene.piece != KNIGHT and scene.piece.name,
        "start": scene.name(puzzle.start),
        "end": scene.end and scene.name(scene.end),
        "stars": list(map(scene.name, puzzle.stars)),
        "blocks": list(map(scene.name, scene.block_squares())),
        "fen": scene.position and format_fen(scene.position),
        "avoid_attacks": scene.avoid_attacks,
        "flipped": puzzle.flipped,
        "instruction": puzzle.instruction,
    }
    return {key: value for key, value in fields.items() if value}


@lru_cache(maxsize=256)  # the kept sets are read again at each change in the maker
def parse_set(text: str) -> PuzzleSet:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a puzzle set can have up to {MAX_LENGTH:,} characters")
    fields = parse_json(text, without_repeats)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'this is not a puzzle set: it lacks "format": "{FORMAT}"')
    version = checked_version(fields, VERSION)
    check_keys(fields, ("format", "version", "title", "puzzles"))
    tables: list[object] = field(fields, "puzzles", list, [])
    if not 1 <= len(tables) <= MAX_PUZZLES:
        raise InputError(f"a set has 1 to {MAX_PUZZLES} puzzles, not {len(tables):,}")
    puzzles = []
    for number, table in enumerate(tables, 1):
        with within(f"puzzle {number}"):
            if not isinstance(table, dict):
                raise InputError(f"a puzzle is a table in {{ }}, not {quoted(table)}")
            puzzles.append(puzzle_from(migrated(table, "puzzles", version)))
    return PuzzleSet(checked_title(field(fields, "title", str, "")), tuple(puzzles))


def format_set(puzzle_set: PuzzleSet) -> str:
    """Return the set as JSON with a line for each puzzle, so that they are easy to move about."""
    head = {"format": FORMAT, "version": VERSION, "title": puzzle_set.title}
    opening = json.dumps(head, indent=2, ensure_ascii=False).removesuffix("\n}")
    tables = (json.dumps(fields_of(puzzle), ensure_ascii=False) for puzzle in puzzle_set.puzzles)
    lines = ",\n".join(f"    {table}" for table in tables)
    return f'{opening},\n  "puzzles": [\n{lines}\n  ]\n}}\n'


def read_set(path: Path) -> PuzzleSet:
    return parse_set(decode(read_bytes(path, MAX_FILE)))

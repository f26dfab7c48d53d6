"""Telling apart the kinds of text that hold a board: scenes, puzzle sets, games, FENs, mazes, judge files."""

import re
from contextlib import suppress

from explorer.board.puzzle import PuzzleSet
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.fen import is_plain_fen, looks_like_fen
from explorer.formats.games import GameFile, parse_games
from explorer.formats.grids import Grid, looks_like_a_grid, read_grid
from explorer.formats.judge import JudgeFile, parse_judge
from explorer.formats.links import NO_POSITION, is_link
from explorer.formats.mazes import Maze, maze_of, parse_maze
from explorer.formats.pgn import looks_like_pgn
from explorer.formats.puzzles import looks_like_a_set, parse_set
from explorer.formats.scenes import parse_scene, scene_from

KINDS = "scene, lesson, puzzle set, FEN, PGN, maze, grid of costs or judge file"

Boards = Scene | PuzzleSet | GameFile | Maze | JudgeFile


def plain_text(text: str) -> str:
    """Without the ``` lines that come along from a chat or a manual. Lines keep their numbers."""
    if fence := re.match(r"(\s*+)```\w*+[ \t]*+(?=\n)", text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise InputError("it is empty")
    if "\0" in text[:1000]:
        raise InputError(f"it is not text, so it is no {KINDS}")
    if text.startswith("{\\rtf"):
        raise InputError("it is rich text (RTF): save it as plain text")
    return text


def is_scene(text: str, suffix: str) -> bool:
    """Or a puzzle set. A game can begin with a brace too, as its comments do."""
    is_game = looks_like_pgn(text) and '"format"' not in text[:10_000]
    return suffix == ".json" or (bool(re.match(r"(?:\s++|//.*+)*+\{", text)) and not is_game)


def parse_board(text: str, suffix: str) -> Boards:
    """Go by the suffix where it tells, and else by the text: Notepad likes to add .txt."""
    if is_scene(text, suffix):
        return parse_set(text) if looks_like_a_set(text) else parse_scene(text)
    games = parse_games(text, is_pgn=suffix == ".pgn")
    is_chess = (games or looks_like_fen(text)) and (is_plain_fen(text) or not _is_judge_file(text))
    if is_chess or suffix == ".fen":
        return games or scene_from({"fen": text})
    if is_link(text) and len(text.split()) == 1:
        raise InputError(NO_POSITION)
    is_csv = suffix in (".csv", ".tsv")
    if is_csv and re.match(r"\D*+\d++[^\d\n]++\d[^\n]*+\n\D*+\d", text):  # a judge file's count stands alone
        with suppress(InputError):
            return parse_maze(text, is_csv)
    try:
        judge_file = parse_judge(text)
    except InputError as error:
        return _maze_or_fault(text, is_csv, error)
    if not len(judge_file):
        raise InputError("it is a judge file with no scenarios")
    return judge_file


def _is_judge_file(text: str) -> bool:
    """Its title may look like anything, a link or the first moves of a game included."""
    with suppress(InputError):
        return len(parse_judge(text)) > 0
    return False


def _maze_or_fault(text: str, is_csv: bool, as_judge_file: InputError) -> Maze:
    """For a text that is no sound judge file: the maze, or what is wrong with what it was meant to be."""
    may_be_judge_file = not is_csv and _is_mostly_numbers(text)
    if looks_like_a_grid(text) or (is_csv and _is_mostly_numbers(text)):
        try:
            grid = read_grid(text, is_csv)
        except InputError as error:
            is_grid = not may_be_judge_file or _has_long_rows(text) or _has_even_rows(text)
            raise error if is_grid else as_judge_file from None
        if not (may_be_judge_file and _has_scenarios(grid)):
            return maze_of(grid)
    if re.search(r"(?m)^ *+(?:\+-++){2,}+\+ *+$", text[:5000]):
        raise InputError(
            "its walls are lines between squares: in a maze here, each wall is a square, written #"
        )
    raise as_judge_file if may_be_judge_file else InputError(f"it is of no known kind: it is no {KINDS}")


def _is_mostly_numbers(text: str) -> bool:
    """After a first line, which may be a title."""
    head = text[:5000].strip()
    words = re.findall(r"[^\s,;|()\[\]]+", head.partition("\n")[2] or head)
    return 4 * sum(bool(re.fullmatch(r'"?[-+]?[\d.]*\d"?', word)) for word in words) >= 3 * len(words) > 0


def _has_long_rows(text: str) -> bool:
    """Whether two lines have more numbers than a scenario, or more digits in a row than a board's side."""
    lines = text[:50_000].split("\n")
    return (
        sum(len(re.findall(r"\d+", line)) > 6 or bool(re.fullmatch(r"\s*\d{5,}\s*", line)) for line in lines)
        > 1
    )


def _has_even_rows(text: str) -> bool:
    """Whether three lines or more are all of one length, which is neither a square's nor a scenario's."""
    rows = [cells for line in text[:5000].split("\n") if (cells := re.findall(r"[^\s,;|]+", line))]
    return len(rows) > 2 and set(map(len, rows)) in ({3}, {4}, {6})


def _has_scenarios(grid: Grid) -> bool:
    """Whether a grid of numbers is more likely a judge file with a mistake in it."""
    codes, (height, width) = grid.codes, grid.codes.shape
    if min(height, width) < 2 or (width < 3 and (codes < 0).any()):
        return True
    sides = codes[:, 0]
    return grid.is_table and width == 5 and bool(((sides > 3) & (sides >= codes.max(axis=1))).mean() > 0.7)

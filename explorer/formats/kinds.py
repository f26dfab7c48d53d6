"""Telling apart the kinds of text that hold a board: scenes, games, FENs, mazes, graphs, judge files."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.doubts import Doubt, Reading, ReadScene
from explorer.formats.fen import NO_POSITION, is_link, looks_like_fen
from explorer.formats.games import GameFile, looks_like_pgn, parse_games
from explorer.formats.graphs.reading import (
    graph_of,
    is_lettered,
    is_plausible,
    looks_like_a_graph,
    read_graph,
)
from explorer.formats.graphs.said import MAX_LENGTH
from explorer.formats.grids import BLANK, Grid, looks_like_a_grid, read_grid
from explorer.formats.judge import JudgeFile, parse_judge
from explorer.formats.mazes import in_our_signs, maze_of, refuse_scenarios
from explorer.formats.scenes import parse_scene, scene_from

KINDS = "scene, lesson, puzzle set, FEN, PGN, maze, graph, grid of costs or judge file"
READINGS = ("judge", "maze", "cropped", "graph")  # that a user can ask for
_HOW, _WHY = "How should it be read?", "It could be read in more than one way, and the answers may differ."

Boards = Scene | GameFile | ReadScene | JudgeFile | Doubt["Boards"]


def plain_text(text: str) -> str:
    """Return the text without the ``` lines that come along from a chat. Lines keep their numbers."""
    if fence := re.match(r"(\s*+)```\w*+[ \t]*+(?=\n)", text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise InputError("it is empty")
    if "\0" in text[:1000]:
        raise InputError(f"it is not a text file, so it cannot be a {KINDS}")
    if text.startswith("{\\rtf"):
        raise InputError("it is rich text (RTF): save it as plain text")
    return text


def is_scene(text: str, suffix: str) -> bool:
    """Return whether it is a scene or a puzzle set. A game's comment can put a brace first too."""
    if suffix == ".json":
        return True
    has_brace = re.match(r"(?:\s++|//.*+)*+\{(?!\s*\{)", text)
    return bool(has_brace) and ('"format"' in text[:10_000] or not looks_like_pgn(text))


def is_lesson(text: str, suffix: str) -> bool:
    is_toml = suffix == ".toml" or re.search(r"(?m)^[^\S\n]*(\[\[step\]\]|version\s*=)", text[:10_000])
    return bool(is_toml) and not is_scene(text, suffix)


def parse_board(text: str, suffix: str, read_as: str | None = None) -> Boards:
    """Return what the text holds: by what the user says, else by a telling suffix, else by its look."""
    refuse_scenarios(text)
    if read_as == "graph":
        return graph_of(read_graph(text))
    if read_as or (is_scene(text, suffix) and not (_is_a_dictionary(text) or text.lstrip()[1:2] == "(")):
        return _parse_squares(text, suffix, read_as)
    try:
        said = read_graph(text)
    except InputError as fault:
        is_meant = (looks_like_a_graph(text) or _is_a_dictionary(text)) and not _has_only_markers(text)
        return _squares_or(fault if is_meant else None, text, suffix)
    is_sure = (said.is_marked and said.form != "a list") or (said.mentions and looks_like_a_graph(text))
    if is_sure and not _has_only_markers(text):
        return graph_of(said)
    if not (is_lettered(said) or is_plausible(said)):
        return _parse_squares(text, suffix)
    try:
        squares = _parse_squares(text, suffix)
    except InputError:
        return graph_of(said)
    if not is_plausible(said) and len(said.marked_lines) < 2:  # only a maze's title has a dash or a colon
        return squares
    return _or_a_graph(squares, Reading(f"A graph, as {said.form} of its edges", partial(graph_of, said)))


def _has_only_markers(text: str) -> bool:
    """Return whether it is rows of a grid's signs, with only the two letters that may be its ends."""
    cells = r"[\s\d,;.#%*@]*+"
    return "\n" in text.strip() and bool(re.fullmatch(rf"{cells}(?:[A-Za-z]{cells}){{1,2}}", text))


def _is_a_dictionary(text: str) -> bool:
    """Return whether its first value is a list or a table under a key that no scene has, as a graph's is."""
    first = re.match(r"""(?:\s++|//.*+)*+\{\s*+(["“'‘]?)([^:\n]{1,60}?)["”'’]?\s*:\s*[\[{(]""", text)
    return (
        bool(first and first[2] not in ("size", "blocks", "map", "costs"))
        and len(text) <= MAX_LENGTH
        and '"format"' not in text
    )


def _squares_or(fault: InputError | None, text: str, suffix: str) -> Boards:
    """Return the text as a board. `fault` is why a text that is meant as a graph is none."""
    try:
        found = _parse_squares(text, suffix)
    except InputError as error:
        raise fault or error from None
    if fault and isinstance(found, ReadScene | Doubt):  # a maze's reader passes over lines of words
        raise fault
    return found


def _or_a_graph(squares: Boards, graph: Reading[Boards]) -> Boards:
    if isinstance(squares, Doubt) and squares.option == "as":
        return replace(squares, readings=squares.readings | {"graph": graph})
    if isinstance(squares, Scene | GameFile):
        return squares
    name, words = (
        ("judge", "A judge file") if isinstance(squares, JudgeFile) else ("maze", "A grid of squares")
    )
    return Doubt("as", _HOW, _WHY, {name: Reading(words, lambda: squares), "graph": graph})


def _parse_squares(text: str, suffix: str, read_as: str | None = None) -> Boards:
    is_csv = suffix in (".csv", ".tsv")
    if read_as == "judge":
        return _judge_file(text)
    if read_as:
        whole, inner = _grids(text, is_csv, is_stated=True)
        return maze_of(whole if read_as == "maze" else inner)
    if is_scene(text, suffix):
        return parse_scene(text)
    try:
        return _judge_or_grid(text, is_csv, _judge_file(text))  # whatever its title looks like
    except InputError as fault:
        if (games := parse_games(text, suffix)) or looks_like_fen(text) or suffix == ".fen":
            return games or scene_from({"fen": text})
        if is_link(text) and len(text.split()) == 1:
            raise InputError(NO_POSITION) from None
        return _judge_or_grid(text, is_csv, fault)


def _judge_file(text: str) -> JudgeFile:
    if not len(judge_file := parse_judge(text)):
        raise InputError("it is a judge file with no scenarios")
    return judge_file


def _grids(text: str, is_csv: bool, is_stated: bool = False) -> tuple[Grid, Grid]:
    text, remarks = in_our_signs(text)
    if re.search(r"(?m)^ *+(?:\+-++){2,}+\+ *+$", text[:5000]):
        raise InputError(
            "its walls are drawn as lines between squares: make each wall a whole square, written #"
        )
    if not (is_stated or looks_like_a_grid(text) or _widths(text)):
        raise InputError(
            f"it does not look like a {KINDS}. A maze has # for a wall and . for floor, "
            "and a graph has lines such as A B 7"
        )
    whole, inner = read_grid(text, is_csv)
    return whole._replace(remarks=whole.remarks + remarks), inner._replace(remarks=inner.remarks + remarks)


def _widths(text: str) -> list[int]:
    """Return how many words each line has, after a title. Return nothing unless most are numbers."""
    lines = [re.findall(r'[^\s,;|()\[\]"]+', line) for line in text[:5000].split("\n")[:200]]
    lines, number = list(filter(None, lines)), re.compile(r"[-+]?[\d.]*\d(?:[eE]\+\d+)?")
    numbers = [sum(bool(number.fullmatch(word)) for word in line) for line in lines]
    skipped = int(len(lines) > 1 and numbers[0] < len(lines[0]))
    widths = list(map(len, lines[skipped:]))
    return widths if 4 * sum(numbers[skipped:]) >= 3 * sum(widths) else []


def _is_rectangle(text: str) -> bool:
    """Return whether its lines have equally many numbers, or are each one number of equally many digits."""
    widths = _widths(text)
    lines = text[:5000].split()[:-1] if max(widths, default=0) == 1 else []
    lengths = list(map(len, lines)) or widths[: -1 if len(text) > 5000 else None]  # the last may be cut
    return len(lengths) > 1 and len(set(lengths)) == 1 and lengths[0] > 1


def _has_judges_lines(text: str) -> bool:
    """Return whether it is one line of numbers, or a count above lines of 1, 2 or 5 of them."""
    widths = _widths(text)
    has_count = len(widths) == 1 or (widths[:1] == [1] and Counter(widths).most_common(1)[0][0] in (1, 2, 5))
    return has_count and not re.search(r"(?m)^\d{5,}\n\d{5,}$", text[:5000])


def _judge_or_grid(text: str, is_csv: bool, judge: JudgeFile | InputError) -> Boards:
    """Return the one reading, or a doubt. `judge` is the text as a judge file, or why it is none."""
    if isinstance(judge, JudgeFile) and not _is_rectangle(text):
        return judge
    fault = judge if isinstance(judge, InputError) and not is_csv and _has_judges_lines(text) else None
    try:
        whole, inner = _grids(text, is_csv)
    except InputError as error:
        if isinstance(judge, JudgeFile):
            return judge
        raise fault or error from None
    if fault and min(inner.size) == 1:
        raise fault
    is_sound = isinstance(judge, JudgeFile)
    readings: dict[str, Reading[Boards]] = {}
    has_scenarios = inner.size.width == 5 and (inner.codes[:, 0] >= inner.codes.max(1).clip(4)).mean() > 0.7
    if not is_csv and (is_sound or (has_scenarios and _widths(text)[-1:] == [5])):
        words = "A judge file" if is_sound else "A judge file with a mistake"
        readings["judge"] = Reading(words, partial(_judge_file, text), "" if is_sound else str(judge))
    readings |= _grid_readings(whole, inner)
    return Doubt("as", _HOW, _WHY, readings) if len(readings) > 1 else maze_of(inner)


def _grid_readings(whole: Grid, inner: Grid) -> dict[str, Reading[Boards]]:
    def reading(grid: Grid, words: str) -> Reading[Boards]:
        return Reading(f"A grid of {grid.size}{words}", partial(maze_of, grid))

    if whole.size == inner.size:
        return {"maze": reading(whole, "")}
    if (whole.codes != BLANK).sum() == (inner.codes != BLANK).sum():
        cropped = reading(inner, ", without its blank margin")
        return {"cropped": cropped, "maze": reading(whole, ", with its blank margin as floor")}
    cropped = reading(inner, ", leaving out its heading")
    return {"maze": reading(whole, ", with no heading"), "cropped": cropped}

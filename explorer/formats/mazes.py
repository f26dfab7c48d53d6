"""Mazes and grids of costs as people have them: what each sign means, and how the whole was read."""

import re
from functools import partial

import numpy as np

from explorer.board.costs import check_room_for_costs, pack_costs
from explorer.board.pieces import KNIGHT, STEP
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Square, square_name
from explorer.errors import InputError
from explorer.formats.doubts import Doubt, Reading, ReadScene
from explorer.formats.grids import DOT, ENDS, STARTS, WALLS, Grid, code
from explorer.solver.searches import BIDIRECTIONAL, DIJKSTRA

_MOVING_AI = re.compile(r"(?i)\s*+type +\S+\s++height +(\d{1,9})\s++width +(\d{1,9})\s++map[ \t]*+\n")
_UNLIKE_MOVING_AI = (
    "Moving AI’s published lengths will not match ours: they allow diagonals at √2, as no piece here does, "
    "and their y counts from the top"
)
_INFINITY = re.compile(r"(?i)float\(.inf.\)|\b(?:np\.|math\.)?inf(?:inity)?\b|∞")
ZEROS = ("wall", "floor")  # what a 0 can stand for
_OF_0_AND_1 = {"floor": "0 is floor, and 1 is a wall", "wall": "0 is a wall, and 1 is floor"}
_AMONG_COSTS = {"wall": "0 is a wall", "floor": "0 is plain floor, which costs 1"}


def refuse_scenarios(text: str) -> None:
    if re.match(r"\s*+version [\d.]++\s++\d++\s++\S+\.map\s", text):
        raise InputError(f"it lists the scenarios of a Moving AI map: open the .map. {_UNLIKE_MOVING_AI}")


def in_our_signs(text: str) -> tuple[str, list[str]]:
    """Return the text with our signs in place of those of another format, and remarks on them."""
    if head := _MOVING_AI.match(text):
        size, rows = "\n" * (head[0].count("\n") - 1) + f"{head[1]} {head[2]}\n", text[head.end() :]
        remarks = ["G and S are floor, and W is a wall.", f"{_UNLIKE_MOVING_AI}."]
        return size + rows.translate(str.maketrans("GSWO", "..@@")), remarks
    is_pacman = re.fullmatch(r"[%P.oG\s]*+", text) and all(sign in text for sign in "%P. ")
    if is_pacman and re.search("[oG]", text):
        return re.sub("[oG]", " ", text), ["Pacman’s capsules (o) and ghosts (G) are floor."]
    if "∞" in text or "inf" in text.lower():
        text, count = _INFINITY.subn("#", text)
        return text, ["A cost of inf counts as #."] if count else []
    return text.replace("█", "#"), ["█ counts as #."] if "█" in text else []


def maze_of(grid: Grid) -> ReadScene | Doubt[ReadScene]:
    """Return the maze, or a doubt if its 0 may be a wall or floor."""
    present = np.flatnonzero(np.bincount(grid.codes.ravel() + 128)) - 128  # no sign is below that
    signs = "".join(chr(-found) if found < 0 else str(found) for found in present[present < 2].tolist())
    walls = [sign for sign in WALLS if sign in signs]
    if len(walls) > 1 and "O" in walls and not (present.max() >= 0 or set(signs) & set(". ")):
        walls.remove("O")  # as there is no other floor
        return _read(grid, signs, walls, "O is floor.")
    if present.max() == 1 and " " in signs and "0" not in signs and not walls:
        raise InputError(
            "it has blanks and 1s, but no wall: if 1 is a wall, write it as #, or the blanks as 0"
        )
    if "0" not in signs or (present.max() == 0 and "." not in signs):
        return _read(grid, signs, walls, "0 is floor." if "0" in signs else "")
    if present.max() == 1 and not walls:
        why, words = "This is a grid of 0 and 1, and people use either one for walls.", _OF_0_AND_1
        floor = partial(_read, grid, signs, ["1"])
    else:
        why, words = "A cost is at least 1, so a 0 must stand for something else.", _AMONG_COSTS
        floor = partial(_read, grid, signs, walls, "Each 0 became a 1, as a move costs at least that.")
    reads = {"floor": floor, "wall": partial(_read, grid, signs, [*walls, "0"])}
    readings = {zero: Reading(words[zero], reads[zero]) for zero in words}
    return Doubt("zero", "What does 0 stand for?", why, readings)


def _read(grid: Grid, signs: str, walls: list[str], remark: str = "") -> ReadScene:
    codes, size = grid.codes[::-1], grid.size
    blocks = np.isin(codes, [int(wall) if wall.isdecimal() else code(wall) for wall in walls])
    if blocks.all():
        raise InputError(f"it is all walls ({' '.join(walls)}): write its floor as . or as spaces")
    starts, ends = ("".join(sign for sign in kind if sign in signs) for kind in (STARTS, ENDS))
    if "B" in ends and "E" in ends and not starts:  # begin and end
        starts, ends = "B", ends.replace("B", "")
    if not ends and " " in signs and np.count_nonzero(codes == DOT) == 1:
        ends = "."
    (start, start_told), (end, end_told) = _marker(grid, starts, "start"), _marker(grid, ends, "end")
    told, search, costs = f"Read as a maze of {size}, top row first.", BIDIRECTIONAL, tuple[bytes, ...]()
    if (highest := int(codes.max())) > 1:
        check_room_for_costs(size)
        told = f"Read as {size} squares with costs up to {highest}, top row first, for Dijkstra’s search."
        search, costs = DIJKSTRA, pack_costs(codes.clip(1))
    piece, piece_told = (
        (KNIGHT, "K is a knight.") if "K" in signs else (STEP, "The piece moves one step at a time.")
    )
    walls_told = f"Walls: {' '.join(walls)}." if walls else ""
    sentences = told, walls_told, remark, start_told, end_told, piece_told
    scene = Scene(size, piece, pack_blocks(blocks, size), start, end, search.name, costs=costs)
    return ReadScene(scene, " ".join(filter(None, (*sentences, *grid.remarks))))


def _marker(grid: Grid, signs: str, role: str) -> tuple[Square | None, str]:
    """Return the square of the start or the end, and a sentence on it."""
    places = np.argwhere(np.isin(grid.codes, list(map(code, signs))))[:2].tolist()
    found = [(chr(-grid.codes[row, column]), row, column) for row, column in places]
    if len(found) > 1:
        first, second = (f"{sign} in line {grid.lines[row]}, column {at + 1}" for sign, row, at in found)
        raise InputError(f"it has more than one {role}: {first}, and {second}")
    for sign, row, column in found:
        square, what = (column, grid.size.height - 1 - row), "the only dot" if sign == "." else sign
        return square, f"The {role} is {what}, on {square_name(square, grid.size)}."
    return None, ""

"""Mazes and grids of costs as people have them: what each sign means, and how the whole was read."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from explorer.board.board import Mask
from explorer.board.costs import check_room_for_costs, pack_costs
from explorer.board.pieces import KNIGHT, STEP
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square, square_name
from explorer.errors import InputError
from explorer.formats.grids import ENDS, STARTS, WALLS, Grid, code, read_grid
from explorer.solver.searches import BIDIRECTIONAL, DIJKSTRA


class Zero(StrEnum):
    """What a 0 stands for. In a grid of 0 and 1, the 1 is then the other."""

    WALL = "wall"
    FLOOR = "floor"


class Reading(NamedTuple):
    scene: Scene
    account: str  # how the text was read, for the user


@dataclass(frozen=True)
class Maze:
    """It has one reading or, if it has a 0 in it, one for each thing that may stand for."""

    readings: dict[Zero | None, Reading]
    is_binary: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return len(self.readings) > 1

    def reading(self, zero: Zero | None, advice: str) -> Reading:
        """The advice says how the user can tell what 0 is."""
        if not self.is_ambiguous:
            return self.readings[None]
        if zero is None:
            raise InputError(f"a 0 in this grid may be a wall or floor: {advice}")
        return self.readings[zero]


def parse_maze(text: str, is_csv: bool = False) -> Maze:
    return maze_of(read_grid(text, is_csv))


def maze_of(grid: Grid) -> Maze:
    codes = grid.codes
    present = {
        int(it) - 128 for it in np.flatnonzero(np.bincount(codes.ravel() + 128))
    }  # no sign is below that
    signs = "".join(chr(-it) for it in sorted(present, reverse=True) if it < 0)
    is_binary = 0 in present and max(present) == 1 and not set(signs) & set(WALLS)
    zeros = list(Zero) if 0 in present and (max(present) > 0 or "." in signs) else [None]
    if 0 in present and len(zeros) == 1:
        grid.remarks.append("0 is floor.")
    return Maze({zero: _read(grid, signs, zero, is_binary) for zero in zeros}, is_binary)


def _read(grid: Grid, signs: str, zero: Zero | None, is_binary: bool) -> Reading:
    codes, size = grid.codes[::-1], Size(*grid.codes.shape[::-1])
    walls = [sign for sign in WALLS if sign in signs]
    if zero is Zero.WALL or is_binary:
        walls.append("0" if zero is Zero.WALL else "1")
    blocks: Mask = np.zeros(codes.shape, np.bool_)
    for wall in walls:
        blocks |= codes == (int(wall) if wall.isdecimal() else code(wall))
    if blocks.all():
        raise InputError(f"it is all walls ({' '.join(walls)}): write its floor as . or as spaces")
    start, end = _ends(grid, signs)
    if (highest := int(codes.max())) > 1:
        check_room_for_costs(size)
    scene = Scene(
        size,
        KNIGHT if "K" in signs else STEP,
        pack_blocks(blocks, size),
        start and start.square,
        end and end.square,
        (DIJKSTRA if highest > 1 else BIDIRECTIONAL).name,
        costs=pack_costs(codes.clip(1)) if highest > 1 else (),
    )
    kind = (
        "Read as a Moving AI map of {}, top row first."
        if grid.is_moving_ai
        else "Read as a maze of {}, top row first."
    )
    sentences = [kind.format(size)]
    if highest > 1:
        sentences = [
            f"Read as {size} squares with costs up to {highest}, top row first, for Dijkstra’s search."
        ]
    sentences += [f"Walls: {' '.join(walls)}."] * bool(walls)
    sentences += [f"The start is {start.told}."] if start else []
    sentences += [f"The end is {end.told}."] if end else []
    sentences.append("K is a knight." if "K" in signs else "The piece moves one step.")
    return Reading(scene, " ".join(sentences + grid.remarks))


class Marker(NamedTuple):
    square: Square
    told: str


def _ends(grid: Grid, signs: str) -> tuple[Marker | None, Marker | None]:
    starts, ends = ("".join(sign for sign in kind if sign in signs) for kind in (STARTS, ENDS))
    if "B" in ends and "E" in ends and not starts:  # begin and end
        starts, ends = "B", ends.replace("B", "")
    if not ends and " " in signs and np.count_nonzero(grid.codes == code(".")) == 1:
        ends = "."
    return _marker(grid, starts, "start"), _marker(grid, ends, "end")


def _marker(grid: Grid, signs: str, role: str) -> Marker | None:
    height, width = grid.codes.shape
    places = sorted(
        (row, column, sign)
        for sign in signs
        for row, column in np.argwhere(grid.codes == code(sign))[:2].tolist()
    )
    if len(places) > 1:
        first, second = (
            f"{sign} in line {grid.lines[row]}, column {column + 1}" for row, column, sign in places[:2]
        )
        raise InputError(f"it has more than one {role}: {first}, and {second}")
    for row, column, sign in places:
        name = square_name(square := (column, height - 1 - row), Size(width, height))
        return Marker(square, f"the lone dot, on {name}" if sign == "." else f"{sign}, on {name}")
    return None

"""A puzzle is a position, a goal and a rule for safety. A set is a titled list of puzzles."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import product
from pathlib import Path

from explorer.board.pieces import KNIGHT
from explorer.board.scene import Scene
from explorer.board.square import FILES, Size, Square, checked_square, has_names
from explorer.errors import InputError

MAX_TARGETS = 12  # each one more doubles the search
MAX_IN_ORDER = 64
MAX_INSTRUCTION = 120  # characters, which fit beside the smallest printed board
TOUR_SIDES = range(5, 9)


class Goal(StrEnum):
    FLAG = "flag"
    STARS = "stars"
    CAPTURE_ALL = "capture-all"
    CHECK = "check"
    IN_ORDER = "in-order"  # the stars, one after another
    TOUR = "tour"  # every square, once

    @property
    def has_stars(self) -> bool:
        return self in (Goal.STARS, Goal.IN_ORDER)


AIMS = {
    Goal.FLAG: "Go to the flag",
    Goal.STARS: "Collect every star",
    Goal.CAPTURE_ALL: "Capture them all",
    Goal.CHECK: "Give check",
    Goal.IN_ORDER: "Follow the flag",
    Goal.TOUR: "Visit every square",
}


def check_size(size: Size) -> None:
    if not has_names(size):
        raise InputError(f"a puzzle’s board can be up to {len(FILES)} × {len(FILES)}, not {size}")


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that exists is valid, though it may be impossible. The scene's end is the flag."""

    scene: Scene
    goal: Goal
    stars: tuple[Square, ...] = ()
    flipped: bool = False  # whether it is seen from Black's side
    instruction: str = ""  # the coach's own words. They change no rule, so stars outlast them.

    def __post_init__(self) -> None:
        scene = self.scene
        check_size(scene.size)
        if scene.costs or scene.allow_protected:
            raise InputError("a puzzle cannot have costs, or allow protected squares")
        if (self.goal is Goal.FLAG) != (scene.end is not None):
            raise InputError("the goal “flag” needs an end, and no other goal can have one")
        if self.goal.has_stars != bool(self.stars):
            raise InputError("the goals “stars” and “in-order” need stars, and no other goal can have any")
        if scene.end == self.start:
            raise InputError(f"the flag is on the start, {scene.name(self.start)}")
        if len(self.instruction) > MAX_INSTRUCTION:
            raise InputError(f"an instruction can have up to {MAX_INSTRUCTION} characters")
        self._check_stars()
        self._check_goal()

    def _check_stars(self) -> None:
        scene, most = self.scene, MAX_IN_ORDER if self.goal is Goal.IN_ORDER else MAX_TARGETS
        if len(self.stars) > most:
            raise InputError(f"a puzzle can have up to {most} stars, not {len(self.stars):,}")
        for number, star in enumerate(self.stars):
            name = scene.name(checked_square(star, scene.size))
            if star in self.stars[:number]:
                raise InputError(f"there are two stars on {name}")
            if star == self.start:
                raise InputError(f"the star on {name} lies on the start")
            if scene.has_block(star) or star in self.men:
                raise InputError(f"the star on {name} lies under a block or a piece")

    def _check_goal(self) -> None:
        scene = self.scene
        if self.goal is Goal.CHECK and not self.kings:
            raise InputError("giving check needs a position (a FEN) with an enemy king")
        if self.goal is Goal.CAPTURE_ALL and not scene.position:
            raise InputError("capturing needs a position (a FEN) with enemy pieces")
        if self.goal is Goal.CAPTURE_ALL and len(self.targets) > MAX_TARGETS:
            raise InputError(
                f"a puzzle can have up to {MAX_TARGETS} pieces to capture, not {len(self.targets)}"
            )
        if self.goal is Goal.TOUR:
            has_room = all(side in TOUR_SIDES for side in scene.size)
            if scene.piece != KNIGHT or scene.blocks or self.men or not has_room:
                raise InputError("a tour is for a knight alone, on an empty board from 5 × 5 to 8 × 8")

    @property
    def start(self) -> Square:
        if self.scene.start is None:
            raise InputError("a puzzle needs a start")
        return self.scene.start

    @property
    def wordless(self) -> "Puzzle":
        return replace(self, instruction="")

    @property
    def is_white(self) -> bool:
        """Return whether the mover is white."""
        return self.scene.position.mover_is_white(self.start) if self.scene.position else True

    @cached_property
    def men(self) -> dict[Square, str]:
        """Return all the men but the mover."""
        men = self.scene.position.men if self.scene.position else ()
        return {square: man for square, man in sorted(men) if square != self.start}

    @cached_property
    def enemies(self) -> dict[Square, str]:
        return {square: man for square, man in self.men.items() if man.isupper() != self.is_white}

    @cached_property
    def kings(self) -> list[Square]:
        """Return the squares of the enemy's kings."""
        return [square for square, man in self.enemies.items() if man in "Kk"]

    @cached_property
    def own_kings(self) -> list[Square]:
        """Return the squares of the mover's kings, unless the mover is the king."""
        return [square for square, man in self.men.items() if man in "Kk" and square not in self.enemies]

    @property
    def moves_king(self) -> bool:
        return self.scene.piece.name == "king"

    @property
    def minds_attacks(self) -> bool:
        """Return whether the mover must keep off attacked squares."""
        return self.scene.avoid_attacks or self.moves_king

    @cached_property
    def squares(self) -> list[Square]:
        width, height = self.scene.size
        return list(product(range(width), range(height)))

    @cached_property
    def targets(self) -> tuple[Square, ...]:
        """Return the squares on which the mover has to land."""
        if self.goal is Goal.CAPTURE_ALL:
            return tuple(square for square in self.enemies if square not in self.kings)
        if self.goal is Goal.TOUR:
            return tuple(square for square in self.squares if square != self.start)
        return (self.scene.end,) if self.scene.end else self.stars


@dataclass(frozen=True)
class PuzzleSet:
    title: str
    puzzles: tuple[Puzzle, ...]
    path: Path | None = field(default=None, compare=False)  # of the file that it was opened from


def conditions(puzzle: Puzzle) -> list[str]:
    """Return what a player must know besides the aim, in words that a child can read."""
    lines = ["Never land where you can be taken."] if puzzle.scene.avoid_attacks else []
    if not lines and puzzle.enemies and (puzzle.moves_king or puzzle.own_kings):
        lines.append("Keep your king out of check.")
    if puzzle.enemies.keys() - {*puzzle.kings, *puzzle.targets}:
        lines.append(
            "Capture only to give check." if puzzle.goal is Goal.CHECK else "Do not capture on the way."
        )
    if puzzle.goal is Goal.CAPTURE_ALL and puzzle.kings:
        lines.append("Leave only the king.")
    if puzzle.goal is Goal.TOUR:
        lines.append("Land on each square only once.")
    return lines

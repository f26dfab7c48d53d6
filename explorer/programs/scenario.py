"""One question for a program, and the text in which a program is given several."""

import json
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from explorer.board.board import Board
from explorer.board.pieces import KNIGHT
from explorer.board.scene import Scene
from explorer.board.square import Size, Square, on_board
from explorer.errors import InputError
from explorer.programs.source import Task
from explorer.solver.formula import knight_moves
from explorer.solver.layered import min_moves

SMALLEST, LARGEST = 4, 300  # the contest's range of board sizes


class Scenario(NamedTuple):
    size: int
    start: Square
    end: Square
    ground: Scene | None = None  # whose board it is on, unless that is a knight's empty square one

    @property
    def board(self) -> Board:
        return self.setting.board

    @property
    def setting(self) -> Scene:
        return self.ground or Scene(Size(self.size, self.size))

    @property
    def scene(self) -> Scene:
        return replace(self.setting, start=self.start, end=self.end)

    @property
    def moves(self) -> int | None:
        return _moves(self) if self.ground else knight_moves(self.size, *self.start, *self.end)

    @property
    def rank(self) -> tuple[int, int, int, Square, Square]:
        """What "smaller" means: the board first, then its blocks, the route and the coordinates."""
        blocks = self.ground.block_count if self.ground else 0
        return self.size, blocks, self.moves or 0, self.start, self.end

    def name(self, square: Square) -> str:
        """Returns the name of a program's square, which may be off the board."""
        setting = self.setting
        return setting.name(square) if on_board(square, setting.size) else str(square)

    def between(self, start: Square, end: Square) -> "Scenario":
        return self._replace(start=start, end=end)


Case = tuple[Scenario, ...]  # the input of one run

SIMPLEST = Scenario(SMALLEST, (0, 0), (0, 0))
# No coordinate of one end can be taken for another, and the search has room to show its habits.
TRIAL = Scenario(8, (5, 2), (0, 7))
SAMPLE = (Scenario(8, (0, 0), (7, 0)), Scenario(100, (0, 0), (30, 50)), Scenario(10, (1, 1), (1, 1)))
# They are quick for any search, and none of their numbers goes up and down with their answers.
VARIED = (
    Scenario(9, (2, 5), (4, 4)),
    Scenario(8, (6, 1), (5, 1)),
    Scenario(12, (3, 7), (7, 9)),
    Scenario(10, (5, 2), (7, 4)),
    Scenario(13, (8, 8), (6, 7)),
    Scenario(11, (1, 6), (1, 4)),
    Scenario(14, (9, 3), (4, 5)),
)


def scenario_for(scene: Scene, task: Task) -> Scenario:
    """Returns the scenario of a scene with both ends. Neither task knows of costs, so those are left out."""
    assert scene.start and scene.end
    check_suits(scene, task)
    ground = None if is_contests(scene) else replace(scene, costs=())
    return Scenario(scene.size.longest, scene.start, scene.end, ground)


def is_contests(scene: Scene) -> bool:
    is_bare = scene.piece == KNIGHT and not (scene.blocks or scene.position)
    return is_bare and scene.size.is_square and SMALLEST <= scene.size.width <= LARGEST


def check_suits(scene: Scene, task: Task) -> None:
    if task is Task.JUDGE and not is_contests(scene):
        raise InputError(
            f"a Knight Moves program handles only a knight on an empty square board, "
            f"from {SMALLEST} × {SMALLEST} to {LARGEST} × {LARGEST}"
        )
    if scene.size.longest > LARGEST:
        raise InputError(
            f"a program can be followed on boards up to {LARGEST} × {LARGEST}, not on {scene.size}"
        )


def all_pairs(size: int) -> list[Scenario]:
    return pairs_of(size, squares_of(size), squares_of(size))


def from_square(size: int, start: Square) -> list[Scenario]:
    return pairs_of(size, [start], squares_of(size))


def squares_of(size: int) -> list[Square]:
    return list(product(range(size), range(size)))


def pairs_of(size: int, starts: list[Square], ends: list[Square]) -> list[Scenario]:
    return sorted((Scenario(size, *pair) for pair in product(starts, ends)), key=lambda pair: pair.rank)


@lru_cache(maxsize=20_000)
def _moves(scenario: Scenario) -> int | None:
    board = scenario.board
    return min_moves(board, scenario.start, scenario.end) if board.is_open(scenario.end) else None


def judge_text(case: Case) -> str:
    scenarios = (f"{size}\n{x1} {y1}\n{x2} {y2}\n" for size, (x1, y1), (x2, y2), _ in case)
    return f"{len(case)}\n{''.join(scenarios)}"


def function_text(case: Case) -> str:
    """Returns the input for the probe, which makes a `neighbours` of each board."""
    settings = {
        setting: number for number, setting in enumerate(dict.fromkeys(scenario.setting for scenario in case))
    }
    return json.dumps(
        {
            "boards": [_described(setting.board) for setting in settings],
            "scenarios": [(settings[scenario.setting], scenario.start, scenario.end) for scenario in case],
        }
    )


def _described(board: Board) -> dict[str, object]:
    width, height = board.shape
    rows = range(height if board.piece.slides else 0)
    return {
        "open": ["".join("01"[cell] for cell in row) for row in board.grid(board.open).tolist()],
        "jumps": board.piece.jumps,
        "table": [[board.open_landings((x, y)) for x in range(width)] for y in rows],
    }

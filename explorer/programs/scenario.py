"""One question for a program, and the text in which a program is given several."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from explorer.board.board import Board
from explorer.board.scene import Scene
from explorer.board.square import Size, Square, on_board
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
        """A program's square may be off the board."""
        setting = self.setting
        return setting.name(square) if on_board(square, setting.size) else str(square)

    def between(self, start: Square, end: Square) -> "Scenario":
        return self._replace(start=start, end=end)


Case = tuple[Scenario, ...]  # the input of one run


@lru_cache(maxsize=20_000)
def _moves(scenario: Scenario) -> int | None:
    board = scenario.board
    return min_moves(board, scenario.start, scenario.end) if board.is_open(scenario.end) else None


def judge_text(case: Case) -> str:
    scenarios = (f"{size}\n{x1} {y1}\n{x2} {y2}\n" for size, (x1, y1), (x2, y2), _ in case)
    return f"{len(case)}\n{''.join(scenarios)}"


def function_text(case: Case) -> str:
    """For the probe, which makes a `neighbours` of each board."""
    settings = {setting: number for number, setting in enumerate(dict.fromkeys(it.setting for it in case))}
    return json.dumps(
        {
            "boards": [_described(setting.board) for setting in settings],
            "scenarios": [(settings[it.setting], it.start, it.end) for it in case],
        }
    )


def _described(board: Board) -> dict[str, object]:
    width, height = board.shape
    rows = range(height if board.piece.slides else 0)
    return {
        "open": ["".join("01"[it] for it in row) for row in board.grid(board.open).tolist()],
        "jumps": board.piece.jumps,
        "table": [[board.moves_from((x, y)) for x in range(width)] for y in rows],
    }

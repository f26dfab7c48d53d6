"""Costs on the board: the dearer a square, the greener, and its cost in a corner where there is room."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from explorer.board.board import Board, Cells
from explorer.board.costs import MAX_COST
from explorer.ui.fonts import Weight, render
from explorer.ui.theme import Colour, Theme, mix
from explorer.view.camera import Viewport
from explorer.view.stamps import SMALLEST_DIGITS, stamp_many

LEVELS = 9  # of green, from a cost of 1 to the board's highest
# Pixels a square. In a smaller one the cost stands in the middle, except while a mark covers it.
IN_A_CORNER_FROM = 34


@lru_cache(maxsize=2)
def levels(board: Board) -> NDArray[np.uint8]:
    """By cell. Only a cost of 1 has the level 0."""
    highest, costs = int(board.costs.max()), np.arange(MAX_COST + 1).clip(1)
    by_cost = costs - 1
    if highest > LEVELS:  # by ratio, or one very dear square would make all the rest look alike
        by_cost = np.ceil(np.log(costs) / np.log(highest) * (LEVELS - 1))
    by_cell: NDArray[np.uint8] = by_cost.clip(0, LEVELS - 1).astype(np.uint8).take(board.costs)
    return by_cell


def marsh_colour(theme: Theme, ground: Colour, level: int) -> Colour:
    return mix(ground, theme.marsh, 0.2 + 0.8 * level / (LEVELS - 1)) if level else ground


def draw_costs(surface: pygame.Surface, view: Viewport, board: Board, cells: Cells, theme: Theme) -> None:
    """Of those cells that are open, and cost more than 1."""
    cells = cells[board.open[cells] & (board.costs[cells] > 1)]
    costs, in_corner = board.costs[cells], view.cell >= IN_A_CORNER_FROM
    digits = round(min(max(view.cell * 0.3, 13), 20 * view.scale)) if in_corner else round(view.cell * 0.56)
    xs, ys = view.centres(*board.coordinates(cells))
    for cost in np.unique(costs).tolist():
        size = digits if in_corner or cost < 100 else max(SMALLEST_DIGITS, digits * 9 // 10)
        line, chosen = render(str(cost), size, Weight.BOLD, theme.on_marsh), costs == cost
        right, down = ((line.width + 5 - view.cell) / 2, (size + 3 - view.cell) / 2) if in_corner else (0, 0)
        stamp_many(surface, line, xs[chosen] + right, ys[chosen] + down)

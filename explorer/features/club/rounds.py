"""Rounds of "Beat the solver". A seed and a level give everyone the same one."""

from itertools import product
from random import Random

from explorer.board.board import Board
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size
from explorer.solver.layered import bfs

# Board size, least moves, share of the squares blocked. Changing these changes every class's rounds.
LEVELS = (
    (5, 2, 0.0),
    (6, 3, 0.0),
    (8, 3, 0.0),
    (8, 4, 0.0),
    (8, 5, 0.0),
    (8, 5, 0.15),
    (8, 6, 0.25),
    (10, 7, 0.25),
    (10, 8, 0.35),
    (12, 9, 0.35),
    (12, 10, 0.4),
    (14, 12, 0.45),
)


def round_for(seed: int, level: int) -> Scene:
    """The round of a level, from 1. Its end is picked from a layer of the search, so there is a route."""
    size, moves, share = LEVELS[level - 1]
    chance = Random(seed * 100 + level).random  # the one method that Python keeps the same across versions
    while True:
        start = int(chance() * size), int(chance() * size)
        blocks = [(x, y) for x, y in product(range(size), repeat=2) if chance() < share and (x, y) != start]
        for layer in bfs(Board(size, blocked=blocks), start):
            if layer.depth == moves:
                end = layer.squares[int(chance() * len(layer))]
                return Scene(Size(size, size), blocks=pack_blocks(blocks, size), start=start, end=end)

"""The rounds of the games for a class. A seed picks them, so that everyone who types it has the same."""

from dataclasses import replace
from itertools import product
from random import Random

from explorer.board.board import Board
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size
from explorer.errors import InputError, quoted
from explorer.features.club.draft import draft_of_scene
from explorer.playback.walk import playable_ends
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet
from explorer.solver.layered import bfs

BEAT = "Beat the solver"
MAX_SEED = 999_999_999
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
    """Return the round of a level, from 1. Its end is picked from a layer, so there is a route."""
    size, moves, share = LEVELS[level - 1]
    chance = Random(seed * 100 + level).random  # the one method that Python keeps the same across versions
    while True:
        start = int(chance() * size), int(chance() * size)
        blocks = [(x, y) for x, y in product(range(size), repeat=2) if chance() < share and (x, y) != start]
        for layer in bfs(Board(size, blocked=blocks), start):
            if layer.depth == moves:
                end = layer.squares[int(chance() * len(layer))]
                return Scene(Size(size, size), blocks=pack_blocks(blocks, size), start=start, end=end)


def parse_seed(text: str) -> int:
    if not text.strip().isdecimal():
        raise InputError(f"the seed must be a whole number, not {quoted(text)}")
    if int(text) > MAX_SEED:
        raise InputError(f"the seed can be up to {MAX_SEED:,}")
    return int(text)


def seed_after(seed: int) -> int:
    return (seed + 1) % MAX_SEED


def set_of_seed(seed: int) -> PuzzleSet:
    """Return Beat the solver: a flag puzzle for each level."""
    scenes = (round_for(seed, level) for level in range(1, len(LEVELS) + 1))
    return PuzzleSet(f"{BEAT}, seed {seed}", tuple(Puzzle(scene, Goal.FLAG) for scene in scenes))


def set_of_scene(scene: Scene) -> PuzzleSet:
    """Return the scene in Explore as one flag puzzle. That counts moves, so its costs are left out."""
    playable_ends(scene)
    puzzle = draft_of_scene(replace(scene, costs=Scene().costs), Goal.FLAG).puzzle()
    return PuzzleSet("The scene in Explore", (puzzle,))

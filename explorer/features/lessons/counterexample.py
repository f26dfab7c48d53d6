"""The hunt for a question that the faulty search gets wrong."""

from dataclasses import replace
from itertools import permutations, product

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.solver.layered import min_moves
from explorer.solver.searches import FAULTY
from explorer.trace.trace import Trace

MAX_HUNT_SIZE = 6  # the hunt may have to try every pair of squares


def counterexample(scene: Scene) -> Scene:
    """The scene with the first pair of ends for which the faulty search gives too many moves."""
    if scene.size.longest > MAX_HUNT_SIZE or scene.position:
        raise InputError(f"a counterexample is sought on boards up to size {MAX_HUNT_SIZE}, without a FEN")
    board = scene.board
    squares = [
        (x, y) for y, x in product(range(scene.size.height), range(scene.size.width)) if board.is_open((x, y))
    ]
    for start, end in permutations(squares, 2):
        trial = replace(scene, start=start, end=end)
        if Trace(trial, FAULTY).finish().moves != min_moves(board, start, end):
            return trial
    raise InputError(f"the faulty search is always right for the {scene.piece.noun} on this board")

"""Where the line of each jump runs, in squares: straight, or as an L that keeps clear of the others."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from explorer.board.square import Square
from explorer.view.rect import Point

Jump = tuple[Square, Square]
Bends = list[Point]
LANE = 0.17  # between legs that run along the same squares
LANES = (0, 1, -1, 2, -2)


def _is_bent(jump: Jump) -> bool:
    (x1, y1), (x2, y2) = jump
    return 0 not in (x2 - x1, y2 - y1) and abs(x2 - x1) != abs(y2 - y1)


def _corners(jump: Jump) -> list[Square]:
    """The one after the long leg first."""
    (x1, y1), (x2, y2) = jump
    return [(x2, y1), (x1, y2)] if abs(x2 - x1) > abs(y2 - y1) else [(x1, y2), (x2, y1)]


def _squares_along(first: Square, last: Square) -> list[Square]:
    (x1, y1), (x2, y2) = sorted((first, last))
    return [(x, y) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)]


def _shifted(jump: Jump, corner: Square, first_leg: float, second_leg: float) -> Bends:
    """The L with each leg moved up, or to the right."""
    (x1, y1), (x2, y2) = jump
    if corner[1] == y1:
        return [(x1, y1 + first_leg), (x2 + second_leg, y1 + first_leg), (x2 + second_leg, y2)]
    return [(x1 + first_leg, y1), (x1 + first_leg, y2 + second_leg), (x2, y2 + second_leg)]


def fan_paths(jumps: Sequence[Jump], as_l: bool) -> list[Bends]:
    """Two jumps share each long leg, so each keeps to the side to which it will turn."""
    paths: list[Bends] = []
    for jump in jumps:
        if as_l and _is_bent(jump):
            corner = _corners(jump)[0]
            turn = sum(jump[1]) - sum(corner)
            paths.append(_shifted(jump, corner, LANE / 2 if turn > 0 else -LANE / 2, 0))
        else:
            paths.append(list(jump))
    return paths


def route_paths(jumps: Sequence[Jump], as_l: bool) -> list[Bends]:
    """Each L turns the way that meets the least, and takes a free lane where it must share squares."""
    stops = {square for jump in jumps for square in jump}
    crossed: set[Square] = set()
    used: set[tuple[Jump, int]] = set()  # a step between neighbouring squares, and a lane on it

    def passed(jump: Jump, corner: Square) -> set[Square]:
        return {*_squares_along(jump[0], corner), *_squares_along(corner, jump[1])} - set(jump)

    def trouble(jump: Jump, corner: Square) -> tuple[int, int]:
        """To run under a stop is worst, as the line would seem to land there."""
        return len(passed(jump, corner) & stops), len(passed(jump, corner) & crossed)

    def take_lane(first: Square, last: Square) -> float:
        steps = list(pairwise(_squares_along(first, last)))
        lane = next((lane for lane in LANES if not any((step, lane) in used for step in steps)), 0)
        used.update((step, lane) for step in steps)
        return lane * LANE

    paths: list[Bends] = []
    for jump in jumps:
        if as_l and _is_bent(jump):
            corner = min(_corners(jump), key=partial(trouble, jump))
            crossed |= passed(jump, corner)
            paths.append(_shifted(jump, corner, take_lane(jump[0], corner), take_lane(corner, jump[1])))
        else:
            paths.append(list(jump))
    return paths

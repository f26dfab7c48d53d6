"""The scenarios that a solver is tested on, in rounds from the simplest to the largest."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from explorer.board.square import Square
from explorer.solver.formula import knight_moves

SMALLEST, LARGEST = 4, 300  # the contest's range of board sizes
SEED = 1

# Work is counted in squares flooded. These keep each run of a naive Python BFS near one second.
WORK_PER_CASE = 300_000
WORK_PER_SCENARIO = 1_500


class Scenario(NamedTuple):
    size: int
    start: Square
    end: Square

    @property
    def moves(self) -> int:
        return knight_moves(self.size, *self.start, *self.end)

    @property
    def rank(self) -> tuple[int, int, Square, Square]:
        """What "smaller" means: the board first, then the route, then the coordinates."""
        return self.size, self.moves, self.start, self.end


Case = tuple[Scenario, ...]  # the input of one run

SIMPLEST = Scenario(SMALLEST, (0, 0), (0, 0))
SAMPLE = (Scenario(8, (0, 0), (7, 0)), Scenario(100, (0, 0), (30, 50)), Scenario(10, (1, 1), (1, 1)))


def judge_text(case: Case) -> str:
    scenarios = (f"{size}\n{x1} {y1}\n{x2} {y2}\n" for size, (x1, y1), (x2, y2) in case)
    return f"{len(case)}\n{''.join(scenarios)}"


def rounds() -> dict[str, list[Case]]:
    """Each round's cases, the same every time. Small ones lead, so a first fault needs little shrinking."""
    random = Random(SEED)
    return {
        "one scenario": [(SIMPLEST,)],
        "all pairs on 4 × 4": _cases(all_pairs(4)),
        "all pairs on 5 × 5": _cases(all_pairs(5)),
        "corners and edges": _cases([*_along_edges(6), *_along_edges(8), *from_square(15, (0, 0))]),
        "the sample": [SAMPLE],
        "start = end": _cases(Scenario(size, (size - 1, 2), (size - 1, 2)) for size in (7, 26, 99, LARGEST)),
        "many scenarios in one file": [tuple(_seeded(random, SMALLEST, 20) for _ in range(300))],
        "large boards": _cases(_large_boards(random)),
    }


def all_pairs(size: int) -> list[Scenario]:
    return _pairs(size, _squares(size), _squares(size))


def from_square(size: int, start: Square) -> list[Scenario]:
    return _pairs(size, [start], _squares(size))


def _squares(size: int) -> list[Square]:
    return list(product(range(size), range(size)))


def _pairs(size: int, starts: list[Square], ends: list[Square]) -> list[Scenario]:
    return sorted((Scenario(size, *pair) for pair in product(starts, ends)), key=lambda pair: pair.rank)


def _along_edges(size: int) -> list[Scenario]:
    """All pairs of the corners, their diagonal neighbours and the middles of the edges."""
    last, middle = size - 1, size // 2
    squares = [*product((0, last), (0, last)), *product((1, last - 1), (1, last - 1))]
    squares += [(0, middle), (middle, 0), (last, middle), (middle, last)]
    return _pairs(size, squares, squares)


def _seeded(random: Random, smallest: int, largest: int) -> Scenario:
    size = random.randint(smallest, largest)
    x1, y1, x2, y2 = (random.randrange(size) for _ in range(4))
    return Scenario(size, (x1, y1), (x2, y2))


def _large_boards(random: Random) -> Iterator[Scenario]:
    last = LARGEST - 1
    yield Scenario(LARGEST, (last, last), (last - 1, last - 1))
    yield Scenario(LARGEST, (0, 0), (last, last))
    yield Scenario(LARGEST, (last, 0), (0, last))
    yield Scenario(LARGEST, (last, last), (last, 0))
    for _ in range(8):
        yield _seeded(random, 200, LARGEST)
        yield _seeded(random, 20, 100)  # shows what a larger board leaves behind


def _cases(scenarios: Iterable[Scenario]) -> list[Case]:
    """The scenarios in order, cut into runs that one time limit suits."""
    cases: list[Case] = [()]
    for scenario in scenarios:
        if sum(size**2 + WORK_PER_SCENARIO for size, _, _ in (*cases[-1], scenario)) > WORK_PER_CASE:
            cases.append(())
        cases[-1] += (scenario,)
    return cases

"""The two knight tasks. Their cases are made by rule, so that a failure can be shrunk and explained."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random

from explorer.board.pieces import KNIGHT, PIECES, STEP, Piece
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square
from explorer.formats.files import asset
from explorer.programs.assignments.assignment import Assignment, Round
from explorer.programs.diagnosis.finding import one_slip
from explorer.programs.scenario import (
    LARGEST,
    SAMPLE,
    SIMPLEST,
    SMALLEST,
    VARIED,
    Case,
    Scenario,
    all_pairs,
    from_square,
    pairs_of,
    squares_of,
)
from explorer.programs.solver import Solver
from explorer.programs.source import Task
from explorer.programs.verdict import Verdict

KING = PIECES["king"]
SEED = 1

# Work is counted in squares flooded. These keep each run of a naive Python BFS near one second.
WORK_PER_CASE = 300_000
WORK_PER_SCENARIO = 1_500


@cache
def rounds(task: Task = Task.JUDGE) -> list[Round[Case]]:
    """Returns the same rounds every time. Small cases lead, so a first fault needs little shrinking.

    Start = end is kept to rounds of its own and the sample, so that it costs only their marks.
    """
    return _judge_rounds(Random(SEED)) if task is Task.JUDGE else _function_rounds(Random(SEED))


def _judge_rounds(random: Random) -> list[Round[Case]]:
    edges = [*_along_edges(6), *_along_edges(8), *from_square(15, (0, 0))]
    standing = [Scenario(size, (size - 1, 2), (size - 1, 2)) for size in (4, 7, 26, 99, LARGEST)]
    # Each pair is further apart on the first board than on the second.
    pairs = (4, 8, (0, 0), (0, 3)), (8, 9, (7, 7), (6, 6)), (5, 20, (4, 0), (3, 1))
    twice = tuple(Scenario(size, start, end) for *sizes, start, end in pairs for size in sizes)
    return [
        Round("one scenario", 2, [(SIMPLEST,)]),
        Round("all pairs on 4 × 4", 15, _cases(_apart(all_pairs(4)))),
        Round("all pairs on 5 × 5", 15, _cases(_apart(all_pairs(5)))),
        Round("corners and edges", 15, _cases(_apart(edges))),
        Round("the sample", 2, [SAMPLE]),
        Round("start = end", 6, _cases(standing)),
        Round("the same squares on other boards", 10, [(*twice, *twice[::-1])]),
        Round("many scenarios in one file", 15, [tuple(_seeded(random, SMALLEST, 20) for _ in range(300))]),
        Round("large boards", 20, _cases(_large_boards(random))),
    ]


def _function_rounds(random: Random) -> list[Round[Case]]:
    kings = [*_on(_ground(4, KING), all_pairs(4)), *_on(_ground(6, KING), all_pairs(6))]
    kings += _on(_ground(8, KING), from_square(8, (0, 0)))
    blocked = sorted(_among_blocks(random), key=lambda scenario: scenario.rank)
    hopeless = [*_on(_ground(3, KNIGHT), all_pairs(3)), *blocked]
    large = [Scenario(LARGEST, (0, 0), (LARGEST - 1, LARGEST - 1))]
    large += _on(_ground(100, KING), [Scenario(100, (0, 50), (99, 50))])
    large += _on(_ground(100, PIECES["camel"]), [Scenario(100, (0, 0), (1, 0))])
    return [
        Round("a knight", 20, _cases(_apart([*all_pairs(4), *from_square(8, (0, 0))]))),
        Round("start = end", 10, [(SIMPLEST, Scenario(8, (3, 2), (3, 2)))]),
        Round("a king", 25, [tuple(_apart(kings))]),
        Round("blocks", 15, [tuple(scenario for scenario in blocked if scenario.moves)]),
        Round("no route", 15, [_with_and_without_routes(hopeless), (large.pop(),)]),
        Round("large boards", 15, _cases(large)),
    ]


def _with_and_without_routes(scenarios: list[Scenario]) -> Case:
    """Returns as many with a route as without, so that always to answer None is not enough."""
    without = [scenario for scenario in scenarios if scenario.moves is None]
    return *without, *[scenario for scenario in scenarios if scenario.moves][: len(without)]


def _ground(size: int, piece: Piece, blocks: Iterable[Square] = ()) -> Scene:
    return Scene(Size(size, size), piece, pack_blocks(blocks, size))


def _on(ground: Scene, scenarios: Iterable[Scenario]) -> list[Scenario]:
    return sorted(
        (scenario._replace(ground=ground) for scenario in scenarios), key=lambda scenario: scenario.rank
    )


def _among_blocks(random: Random) -> Iterator[Scenario]:
    for size, piece in product((4, 5, 6, 8, 12), (STEP, KING, KNIGHT)):
        squares = random.sample(squares_of(size), size * size)
        blocks, free = squares[: size * size // 3], squares[size * size // 3 :]
        ground = _ground(size, piece, blocks)
        for _ in range(20):
            start, end = random.sample(free, 2)
            yield Scenario(size, start, end, ground)


def _apart(scenarios: Iterable[Scenario]) -> list[Scenario]:
    return [scenario for scenario in scenarios if scenario.start != scenario.end]


def _along_edges(size: int) -> list[Scenario]:
    """Returns all pairs of the corners, their diagonal neighbours and the middles of the edges."""
    last, middle = size - 1, size // 2
    squares = [*product((0, last), (0, last)), *product((1, last - 1), (1, last - 1))]
    squares += [(0, middle), (middle, 0), (last, middle), (middle, last)]
    return pairs_of(size, squares, squares)


def _seeded(random: Random, smallest: int, largest: int) -> Scenario:
    size = random.randint(smallest, largest)
    x1, y1, x2, y2 = (random.randrange(size) for _ in range(4))
    return Scenario(size, (x1, y1), (x2, y2)) if (x1, y1) != (x2, y2) else _seeded(random, smallest, largest)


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
    """Returns the scenarios in order, cut into runs that one time limit suits."""
    cases: list[Case] = [()]
    for scenario in scenarios:
        if sum(other.size**2 + WORK_PER_SCENARIO for other in (*cases[-1], scenario)) > WORK_PER_CASE:
            cases.append(())
        cases[-1] += (scenario,)
    return cases


class KnightTask(Assignment[Case, Verdict]):
    title = "Knight Moves"

    def __init__(self, task: Task, starter: str) -> None:
        self.task, self.starters = task, [(asset("programs") / starter).read_text("utf-8")]
        if task is Task.FUNCTION:
            self.function, self.parameters = "search", 3

    @property
    def rounds(self) -> Sequence[Round[Case]]:
        return rounds(self.task)

    @property
    def sample(self) -> Sequence[Case]:
        return [VARIED]

    def judge(self, solver: Solver, case: Case) -> Verdict:
        return solver.judge(case)

    def slip(self, solver: Solver) -> str:
        return one_slip(solver)


KNIGHT_TASKS = {
    Task.JUDGE: KnightTask(Task.JUDGE, "solver.py"),
    Task.FUNCTION: KnightTask(Task.FUNCTION, "search.py"),
}
EITHER_TASK = tuple(KNIGHT_TASKS.values())

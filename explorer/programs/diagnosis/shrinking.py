"""Making a failing case smaller for as long as it still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from explorer.board.pieces import KNIGHT
from explorer.board.scene import pack_blocks
from explorer.board.square import Square
from explorer.programs.scenario import SIMPLEST, SMALLEST, Case, Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Verdict

SHRINK_SECONDS = 20.0

Edit = Callable[[Scenario, int], Scenario]  # changes a scenario by so many squares


class Shrunk(NamedTuple):
    verdict: Verdict
    cut_short: bool


def shrink(solver: Solver, failure: Verdict, startup: float, seconds: float = SHRINK_SECONDS) -> Shrunk:
    """Returns the smallest failing case found in time. `startup` is the time of a run on a trivial one."""
    if failure.fault not in RUNAWAY:
        # A smaller case that takes far longer has run away, and is not worth the wait.
        return _Shrinker(solver.within(5 + 5 * failure.run.seconds), failure, seconds).shrink()
    # Each try that hangs costs a whole limit. So search with a short one, and confirm with the real one.
    hasty = solver.within(0.5 + 3 * startup)
    shrunk = _Shrinker(hasty, failure, seconds).shrink()
    if shrunk.verdict is failure or hasty == solver:
        return shrunk
    confirmed = solver.judge(shrunk.verdict.case)
    if confirmed.fault:
        return Shrunk(confirmed, shrunk.cut_short)
    return Shrunk(_longest_route_alone(solver, failure), cut_short=True)


def _longest_route_alone(solver: Solver, failure: Verdict) -> Verdict:
    """Returns one guess for a program that is slow and not stuck, where each try costs the whole limit."""
    if len(failure.case) == 1:
        return failure
    alone = solver.judge((max(failure.case, key=lambda scenario: scenario.moves or 0),))
    return alone if alone.fault else failure


class _Shrinker:
    def __init__(self, solver: Solver, failure: Verdict, seconds: float) -> None:
        self.solver, self.smallest = solver, failure
        self.deadline = monotonic() + seconds
        self.tried: set[Case] = set()

    @property
    def case(self) -> Case:
        return self.smallest.case

    def shrink(self) -> Shrunk:
        try:
            if self.smallest.fault in RUNAWAY:  # halving would wait out the limit many times
                self._adopt(self.case[len(self.smallest.answers) :][:1])
            self._drop_tail()
            before = None
            while before != self.case:
                before = self.case
                self._drop_scenarios()
                if any(scenario.ground for scenario in self.case):
                    self._lift_blocks()
                else:
                    self._simplify_scenarios()
                    self._replace_scenarios()
        except TimeoutError:
            return Shrunk(self.smallest, cut_short=True)
        return Shrunk(self.smallest, cut_short=False)

    def _adopt(self, case: Case) -> bool:
        """Takes this case as the smallest if it is smaller and fails too. Returns whether it did."""
        if not case or case in self.tried or _rank(case) >= _rank(self.case):
            return False
        if monotonic() >= self.deadline:
            raise TimeoutError
        self.tried.add(case)
        verdict = self.solver.within(self.deadline - monotonic()).judge(case)
        if monotonic() >= self.deadline:
            raise TimeoutError
        # A runaway would make every later try slow, so no other fault may turn into one.
        if not verdict.fault or (verdict.fault in RUNAWAY and self.smallest.fault not in RUNAWAY):
            return False
        self.smallest = verdict
        return True

    def _drop_tail(self) -> None:
        """Finds, by halving, the shortest beginning that fails: its last scenario is the first bad one."""
        passing = 0
        while len(self.case) - passing > 1:
            middle = (passing + len(self.case)) // 2
            if not self._adopt(self.case[:middle]):
                passing = middle

    def _drop_scenarios(self) -> None:
        self._adopt(self.case[-1:])
        for count in _halves(len(self.case) // 2):
            first = 0
            while first < len(self.case):
                if not self._adopt(self.case[:first] + self.case[first + count :]):
                    first += count

    def _simplify_scenarios(self) -> None:
        # All at once comes first: state left over may show only while the scenarios resemble each other.
        for chosen in (range(len(self.case)), *([place] for place in range(len(self.case)))):
            for edit in _EDITS:
                for step in _halves(max(self.case[place].size for place in chosen) - 1):
                    while self._adopt(
                        tuple(edit(old, step) if at in chosen else old for at, old in enumerate(self.case))
                    ):
                        pass

    def _lift_blocks(self) -> None:
        for y, x in zip(*self.case[-1].setting.block_mask().nonzero(), strict=True):
            *earlier, last = self.case
            blocks = last.setting.block_mask()
            blocks[y, x] = False
            ground = replace(last.setting, blocks=pack_blocks(blocks, last.size))
            self._adopt((*earlier, last._replace(ground=ground)))

    def _replace_scenarios(self) -> None:
        for place in range(len(self.case)):
            for other in _relatives(self.case[place]):
                self._adopt((*self.case[:place], other, *self.case[place + 1 :]))


def _relatives(scenario: Scenario) -> list[Scenario]:
    """Returns what small steps may not reach: the mirror image, the way back, and jumps at either end."""
    size, start, end, _ = scenario
    pairs = [(start[::-1], end[::-1]), (end, start)]
    for dx, dy in KNIGHT.jumps:
        pairs += [(start, (start[0] + dx, start[1] + dy)), ((end[0] + dx, end[1] + dy), end)]
    on_board = (Scenario(size, a, b) for a, b in pairs if all(0 <= value < size for value in (*a, *b)))
    return sorted(on_board, key=lambda relative: relative.rank)


def _rank(case: Case) -> tuple[int, list[tuple[int, int, int, Square, Square]]]:
    return len(case), [scenario.rank for scenario in case]


def _halves(number: int) -> Iterator[int]:
    while number:
        yield number
        number //= 2


def _lowering(size: int = 0, x1: int = 0, y1: int = 0, x2: int = 0, y2: int = 0) -> Edit:
    """Returns the edit that lowers the numbers marked 1, and keeps both squares on the board."""

    def edit(old: Scenario, step: int) -> Scenario:
        side = max(SMALLEST, old.size - step * size)
        marked = zip((*old.start, *old.end), (x1, y1, x2, y2), strict=True)
        a, b, c, d = (min(max(0, value - step * mark), side - 1) for value, mark in marked)
        return Scenario(side, (a, b), (c, d))

    return edit


def _toward(square: Square, goal: Square, step: int) -> Square:
    x, y = (here + max(-step, min(step, there - here)) for here, there in zip(square, goal, strict=True))
    return x, y


_EDITS: tuple[Edit, ...] = (
    lambda old, step: SIMPLEST,
    # Cut the board down at the top right, then at each other corner.
    _lowering(size=1),
    _lowering(size=1, x1=1, y1=1, x2=1, y2=1),
    _lowering(size=1, x1=1, x2=1),
    _lowering(size=1, y1=1, y2=1),
    # Bring the ends together.
    lambda old, step: old._replace(end=_toward(old.end, old.start, step)),
    lambda old, step: old._replace(start=_toward(old.start, old.end, step)),
    # Slide both ends toward (0, 0), then each alone.
    _lowering(x1=1, x2=1),
    _lowering(y1=1, y2=1),
    _lowering(x1=1),
    _lowering(y1=1),
    _lowering(x2=1),
    _lowering(y2=1),
)

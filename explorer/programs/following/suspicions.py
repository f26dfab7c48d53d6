"""The steps at which a search does what plain breadth-first search would not, and their proof.

No step alone proves a program wrong: A* gives squares too high a depth and mends it later. So a witness
runs an input on which the step must spoil the answer, and no right program is accused.
"""

from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from explorer.board.graph import Side
from explorer.board.square import Square, on_board
from explorer.programs.following.steps import Entry, Step, Steps
from explorer.programs.scenario import Scenario
from explorer.programs.solver import Solver
from explorer.programs.verdict import RUNAWAY, Fault, Verdict
from explorer.trace.snapshot import NEVER, SideSnapshot
from explorer.trace.trace import flood

MOST_OF_A_KIND = 4  # as each costs a run to confirm
# No coordinate of one end can be taken for another, and the search has room to show its habits.
TRIAL = Scenario(8, (5, 2), (0, 7))
ONE_JUMP, TWO_JUMPS = Scenario(8, (3, 3), (4, 5)), Scenario(12, (3, 3), (5, 7))
# It has too many shortest routes for any program that walks each of them, and is nothing to the others.
MANY_ROUTES = Scenario(70, (0, 0), (69, 69))
# A corner and its diagonal neighbour are 4 moves apart, but only 2 with more room.
CORNERS = [Scenario(4, (x, y), (abs(x - 1), abs(y - 1))) for x in (0, 3) for y in (0, 3)]
SECONDS = 2.0


class Oddity(Enum):
    FALSE_JUMP = auto()
    OFF_THE_BOARD = auto()
    TOO_DEEP = auto()
    NEVER_TRIED = auto()
    AGAIN = auto()


class Suspicion(NamedTuple):
    oddity: Oddity
    step: int
    square: Square
    parent: Entry
    entry: Entry | None = None  # None for a square that was not added


class Truth:
    """What a right search would find."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.board = scenario, scenario.board
        self.origins = {Side.START: scenario.start, Side.END: scenario.end}
        self._floods: dict[Side, SideSnapshot] = {}
        self._depths: dict[Side, list[int]] = {}

    def _flood(self, side: Side) -> SideSnapshot:
        if side not in self._floods:
            ground = self.scenario.ground  # in a chess position, the board depends on the ends
            setting = ground if ground and ground.start else self.scenario.scene
            self._floods[side] = flood(setting, self.origins[side]).finish().sides[Side.START]
            self._depths[side] = self._floods[side].first_depths().tolist()
        return self._floods[side]

    def depth(self, side: Side, square: Square) -> int:
        """Returns the depth of a square on the board, or NEVER if it cannot be reached."""
        self._flood(side)
        return self._depths[side][self.board.cell(square)]

    def way(self, side: Side, square: Square) -> list[Square]:
        return list(self._flood(side).way_back(square))[::-1] if self.depth(side, square) != NEVER else []

    @cached_property
    def _open(self) -> set[Square]:
        ys, xs = self.board.grid(self.board.open).nonzero()
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    def moves_from(self, square: Square) -> list[Square]:
        """Returns the same as the board does, but quickly enough for every square of a large one."""
        if self.board.piece.slides:
            return self.board.open_landings(square)
        x, y = square
        return [to for dx, dy in self.board.piece.jumps if (to := (x + dx, y + dy)) in self._open]


def shortest_route(scenario: Scenario) -> list[Square]:
    """Returns the squares of a shortest route, or none if there is no route."""
    return Truth(scenario).way(Side.START, scenario.end)


class _Inspector:
    def __init__(self, search: Steps, truth: Truth) -> None:
        self.search, self.truth, self.size = search, truth, truth.board.shape
        self.found: list[Suspicion] = []
        self.held = set(truth.origins.values()) if len(search.names) > 1 else set()
        self.depths: dict[tuple[Side, Square, Square], int] = {}  # of each jump that has been made
        self.drops_strays = self._drops_strays()

    def _drops_strays(self) -> bool:
        """Returns whether it takes squares off the board only to drop them, with new ones in reach."""
        strays = [step for step in self.search.steps[:-1] if not on_board(step.taken.square, self.size)]
        if not strays or any(step.added for step in strays):
            return False
        joined = {entry.square: entry.added_at for entry in reversed(self.search.entries)}
        return any(
            joined.get(square, NEVER) > (step.taken.taken_at or 0)
            for step in strays
            for square in self.truth.moves_from(step.taken.square)
        )

    def _note(self, oddity: Oddity, step: int, square: Square, parent: Entry, entry: Entry | None) -> None:
        earlier = [suspicion.square for suspicion in self.found if suspicion.oddity is oddity]
        if len(earlier) < MOST_OF_A_KIND and square not in earlier:
            self.found.append(Suspicion(oddity, step, square, parent, entry))

    def _oddity(self, entry: Entry, parent: Entry, moves: list[Square]) -> Oddity | None:
        square = entry.square
        if square in moves:
            return Oddity.TOO_DEEP if entry.depth > self.truth.depth(entry.side, square) else None
        if on_board(square, self.size):
            return Oddity.FALSE_JUMP if on_board(parent.square, self.size) else None
        return None if self.drops_strays else Oddity.OFF_THE_BOARD

    def look(self, number: int, step: Step, is_whole: bool) -> None:
        taken, truth = step.taken, self.truth
        moves = truth.moves_from(taken.square)
        self.held.add(taken.square)
        for entry in step.added:
            self.held.add(entry.square)
            if not (parent := entry.parent) or entry.item is None:
                continue
            true_moves = moves if parent is taken else truth.moves_from(parent.square)
            if oddity := self._oddity(entry, parent, true_moves):
                self._note(oddity, number, entry.square, parent, entry)
            jump = entry.side, parent.square, entry.square
            if self.depths.get(jump, NEVER) <= entry.depth:
                self._note(Oddity.AGAIN, number, entry.square, parent, entry)
            self.depths[jump] = entry.depth
        is_goal = taken.square == truth.origins[taken.side.other]
        if is_whole and not is_goal and truth.board.is_open(taken.square):
            for square in moves:
                if square not in self.held:
                    self._note(Oddity.NEVER_TRIED, number, square, taken, None)


def suspicions(search: Steps, truth: Truth, has_broken_off: bool) -> list[Suspicion]:
    """Returns them in the order of the steps. The last step is whole only if the frontier has run out."""
    inspector = _Inspector(search, truth)
    has_run_out = not (search.is_cut or has_broken_off)
    tells_all = not (search.is_recursive or search.has_gaps)
    for number, step in enumerate(search.steps, 1):
        inspector.look(number, step, is_whole=tells_all and (number < len(search.steps) or has_run_out))
    return sorted(inspector.found, key=lambda suspicion: (suspicion.step, suspicion.oddity.value))


class Witness:
    def __init__(self, solver: Solver, verdict: Verdict) -> None:
        """The verdict is of the run that has raised the suspicions."""
        (self.scenario,) = verdict.case
        self.has_run_away = verdict.fault in RUNAWAY
        self.solver = replace(solver, timeout=SECONDS + (0 if self.has_run_away else 3 * verdict.run.seconds))
        self._hopeless: set[Oddity] = set()  # whose runs only hang, and so would each take the whole limit
        self.verdicts = {self.scenario: verdict}

    @cached_property
    def slip(self) -> int:
        """1 or -1 if every answer is off by that much, which is then no evidence of anything else."""
        if self.verdicts[self.scenario].fault is not Fault.WRONG_ANSWER:
            return 0
        for slip in (1, -1):
            verdicts = map(self.judge, (TRIAL, ONE_JUMP, CORNERS[0]))
            if all(verdict.answer == (verdict.expected[0] or 0) + slip for verdict in verdicts):
                return slip
        return 0

    def judge(self, scenario: Scenario) -> Verdict:
        if scenario not in self.verdicts:
            self.verdicts[scenario] = self.solver.judge((scenario,))
        return self.verdicts[scenario]

    def any_failure(self) -> Verdict | None:
        verdicts = map(self.judge, (self.scenario, *CORNERS, TRIAL, TWO_JUMPS))
        return next((verdict for verdict in verdicts if verdict.fault), None)

    def confirming(self, suspicion: Suspicion) -> Verdict | None:
        """Returns a run that fails as the suspicion predicts."""
        if suspicion.oddity in self._hopeless:
            return None
        for scenario in self._scenarios(suspicion):
            verdict = self.judge(scenario)
            if verdict.fault and self._fits(suspicion, verdict):
                return verdict
            if verdict.fault in RUNAWAY and scenario != self.scenario:
                self._hopeless.add(suspicion.oddity)
                break
        return None

    def _scenarios(self, suspicion: Suspicion) -> list[Scenario]:
        scenario, square = self.scenario, suspicion.square
        match suspicion.oddity:
            case Oddity.TOO_DEEP:
                origin = scenario.start if suspicion.parent.side is Side.START else scenario.end
                return [scenario.between(origin, square)]
            case Oddity.FALSE_JUMP | Oddity.NEVER_TRIED:
                is_open = scenario.board.is_open(suspicion.parent.square)
                return [scenario.between(suspicion.parent.square, square)] if is_open else []
            case Oddity.AGAIN:
                return [scenario if self.has_run_away else MANY_ROUTES]
            case Oddity.OFF_THE_BOARD:
                return [scenario, *CORNERS]

    def _fits(self, suspicion: Suspicion, verdict: Verdict) -> bool:
        answer, moves, lowered = verdict.answer, verdict.case[0].moves, min(0, self.slip)
        match suspicion.oddity:
            case Oddity.AGAIN:
                return verdict.fault in RUNAWAY
            case Oddity.NEVER_TRIED:
                return verdict.fault is not Fault.CRASH and answer != 1 + self.slip
            case Oddity.TOO_DEEP:
                return answer is not None and answer > max(moves or 0, suspicion.parent.depth + lowered)
            case Oddity.FALSE_JUMP | Oddity.OFF_THE_BOARD:
                is_shortcut = answer == 1 and suspicion.oddity is Oddity.FALSE_JUMP
                return is_shortcut or (answer is not None and 0 < answer < (moves or NEVER) + lowered)

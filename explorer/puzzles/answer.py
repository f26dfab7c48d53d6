"""The answer to a puzzle of any kind, and the hunt through a set for puzzles that have none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.board.square import Square
from explorer.errors import InputError
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.tour import Tour
from explorer.trace.work import FRAME_WORK, complete, work_on


class Answer(NamedTuple):
    rules: Rules
    route: list[State]  # a best one, or none
    routes: int | None  # how many best ones there are; tours are not counted

    @property
    def moves(self) -> int | None:
        return len(self.route) - 1 if self.route else None

    @property
    def squares(self) -> list[Square]:
        return [state.square for state in self.route]


class Answering:
    """The answer is there once the task has been done."""

    answer: Answer

    def __init__(self, puzzle: Puzzle) -> None:
        self.task = self._tour(puzzle) if puzzle.goal is Goal.TOUR else self._par(puzzle)

    def _par(self, puzzle: Puzzle) -> Iterator[int]:
        par = Par(puzzle)
        if par.rules.flaw:
            raise InputError(f"this is no puzzle: {par.rules.flaw}")
        yield from par.count_routes()
        self.answer = Answer(par.rules, par.best_route(), par.routes)

    def _tour(self, puzzle: Puzzle) -> Iterator[int]:
        rules = Rules(puzzle)
        tour = Tour(rules)
        yield from tour.task
        if not (tour.route or tour.proof):
            raise InputError("no tour was found from this start, and no proof that there is none")
        route = [rules.start] if tour.route else []
        for square in tour.route[1:]:
            route.append(rules.after(route[-1].left, square))
        self.answer = Answer(rules, route, None if route else 0)


def answer_to(puzzle: Puzzle) -> Answer:
    answering = Answering(puzzle)
    for _ in answering.task:
        pass
    return answering.answer


AT_ONCE = 6 * FRAME_WORK
MOST_NAMED = 6


class Vetting:
    """The faults are known once `work` has been done. It yields its progress."""

    def __init__(self, puzzles: Sequence[Puzzle], first: int = 1) -> None:
        self.faults: dict[int, str] = {}  # by the puzzle's number
        self.work = self._vet(puzzles, first)

    def _vet(self, puzzles: Sequence[Puzzle], first: int) -> Iterator[float]:
        for number, puzzle in enumerate(puzzles, first):
            rules = Rules(puzzle)
            search = Tour(rules) if puzzle.goal is Goal.TOUR else Par(puzzle)
            while not work_on(search.task, AT_ONCE):
                yield (number - first) / len(puzzles)
            if rules.flaw:
                self.faults[number] = f"puzzle {number} is no puzzle, as {rules.flaw}"
            elif rules.is_tied_down:
                self.faults[number] = f"puzzle {number} is impossible, as any move leaves the king in check"
            elif search.proof if isinstance(search, Tour) else search.moves is None:
                self.faults[number] = f"puzzle {number} is impossible"
            if number % 8 == 0:  # small puzzles add up
                yield (number - first) / len(puzzles)

    @property
    def account(self) -> str:
        faults = list(self.faults.values())
        if len(faults) > MOST_NAMED:
            faults[MOST_NAMED:] = [f"and {len(faults) - MOST_NAMED} more"]
        return "; ".join(faults)


def check_solvable(puzzles: Sequence[Puzzle], first: int = 1) -> None:
    """For a command, which cannot ask whether to leave one out."""
    complete((vetting := Vetting(puzzles, first)).work)
    if vetting.faults:
        raise InputError(f"{vetting.account}. Nothing was written")

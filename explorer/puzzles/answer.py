"""The answer to a puzzle of any kind, and the hunt through a set for puzzles that have none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.board.square import Square
from explorer.errors import InputError
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.tour import Tour
from explorer.trace.work import FRAME_WORK, Task, complete, work_on

MOST_NAMED = 6  # of a set's faults


def search_for(puzzle: Puzzle) -> Par | Tour:
    """Return the search that suits the puzzle. Its task is still to be done."""
    return Tour(Rules(puzzle)) if puzzle.goal is Goal.TOUR else Par(puzzle)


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
        self.task = self._answer(search_for(puzzle))

    def _answer(self, search: Par | Tour) -> Task:
        if search.rules.flaw:
            raise InputError(f"this puzzle does not work: {search.rules.flaw}")
        yield from search.task
        route = search.best_route()
        if isinstance(search, Par):
            yield from search.count_routes()
            self.answer = Answer(search.rules, route, search.routes)
        elif route or search.is_impossible:
            self.answer = Answer(search.rules, route, None if route else 0)
        else:
            raise InputError("we found no tour from this start, but there may still be one")


def answer_to(puzzle: Puzzle) -> Answer:
    complete((answering := Answering(puzzle)).task)
    return answering.answer


class Vetting:
    """The faults of some puzzles are known once `work` has been done. It yields its progress."""

    def __init__(self, puzzles: Sequence[Puzzle], first: int = 1) -> None:
        self.faults: dict[int, str] = {}  # by the puzzle's number
        self.work = self._vet(puzzles, first)

    def _vet(self, puzzles: Sequence[Puzzle], first: int) -> Iterator[float]:
        for number, puzzle in enumerate(puzzles, first):
            search = search_for(puzzle)
            while not work_on(search.task, 6 * FRAME_WORK):
                yield (number - first) / len(puzzles)
            if flaw := search.rules.flaw:
                self.faults[number] = f"puzzle {number} does not work, because {flaw}"
            elif search.rules.is_tied_down:
                self.faults[number] = (
                    f"puzzle {number} is impossible, because every move leaves the king in check"
                )
            elif search.is_impossible:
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
    """Refuse the puzzles if one has no answer. A command cannot ask whether to leave it out."""
    complete((vetting := Vetting(puzzles, first)).work)
    if vetting.faults:
        raise InputError(f"{vetting.account}. Nothing was written")

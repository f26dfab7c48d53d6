"""The answer to a puzzle of any kind, for a command, a picture or a printed key."""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.board.square import Square
from explorer.errors import InputError
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.tour import Tour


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

"""Finding the puzzles that no child can solve, before a set is printed or exported."""

from collections.abc import Iterator, Sequence

from explorer.errors import InputError
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules
from explorer.puzzles.tour import Tour
from explorer.trace.work import FRAME_WORK, complete, work_on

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

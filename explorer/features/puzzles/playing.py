"""The puzzles' state: which set, which puzzle of it, and the go at that."""

from explorer.board.puzzle import Goal, Puzzle, PuzzleSet
from explorer.board.rules import Rules
from explorer.board.square import Square
from explorer.features.puzzles.attempt import Attempt
from explorer.features.puzzles.par_attempt import ParAttempt
from explorer.features.puzzles.tour_attempt import TourAttempt
from explorer.formats.kept_sets import KeptSets
from explorer.questions.club import Club, stars_in
from explorer.solver.par import Par


def _attempt_at(puzzle: Puzzle, earlier: Attempt | None = None) -> Attempt:
    if isinstance(earlier, ParAttempt) and earlier.puzzle == puzzle:
        return ParAttempt(earlier.par)
    return TourAttempt(Rules(puzzle)) if puzzle.goal is Goal.TOUR else ParAttempt(Par(puzzle))


class Playing:
    def __init__(self, club: Club, sets: KeptSets) -> None:
        self.club, self.sets = club, sets
        self.puzzle_set, self.number = sets.all[0], 0  # of the puzzle, from 0
        self.attempt = _attempt_at(self.puzzle_set.puzzles[0])
        self._name = club.name  # of the child whose go it is
        self._is_awarded = False

    @property
    def stars(self) -> list[int]:
        """The child's, for each puzzle of the set."""
        return stars_in(self.club.child, self.puzzle_set)

    def choose_set(self, puzzle_set: PuzzleSet) -> None:
        """At the first puzzle that the child has not solved."""
        self.puzzle_set = puzzle_set
        self.choose(self.stars.index(0) if 0 in self.stars else 0)

    def choose(self, number: int) -> None:
        self.number, self._is_awarded = number, False
        self.attempt = _attempt_at(self.puzzle_set.puzzles[number], self.attempt)

    def start_over(self) -> None:
        self.choose(self.number)

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(self.puzzle_set.puzzles)

    def go_on(self) -> None:
        sets = self.sets.all
        if not self.is_last:
            self.choose(self.number + 1)
        else:
            self.choose_set(
                sets[(sets.index(self.puzzle_set) + 1) % len(sets) if self.puzzle_set in sets else 0]
            )

    def click(self, square: Square) -> None:
        self.attempt.click(square)

    def piece(self) -> Square | None:
        """Where it stands, if it can be moved."""
        return None if self.attempt.is_done else self.attempt.state.square

    def follow(self) -> None:
        """Another child starts afresh. A guest who gives a name keeps the go that is on screen."""
        if self.club.name != self._name:
            was_guest, self._name, self._is_awarded = not self._name, self.club.name, False
            if not (was_guest and self.attempt.moves):
                self.choose_set(self.puzzle_set)
        if self.attempt.stars and self.attempt.moves and not self._is_awarded:
            self._is_awarded = True
            self.club.award(self.attempt.puzzle, self.attempt.stars)

"""The puzzles' state: which set, which puzzle of it, and the go at that."""

from explorer.board.square import Square
from explorer.features.club.attempt import Attempt, ParAttempt, TourAttempt
from explorer.puzzles.kept_sets import KeptSets
from explorer.puzzles.par import Par
from explorer.puzzles.progress import Club, stars_in
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet
from explorer.puzzles.rules import Rules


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
        self._hints: dict[tuple[str, Puzzle], int] = {}  # by child and puzzle, until that is solved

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
        self.attempt.hints_taken = self._hints.get((self._name, self.attempt.puzzle), 0)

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
        """Another child starts afresh. One who gives a name, or corrects it, keeps the go on screen."""
        if (before := self._name) != self.club.name:
            self._name = self.club.name
            is_same = before not in self.club.children and bool(self._name)
            if is_same:
                self._hints |= {
                    (self._name, it): n for (name, it), n in self._hints.items() if name == before
                }
            if not (is_same and self.attempt.moves):
                self.choose_set(self.puzzle_set)
        attempt = self.attempt
        self._hints[self._name, attempt.puzzle] = 0 if attempt.stars else attempt.hints_taken
        if attempt.stars and not self._is_awarded:
            self._is_awarded = True
            self.club.award(attempt.puzzle, attempt.stars)

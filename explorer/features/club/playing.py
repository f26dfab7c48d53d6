"""The puzzles' state: which set, which puzzle of it, and the go at that."""

from collections import defaultdict

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.features.club.attempt import Attempt, ParAttempt, TourAttempt
from explorer.features.club.rounds import seed_after, set_of_scene, set_of_seed
from explorer.puzzles.answer import search_for
from explorer.puzzles.kept_sets import KeptSets
from explorer.puzzles.par import Par
from explorer.puzzles.progress import Club
from explorer.puzzles.puzzle import Puzzle, PuzzleSet


def _attempt_at(puzzle: Puzzle, earlier: Attempt | None = None) -> Attempt:
    """Return a new go. It takes over the par of an earlier go at the same puzzle."""
    if isinstance(earlier, ParAttempt) and earlier.puzzle == puzzle:
        return ParAttempt(earlier.par)
    search = search_for(puzzle)
    return ParAttempt(search) if isinstance(search, Par) else TourAttempt(search)


class Playing:
    def __init__(self, club: Club, sets: KeptSets) -> None:
        self.club, self.sets = club, sets
        self.puzzle_set, self.number = sets.all[0], 0  # of the puzzle, from 0
        self.attempt = _attempt_at(self.puzzle_set.puzzles[0])
        self.seed = 1  # of Beat the solver
        self._rounds: PuzzleSet | None = None  # the last set that was made of the seed
        self._of_scene: PuzzleSet | None = None  # and of the scene in Explore
        self._name = club.name  # of the child whose go it is
        self._is_awarded = False
        self._hints: dict[str, dict[Puzzle, int]] = defaultdict(dict)  # by child, until a puzzle is solved

    @property
    def stars(self) -> list[int]:
        """Return the child's stars for each puzzle of the set."""
        return self.club.child.stars_in(self.puzzle_set)

    def choose_set(self, puzzle_set: PuzzleSet) -> None:
        """Begin a set at the first puzzle that the child has not solved."""
        self.puzzle_set = puzzle_set
        self.choose(self.stars.index(0) if 0 in self.stars else 0)

    @property
    def has_seed(self) -> bool:
        return self.puzzle_set is self._rounds

    @property
    def is_class_game(self) -> bool:
        """Return whether the set was made on the spot, and so is in no list."""
        return self.has_seed or self.puzzle_set is self._of_scene

    def play_rounds(self, seed: int) -> None:
        if not (self.has_seed and seed == self.seed):
            self.seed, self._rounds = seed, set_of_seed(seed)
            self.choose_set(self._rounds)

    def new_rounds(self) -> None:
        self.play_rounds(seed_after(self.seed))

    def play_scene(self, scene: Scene) -> None:
        self._of_scene = set_of_scene(scene)
        self.choose_set(self._of_scene)

    def choose(self, number: int) -> None:
        self.number, self._is_awarded = number, False
        self.attempt = _attempt_at(self.puzzle_set.puzzles[number], self.attempt)
        self.attempt.hints_taken = self._hints[self._name].get(self.attempt.puzzle, 0)

    def start_over(self) -> None:
        self.choose(self.number)

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(self.puzzle_set.puzzles)

    def go_on(self) -> None:
        """Go to the next puzzle, or from the last one to new rounds or the next set."""
        if not self.is_last:
            self.choose(self.number + 1)
        elif self.has_seed:
            self.new_rounds()
        else:
            sets = self.sets.all
            following = sets.index(self.puzzle_set) + 1 if self.puzzle_set in sets else 0
            self.choose_set(sets[following % len(sets)])

    def click(self, square: Square) -> None:
        self.attempt.click(square)

    def piece(self) -> Square | None:
        """Return where the piece stands, if it can be moved."""
        return None if self.attempt.is_done else self.attempt.state.square

    def follow(self) -> None:
        """Catch up with the name, and note the hints and the stars of the go."""
        if self._name != self.club.name:
            self._change_name(self._name, self.club.name)
        attempt = self.attempt
        self._hints[self._name][attempt.puzzle] = 0 if attempt.stars else attempt.hints_taken
        if attempt.stars and not self._is_awarded:
            self._is_awarded = True
            self.club.award(attempt.puzzle, attempt.stars, self.puzzle_set if self.has_seed else None)

    def _change_name(self, before: str, now: str) -> None:
        """Start another child afresh. One who gives a name, or corrects it, keeps the go on screen."""
        self._name, is_same_child = now, bool(now) and before not in self.club.children
        if is_same_child:
            self._hints[now] |= self._hints[before]
        if not (is_same_child and self.attempt.moves):
            self.choose_set(self.puzzle_set)
